"""The chronicle, as `/campaign chronicle` sends it."""

import io
import random
import shutil
from html.parser import HTMLParser

import pytest
from PIL import Image

from referee.campaigns import annals
from reports.chronicle import page
from reports.chronicle.card import chronicle_card
from rules.registry import CARRY_OVER
from tests.record_release import FIXTURES, world
from tests.support.campaigns import SMALL, follow_advice, on_the_small_map, order
from tests.support.harness import serving
from tests.support.waiting import battles, campaign

HOSTILE = '<img src=//x.test onerror="a()">{{7*7}}'
OWN_TAGS = {
    *("html", "head", "meta", "title", "style", "body", "header", "main", "footer", "nav", "section", "article", "div"),
    *("h1", "h2", "h3", "p", "br", "a", "b", "span", "dl", "dt", "dd", "blockquote", "figure", "figcaption", "img"),
    *("table", "caption", "thead", "tbody", "tr", "th", "td", "svg", "rect"),
}


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.data, self.tags, self._words = data, [], []
        self.feed(data.decode())
        self.text = " ".join("".join(self._words).split())
        self.pictures = [attributes for tag, attributes in self.tags if tag == "img"]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._words.append("" if tag == "b" else " ")

    def handle_data(self, data):
        if self.cdata_elem != "style":
            self._words.append(data)

    def has_in_order(self, *phrases):
        rest = self.text
        for phrase in phrases:
            assert phrase in rest, f"{phrase!r} is not in what remains: {rest}"
            rest = rest.partition(phrase)[2]
        return True


async def chronicle(player):
    [(name, data)] = (await (await player.tries("campaign chronicle")).files()).items()
    assert name.endswith("chronicle.html")
    return Page(data)


async def annals_of(server):
    return await annals.gather(server.env.bot.play.db, server.channel.id, campaign(server).id)


def photo(side=64):
    """Noise, which is the hardest to compress."""
    output = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.Random(side).randbytes(3 * side * side)).save(output, "JPEG")
    return "photo.jpg", output.getvalue()


async def meet_at_the_ford(alice, bob):
    await order(alice, "Ford", "Mill")
    await order(bob, "Ford", "Hold")


async def concede(server, player):
    [(thread, _)] = battles(server)
    await player("game concede", channel=thread)


async def test_a_campaign_is_told_in_order_from_its_title_to_its_end(server, alice, bob, carol):
    await on_the_small_map(alice, [alice], [bob], SMALL.replace("turns = 3", 'turns = 2\nabout = "A wet week."'))
    await alice("campaign note", text="The miller has fled.", image=photo())
    await meet_at_the_ford(alice, bob)
    await concede(server, bob)
    await carol("campaign join", side="East")
    await order(alice, "Hold", "Hold")
    await order(bob, "Hold", "Hold")
    told = await chronicle(carol)
    assert told.has_in_order(
        *("The chronicle of The Ford", "A wet week.", "Won by West, by 12 points to 2.", "Scouts alice", "Guard bob"),
        *("Turn 1 Battle at Ford", "The miller has fled.", "the Scouts pushed forward to Ford", "The water is"),
        *("The fight for Ford", "the Scouts, under alice, ran into Guard, under bob"),
        *("Won by West: the other side conceded.", "Guard fell back on Quarry.", "West 6 East 1"),
        *("Turn 2 A lull", "It rains.", "carol joined East.", "Neither side stirred.", "West 12 East 2"),
    )
    assert ["miller" in picture["alt"] for picture in told.pictures] == [False, True, False, False]
    assert all(picture["alt"] for picture in told.pictures)
    assert "Honours" not in told.text and "fallen" not in told.text


async def test_a_battle_that_was_fought_out_has_its_men_its_board_and_its_fallen(server, alice, bob):
    await on_the_small_map(alice, [alice], [bob])
    await meet_at_the_ford(alice, bob)
    while battles(server):
        assert await follow_advice(server, {"alice": alice, "bob": bob})
    told = await chronicle(alice)
    fallen = [man.name for force in campaign(server).forces for man in force.fallen]
    assert fallen
    assert told.has_in_order("First blood came in the", "brought down", "The field as the fighting ended")
    assert told.has_in_order("They did not come back", *fallen)


async def test_a_battle_on_the_tabletop_has_its_photo(server, alice, bob, carol):
    await on_the_small_map(carol, [alice], [bob], SMALL.replace("turns = 3", 'turns = 3\nmode = "tabletop"'))
    await meet_at_the_ford(alice, bob)
    [(thread, _)] = battles(server)
    await bob("game photo", image=photo(), caption="Wet feet", channel=thread)
    assert "Wet feet" not in (await chronicle(alice)).text
    await concede(server, bob)
    assert (await chronicle(alice)).has_in_order("on the tabletop", "Won by West", "Wet feet (photographed by bob)")


@pytest.mark.usefixtures("no_pictures")
async def test_a_corrected_result_takes_the_place_of_the_first(server, alice, bob, carol):
    await on_the_small_map(carol, [alice], [bob])
    await meet_at_the_ford(alice, bob)
    await concede(server, bob)
    await carol("campaign result", battle="1", winner="East")
    told = await chronicle(alice)
    assert told.has_in_order("Won by East, by the organiser's ruling.", "The Scouts fell back", "West 3 East 4")
    assert "Won by West" not in told.text and "Guard fell back" not in told.text
    assert told.text.count("It rains.") == told.text.count("The fight for Ford") == 1


