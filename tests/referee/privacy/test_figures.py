"""Figures that were named after someone who is forgotten."""

import json
import shutil
import zlib

import pytest

from referee.game.people import new_stand_in
from referee.game.record import Game
from referee.journal import proof, replay
from referee.journal.verify import verify
from referee.privacy.redaction import Request, redact
from referee.scenarios.setups import filled
from rules.registry import RULESETS
from storage.traces import Stored
from storage.trails import EntryRow, TrailKind, TrailRow
from tests.record_release import FIXTURES, world
from tests.support.harness import exported, opening, serving
from tests.support.random_games import random_game
from tests.support.traces import forget, traces
from tests.support.waiting import battles, game

USER = "123456789012345678"


pytestmark = pytest.mark.usefixtures("no_pictures")


def named_after(rules, name):
    """Gives the default scenario, with its first figure or unit called `name`."""
    scenario = filled(rules, next(iter(rules.scenarios.values())), seats=3)
    text = scenario.model_dump_json().replace(json.dumps(scenario.roster_names[0]), json.dumps(name))
    return rules.scenario_type.model_validate_json(text)


def journal_of(rows):
    return [(json.loads(row.body), json.loads(row.secret)) for row in rows]


@pytest.mark.parametrize("name", ["Zelda Quux", "hit"])
@pytest.mark.parametrize("rules", RULESETS.values(), ids=lambda rules: f"{rules.game}-{rules.mode}")
def test_a_random_game_replays_through_the_same_states_with_its_figure_renamed(rules, name):
    played = random_game(rules, named_after(rules, name), seed=1)
    rows = [
        EntryRow(body["n"], proof.canonical({**body, "secret_hash": ""}), "", json.dumps(played["secrets"][str(n)]))
        for n, body in enumerate(played["entries"], 1)
    ]
    states = {frame.n: frame.state.model_dump_json() for frame in replay.frames(rules, journal_of(rows))}
    record = Game(game=rules.game, mode=rules.mode, scenario_name="A game", referee={"id": USER, "name": name})
    row = TrailRow(1, TrailKind.GAME, 1, 1, record=record.model_dump_json())
    packed = {n: zlib.compress(state.encode()) for n, state in states.items()}

    changed = redact(Stored(row, rows, packed), Request(USER, frozenset([name]), new_stand_in())).changed
    rows = list(({row.n: row for row in [*rows, *changed.entries]}).values())
    frames = list(replay.frames(rules, journal_of(rows)))
    assert len(frames) == len(changed.snapshots) == len(states)
    for frame in frames:
        assert rules.state_type.model_validate_json(zlib.decompress(changed.snapshots[frame.n])) == frame.state
        assert name not in rules.names(rules.view(frame.state, None)).values()
    assert "Zelda" not in repr(rows)


@pytest.mark.parametrize("name", ["Ash", "hit", "1", "Pistol", "move", "K7"])
async def test_a_campaigns_fighter_loses_the_name_and_forfeits(server, bob, name):
    player = server.player(name)
    lobby = await bob("campaign new", game="frag")
    for person in (player, bob):
        await person.press(lobby, "Join")
    await bob("campaign start")
    [(server.channel, before)] = battles(server)
    for _ in range(4):
        now = game(server)
        await (bob if now.player_of(now.pending[0].seat).name == "bob" else player)("done")
    await forget(player)
    names = {seat.name for seat in game(server).seats}
    if name == "1":  # which cannot be a fighter's name
        assert names == {seat.name for seat in before.seats}
    else:
        assert names == {"bob", "(removed)"}
    assert game(server).result.code == "forfeit"
    assert verify(await exported(bob)).not_replayed is None


async def test_the_games_own_names_stay(server):
    ash, red = server.player("Ash"), server.player("Red")
    await opening(ash, "frag")
    await ash("game join", seat="Bolt")
    await red("game join", seat="Ash")
    await forget(ash)
    assert [seat.name for seat in game(server).seats] == ["Bolt", "Ash"]
    await red("game end")
    await opening(red, "sniper")
    await red("game start")
    await forget(red)
    assert [seat.name for seat in game(server).seats] == ["Red", "Blue"]


async def test_abbreviated_orders_still_replay_and_undo_still_works(server, alice):
    zelda = server.player("Zélda")
    await alice("game new", game="frag")
    await zelda("roster fighter", name="Zélda the Old", health=2, speed=2, accuracy=3)
    await alice("roster remove", who="1")
    await zelda("roster fighter", name="Zélda", health=2, speed=2, accuracy=3)
    await alice("game join", seat="Bolt")
    await alice("game start")
    if game(server).pending[0].seat == "1":
        await zelda("done")
    await alice("move", to="towards zel")
    await alice("camp", order="hold", target="1 ZELDA")
    await alice("done")
    await zelda("orders", lines="camp zelda hold")
    await alice("referee set", who="zeld", field="frags", value="1")
    await forget(zelda)
    assert traces(server, "zel", "zél") == []
    await alice("referee rewind")
    assert [fighter.name for fighter in game(server).state.fighters] == ["(removed)", "Bolt"]
    await alice("game concede")
    assert verify(await exported(alice)).not_replayed is None


async def test_a_word_that_only_looks_like_an_abbreviation_stays(server):
    zelda = server.player("Zelda")
    await opening(zelda)
    await zelda(
        "roster unit", name="Off with Zelda", side="anarchists", figures=4, weapon="pistol", **{"class": "anarchist"}
    )
    await zelda("game start")
    for lines in ("fire off 2 range:6", "done", "fire 3 1 range:6", "done", "move who:off to:off"):
        await zelda("orders", lines=lines)
    await forget(zelda)
    assert traces(server, "zelda") == []
    [moved] = server.entries()[-2]["action"]["steps"]
    assert moved["order"]["options"] == {"who": "(removed)", "to": "off"}


async def test_everyone_in_what_the_first_release_stored_can_be_forgotten(tmp_path):
    shutil.copy(FIXTURES / "0.1/umpire.sqlite", tmp_path / "umpire.db")
    async with serving(tmp_path / "umpire.db") as server:
        people, channels = world(server)
        server.env.backend.advance_clock(1)
        for name, person in people.items():
            await forget(person)
            assert traces(server, person.id, name) == []
        onlooker = server.player("onlooker")
        for trail_id, channel_id in server.sql("SELECT id, channel_id FROM trails"):
            for channel in channels.values():
                if channel.id == channel_id:
                    assert "It holds" in await onlooker.asks("audit verify", channel=channel, game=str(trail_id))


async def test_someone_else_with_the_same_name_keeps_it(server):
    first, second = server.player("Sam"), server.player("Sam")
    lobby = await second("campaign new", game="frag")
    for person in (first, second):
        await person.press(lobby, "Join")
    await second("campaign start")
    await forget(first)
    assert [player.name for player in game(server).players if player.is_member] == ["Sam"]
