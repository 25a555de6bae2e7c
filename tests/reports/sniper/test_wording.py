"""Sniper!'s sentences. The tests of its rules assert only facts."""

import re

import pytest

from reports.card import plain, spans_of
from reports.sniper import status
from reports.sniper.wording import tell
from rules.events import Event
from rules.refusal import Refusal
from rules.sniper import events, firing, melee
from rules.sniper.defences import Defence
from rules.sniper.firing import Shot
from rules.sniper.melee import Blow
from rules.sniper.men import Condition, Gun, Item
from rules.sniper.missions import Deed, Stage
from rules.sniper.morale import to_keep_calm
from rules.sniper.tables import Kind, Weapon, house_tables
from rules.text.spans import Command
from tests.rules.sniper.journal import order, skirmish
from tests.rules.sniper.towns import RULES, STREET, Script, Table, started
from tests.support.harness import text_of
from tests.support.phone import all_known_to

TABLES = house_tables()


def said(*happened):
    lines = []
    for event in happened:
        lines += map(plain, tell(event))
    return lines


def shot(weapon, hexes, defence=Defence.OPEN, opportunity=False, **throws):
    fired = firing.fire(Shot(weapon=weapon, range=hexes, defence=defence), TABLES, Script(**throws), "red", sealed=True)
    return events.ShotFired(firer="1a", target="2b", fired=fired, opportunity=opportunity)


def blow(face, **held):
    struck = melee.strike(Blow(**held), TABLES, Script(melee=face), "red", sealed=True)
    return events.BlowStruck(attacker="1a", target="2b", struck=struck)


def panic(throws, *, broken=False, called=False):
    check = to_keep_calm(Kind.REGULAR, broken, TABLES)
    rolls = tuple((who, check.roll(Script(panic=faces), "red", sealed=True)) for who, faces in throws.items())
    return events.PanicChecked(rolls=rolls, called=called)


def deed(what, detail):
    return events.DeedDone(who="1a", deed=what, detail=detail)