@pytest.mark.usefixtures("no_pictures")
async def test_what_people_write_stays_text_and_nothing_is_fetched(server, bob):
    mallory = server.player("<script>m</script>")
    text = SMALL.replace('"The Ford"', "'</title><i>'").replace('"It rains."', f"'{HOSTILE}'")
    await on_the_small_map(mallory, [mallory], [bob], text.replace('"Cooks"', "'<u>Cooks'"))
    await mallory("campaign note", text=f'">{HOSTILE}', image=photo())
    await meet_at_the_ford(mallory, bob)
    await concede(server, bob)
    told = await chronicle(bob)
    assert told.has_in_order("</title><i>", "<u>Cooks", "<script>m</script>", HOSTILE, "<b>cold</b>", HOSTILE)
    assert {tag for tag, _ in told.tags} <= OWN_TAGS
    assert HOSTILE in told.pictures[0]["alt"]
    for _, attributes in told.tags:
        assert "onerror" not in attributes
        assert attributes.get("src", "data:image/webp;").startswith("data:image/webp;")
        assert attributes.get("href", "#").startswith("#")
    assert b"url(" not in told.data and b"@import" not in told.data
    [policy] = [each["content"] for _, each in told.tags if each.get("http-equiv") == "Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")


async def test_sealed_orders_and_a_battle_under_way_change_nothing_in_it(server, alice, bob):
    await on_the_small_map(alice, [alice], [bob])
    before = await chronicle(bob)
    await order(alice, "Ford", "Mill")
    assert campaign(server).intents and not (await annals_of(server)).campaign.intents
    assert (await chronicle(bob)).data == (await chronicle(alice)).data == before.data

    await order(bob, "Ford", "Hold")
    before = await chronicle(bob)
    assert "Still being fought." in before.text
    for _ in range(3):
        assert await follow_advice(server, {"alice": alice, "bob": bob})
    assert not (await annals_of(server)).battles
    assert (await chronicle(bob)).data == before.data


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("game", CARRY_OVER)
async def test_a_league_has_its_pairings_its_table_and_its_champion(server, alice, bob, game):
    await alice("campaign new", game=game, kind="league", turns=2)
    assert "The campaign has yet to begin." in (await chronicle(alice)).text
    await alice("campaign join")
    await bob("campaign join")
    await alice("campaign start")
    await concede(server, bob)
    assert "Turn 2 of 2. The lead is with alice, on 3 points." in (await chronicle(alice)).text
    await concede(server, bob)
    told = await chronicle(alice)
    assert told.has_in_order(
        *("Won by alice, with 6 points.", "1. alice 2 0 0 6", "2. bob 0 0 2 0"),
        *("Turn 1", "The draw set", "Won by alice", "Turn 2", "Won by alice", "Champion alice", "Never beaten alice"),
    )
    assert "journal. Umpire is unofficial" not in told.text, "the game's authors are credited"


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("database", sorted(FIXTURES.glob("*/umpire.sqlite")), ids=lambda path: path.parent.name)
async def test_a_league_that_a_release_stored_is_told_to_its_end(database, tmp_path):
    shutil.copy(database, tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, channels = world(server)
        server.env.backend.advance_clock(1)  # or simcord would give out the interaction ids that it did then
        server.channel = channels["campaign"]
        assert (await chronicle(people["bob"])).has_in_order("Turn 1 of 2", "The draw set", "Still being fought.")
        for _ in range(2):
            await server.env.advance_time(4 * 3600)
        told = await chronicle(people["bob"])
        assert told.has_in_order("The final table", "Turn 1", "Drawn: unfinished", "Turn 2", "Drawn: unfinished")
        assert "Still being fought." not in told.text


@pytest.mark.usefixtures("no_pictures")
async def test_battles_that_the_first_release_never_numbered_or_kept_still_have_their_results(server, alice, bob):
    await alice("campaign new", game="frag", turns=2)
    for player in (alice, bob):
        await player("campaign join")
    await alice("campaign start")
    await concede(server, alice)
    story = await annals_of(server)
    story.battles.clear()
    story.campaign.battles = [story.campaign.battle(2).model_copy(update={"number": 1})]
    for event in (event for entry in story.entries for event in entry.body["events"]):
        for added_since in ("number", "first_number"):
            event.pop(added_since, None)
    told = Page(chronicle_card(story, 10**7).files[0].data)
    assert told.has_in_order("1. bob 1 0 0 3", "2. alice 0 0 1 0", "Won by bob", "Turn 2", "Still being fought.")


async def test_pictures_shrink_and_then_go_to_keep_within_the_size_and_the_time(server, alice, bob, monkeypatch):
    await on_the_small_map(alice, [alice], [bob])
    for number in range(3):
        await alice("campaign note", text=f"Sketch {number}", image=photo(400 + number))
    story = await annals_of(server)

    def within(limit):
        [file] = chronicle_card(story, limit).files
        assert len(file.data) <= limit
        return Page(file.data)

    roomy = within(10**7)
    shrunk = within(len(roomy.data) * 3 // 4)
    assert len(roomy.pictures) == len(shrunk.pictures) == 4 and "left out" not in shrunk.text
    tight = within(100_000)
    assert ["Sketch" in picture["alt"] for picture in tight.pictures] == [False], "the map is the last to go"
    assert "3 pictures were left out" in tight.text and "Sketch 2" in tight.text
    monkeypatch.setattr(page, "_SECONDS", 0)
    assert "4 pictures were left out" in within(10**7).text