@pytest.mark.parametrize(
    ("event", "lines"),
    [
        (
            shot(Weapon.R, 5, hit="12", effect="1"),
            [
                "1a fires on 2b: killed",
                "Rifle at 5 hexes: strength 18 (house table), in the open. Hits on 8 or less.",
                "sealed [1 2] = 3 hit. Effect sealed [1] killed",
            ],
        ),
        (
            shot(Weapon.R, 12, Defence.MOVING, opportunity=True, hit="66"),
            [
                "Opportunity fire: 1a fires on 2b: a miss",
                "Rifle at 12 hexes: strength 16 (house table) ÷ 2 moving = 8. Hits on 6 or less.",
                "sealed [6 6] = 12 miss",
            ],
        ),
        (
            blow("2", weapon=Weapon.R, blade=True),
            [
                "1a strikes at 2b: killed",
                "Rifle: the rifle column (house table), fixed bayonet −1.",
                "sealed [2] counts as 1: killed",
            ],
        ),
        (
            blow("2", weapon=Weapon.R),
            ["1a strikes at 2b: incapacitated", "Rifle: the rifle column (house table).", "sealed [2]: incapacitated"],
        ),
        (
            panic({"1a": "23"}, broken=True),
            ["1a panics and loses his mission", "Panic, 1a, on 5 or less (broken squad −2): sealed [2 3] = 5 panics"],
        ),
        (panic({"1a": "66"}), ["Panic, 1a, on 3 or less: sealed [6 6] = 12 steady"]),
        (
            events.KitShared(blades=("1a", "1b", "1c", "1d", "1a", "1b"), tools=("1d",)),
            ["Blades to 1a ×2, 1b ×2, 1c and 1d.", "Tools to 1d."],
        ),
    ],
)
def test_an_outcome_comes_first_and_then_its_working(event, lines):
    assert said(event) == lines


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (shot(Weapon.MG, 9, hit="66"), "The machine gun must be reloaded."),
        (
            shot(Weapon.HG, 22, hit="66"),
            "Pistol at 22 hexes: strength 4 (printed table), in the open. Hits on 5 or less.",
        ),
        (blow("6", tool=True), "Entrenching tool: the machine pistol column (house table)."),
        (blow("1", blade=True), "Unarmed: the “other” column (house table), blade in hand −1."),
        (panic({"1b": "11", "1c": "11", "1d": "11"}), "1b, 1c and 1d panic and lose their missions"),
        (panic({"1a": "66"}, called=True), "Nobody panics"),
        (deed(Deed.FB, Stage.BAYONET_FIXED), "1a has fixed his bayonet."),
        (deed(Deed.FB_TOOL, Item.TOOL), "1a has his tool in hand."),
        (deed(Deed.RELOAD, Stage.HALF_RELOADED), "1a is half-way through reloading."),
        (deed(Deed.RELOAD, Weapon.MG), "1a has reloaded his machine gun."),
        (deed(Deed.DROP, Weapon.MG), "1a drops his machine gun."),
        (deed(Deed.PRONE, None), "1a lies prone."),
        (
            events.Ordered(who="1a", deed=Deed.FB),
            "1a: Fix bayonet (FB). It takes the whole turn, and takes effect at its end.",
        ),
        (events.Harmed(who="2a", condition=Condition.KILLED), "2a is killed."),
        (events.Harmed(who="2a", condition=Condition.INCAPACITATED), "2a is incapacitated."),
        (events.Harmed(who="2c", condition=Condition.FIT, stunned=True), "2c is stunned."),
        (events.Harmed(who="2c", condition=Condition.WOUNDED, stunned=True), "2c is wounded and stunned."),
        (
            events.SquadBroken(squad="Town guard"),
            "Squad broken: Town guard. Half the men are down, so the rest panic on rolls up to 2 higher.",
        ),
        (events.Moved(who="2c"), "2c moved."),
        (events.Moved(who="2c", points=4, cover=Defence.RUBBLE), "2c moved for 4 points, ending in rubble."),
        (events.Watching(who="1a"), "Watching: 1a. When an enemy moves in sight, use /interrupt."),
        (Event.load({"kind": "sniper.skipped", "reasons": ["1a is killed."]}), "Left out: 1a is killed."),
        (events.Deferred(what="blows"), "Blows take effect as the turn ends."),
        (events.TurnBegan(turn=2, of=10), "Turn 2 of 10"),
        (events.SideDone(name="Red"), "Red: no more orders this turn."),
        (events.SideDone(name="Red", sharing=True), "Red: blades and tools shared out."),
        (events.HandedIn(name="Red"), "Handed in: Red"),
        (events.Plotted(lines=("move 1a J6",)), "Plotted for 1a: to J6"),
        (events.Plotted(lines=(), cleared="1a-c"), "No order now for 1a-c."),
        (events.Spotted(men=(("2a", "E3"), ("2b", "F3"))), "👁 Spotted: 2a at E3 and 2b at F3"),
        (
            events.Went(who="1a", start="A1", end="A1", stopped=True),
            "1a is still at A1, stopped by an enemy in his way.",
        ),
        (
            events.Went(who="1a", start="A1", end="J1", crowded_out_of="K1"),
            "1a moves from A1 to K1. A friend has that hex, so he falls back to J1.",
        ),
    ],
)
def test_each_event_has_its_line(event, line):
    assert line in said(event)


def test_the_partisans_dice():
    table = Table(STREET, "A1", "Z1", "partisan", Script(blades="6", tools="2"))
    assert said(*table.told("KitRolled")) == ["red squad: 6 blades and 2 tools", "Blades sealed [6], tools sealed [2]"]


def test_a_victory_names_the_side_and_the_way():
    wiped_out = Table(STREET, "A1", "H1")
    wiped_out.turn("fire", hit="12", effect="1")
    assert "🏁 Victory for Red: no able enemy left" in said(*wiped_out.told("GameWon"))
    timed_out = Table(STREET, "B1", "H1", turn_limit=1)
    timed_out.turn()
    assert "🏁 Victory for Blue: ahead at the turn limit" in said(*timed_out.told("GameWon"))


def test_a_command_in_a_line_a_prompt_or_a_refusal_is_a_span():
    [line] = tell(events.Watching(who="1a"))
    assert Command("interrupt") in spans_of(line)
    [sharing] = RULES.pending(Table(STREET, "A1", "Z1", "partisan").state)
    assert Command("roster give") in sharing.prompt
    with pytest.raises(Refusal) as refused:
        Table(STREET, "A1 MG", "Z1").order("red", "fire weapon:HG")
    assert Command("do", "who:1a what:draw pistol") in refused.value.spans


@pytest.mark.parametrize(
    ("fields", "details"),
    [
        ({"gun": Gun(weapon=Weapon.R, bayonet=True), "stowed": [Item.TOOL]}, "rifle with bayonet fixed · carries tool"),
        ({"stowed": [Item.TOOL, Item.BAYONET]}, "rifle · carries tool, bayonet"),
        ({"gun": Gun(weapon=Weapon.HG), "spare": Gun(weapon=Weapon.MG)}, "pistol · carries machine gun, bayonet, tool"),
        (
            {"gun": Gun(weapon=Weapon.MP), "spare": Gun(weapon=Weapon.HG), "stowed": []},
            "machine pistol · carries pistol",
        ),
        ({"gun": None, "stowed": []}, "unarmed"),
    ],
)
def test_a_mans_line_gives_his_hex_and_his_kit(fields, details):
    table = Table(STREET, "A1", "Z1")
    table.set("1a", **fields)
    _, line = status.forces(table.view("red"), "red")
    assert plain(line) == f"\u20031a A1, facing east · {details}"


async def test_the_tabletops_status_gives_each_mans_kit(alice):
    await skirmish(alice)
    await alice("referee set", who="1a", field="bayonet", value="yes")
    assert "1a rifle with bayonet fixed · carries tool" in await alice.asks("game status")
    assert "1c machine gun · carries pistol," in await alice.asks("roster show")


async def test_a_blow_that_did_nothing_is_not_listed_as_a_hit(alice):
    await skirmish(alice)
    await order(alice, "melee 1a 2a; melee 1b 2b", "melee 6 panic 6 5 melee 1")
    assert re.findall(r"(2\w) .*hit: will be (\w+)", await alice.asks("game status")) == [("2b", "killed")]


async def test_the_battle_report_credits_a_second_wound_to_whoever_gave_it(alice):
    await skirmish(alice)
    await order(alice, "fire 1a 2a range:3; done", "hit 1 2 effect 6")
    await order(alice, "fire 1b 2a range:3; done", "hit 1 2 effect 6")
    await alice("game end")
    report = (await alice.tries("game replay")).public
    assert "1a: 1 of 1 attack hit, 0 down" in report
    assert "2a: never attacked; fell to 1b" in report


async def test_a_turn_on_the_board_is_told_in_the_channel_and_in_each_sides_panel(server):
    referee, red, blue = await started(server, "patrol")
    assert "Plotted for 1a: to J6" in (await red("move", who="1a", to="J6")).private
    assert "Your plot\n\u20031a to J6" in await all_known_to(red)
    assert "Handed in: Red" in (await red("orders", lines="move 1 Square; done")).public
    await blue("orders", lines="move 2 Square; done")
    assert "Turn 2 of 10" in text_of(server.posts()[-1])
    assert "Turn 2 of 10" in await referee.asks("referee view")
    report = await all_known_to(red)
    assert re.search(r"1\w moves from", report)
    assert not re.search(r"2\w moves from", report)


async def test_a_correction_is_posted_with_the_value_that_was_set(server):
    referee, _, _ = await started(server, "block")
    posted = (await referee("referee set", who="1a", field="position", value="T7")).public
    assert "Correction to 1a: position set to S7" in posted


async def test_only_the_partisans_are_told_of_their_kit(server):
    _, partisans, crew = await started(server, "ambush")
    assert re.search(r"To share out: \d blades? and \d tools? for Forest band", await all_known_to(partisans))
    assert "Tools to 1a" in (await partisans("roster give", who="1a", item="tool")).private
    await partisans("done")
    assert re.search(r"1a .*carries .*tool", await all_known_to(partisans))
    seen = [text_of(post) for post in server.posts()]
    seen += [await crew.asks(command) for command in ("game turn", "game status", "audit log")]
    assert not re.search(r"\d (blade|tool)|(Blades|Tools) to|\b1\w .*carries", "\n".join(seen))


@pytest.mark.parametrize(
    ("topic", "words"), [("sniper the board", "ten beats"), ("sniper fog", "seen in passing"), ("FB", "Rule 19.3")]
)
async def test_the_rules_cover_the_board(alice, topic, words):
    assert words in await alice.asks("rules", topic=topic)
