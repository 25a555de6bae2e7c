import re

import pytest

from rules.events import GameWon
from rules.frag.events import (
    Attacked,
    CardPlayed,
    Fragged,
    Moved,
    PowerUp,
    Took,
    TurnBegan,
)
from rules.registry import ruleset
from tests.rules.frag.journal import facts
from tests.support.harness import components_of

KILL = "hit 6 6 6 damage 6 6 6 6 6 6 6 6 defence 1 1 1 1"


@pytest.fixture
async def duel(alice):
    await alice("game new", game="frag", mode="tabletop")
    await alice("roster fighter", name="Red", health=2, speed=2, accuracy=3)
    await alice("roster fighter", name="Blue", health=2, speed=3, accuracy=2)
    await alice("roster give", who="Red", item="sniper")
    await alice("game start")
    return alice


async def test_ready_made_fighters_play_to_three_frags_across_a_restart(server, alice, bob, carol):
    lobby = await carol("game new", game="frag", mode="tabletop")
    assert "at least two fighters" in (await carol.press(lobby, "Start")).private
    ash = next(item.custom_id for item in components_of(lobby.message) if getattr(item, "label", "") == "Ash")
    await alice.press(lobby, "Ash")
    assert "no longer" in (await bob.press_id(ash)).private
    await bob.press(lobby, "Bolt")
    await bob.press(lobby, "Start")
    for player in (alice, bob):
        await player("camp", order="hold")
    for frags in (1, 2):
        await carol("referee dice", faces=KILL)
        fragged = await alice("fire", range="3")
        assert facts(server, Fragged, "by", "frags") == ("Ash", frags)
        await server.restart()
        respawned = await alice.press(fragged, "End turn")
        assert facts(server, TurnBegan, "name", "respawned") == ("Bolt", True)
        await bob.press(respawned, "End turn")
    await carol("referee dice", faces=KILL)
    await alice("fire", range="3")
    assert facts(server, GameWon, "result.winners", "result.code") == (("1",), "enough_frags")
    assert facts(server, Fragged, "frags") == 3


@pytest.mark.parametrize(("scores", "reason"), [((3, 3, 3), "add up to 9"), ((5, 1, 1), "less than or equal to 4")])
async def test_the_scores_share_seven_points(alice, scores, reason):
    await alice("game new", game="frag", mode="tabletop")
    options = dict(zip(("health", "speed", "accuracy"), scores, strict=True))
    assert reason in await alice.refused("roster fighter", name="Red", **options)


async def test_both_sniper_shots_share_four_rounds_hit_or_miss(server, duel):
    await duel("referee set", who="Red", field="attacks", value="5")
    for left, weapon, needs in ((3, "sniper", 6), (2, "head shot", 16), (1, "sniper rifle", 6), (0, "HEADSHOT", 16)):
        await duel("referee dice", faces="1 1 1")
        await duel("fire", weapon=weapon, range="16")
        assert facts(server, Attacked, "roll.needs", "roll.faces") == (needs, (1, 1, 1))
        assert facts(server, Attacked, "shot.weapon.name", "ammo") == ("Sniper rifle", left)
    assert "out of ammunition" in await duel.refused("fire", weapon="sniper", range="16")


async def test_attacks_are_half_of_accuracy_rounded_up(server, duel):
    for _ in range(2):
        await duel("referee dice", faces="1 1 1")
        await duel("fire", weapon="pistol", range="9")
    assert "no attack left" in await duel.refused("fire", range="9")
    await duel("done")
    assert facts(server, TurnBegan, "name", "attacks") == ("Blue", 1)


async def test_defence_is_current_health_and_armour(server, duel):
    await duel("roster give", who="Blue", item="armor")
    await duel("referee set", who="Blue", field="health", value="1")
    await duel("referee dice", faces="6 6 6 3 4 4 4")
    await duel("fire", weapon="pistol", range="2")
    assert facts(server, Attacked, "shot.health", "shot.armour", "damage.defence.faces") == (1, 1, (4, 4))
    assert facts(server, Attacked, "damage.damage.total", "damage.lost") == (7, 0)


async def test_the_fragged_drop_weapons_and_blood_and_lose_gadgets(server, duel):
    await duel("roster give", who="Blue", item="Rail gun", damage=6, ammo=2)
    await duel("roster give", who="Blue", item="armour")
    await duel("referee dice", faces=KILL)
    await duel("fire", weapon="pistol", range="2")
    assert facts(server, Fragged, "dropped") == ("Rail gun",)
    await duel("do", what="pick up")
    assert facts(server, Took, "name", "weapon") == ("Red", "Rail gun")
    assert "only 2 weapons" in await duel.refused("roster give", who="Red", item="carbine")
    assert "full Health" in await duel.refused("do", what="blood")
    await duel("referee set", who="Red", field="health", value="1")
    await duel("do", what="take blood")
    assert facts(server, Took, "weapon", "health") == (None, 2)
    await duel("referee set", who="Red", field="health", value="1")
    assert "no blood" in await duel.refused("do", what="blood")
    await duel("done")
    await duel("done")
    await duel("fire", weapon="pistol", range="2")
    assert facts(server, Attacked, "target", "shot.armour") == ("Blue", 0)


async def test_dying_in_acid_scores_nothing_and_ends_the_turn(server, duel):
    await duel("referee dice", faces="6 6 1 1")
    await duel("do", what="acid")
    assert facts(server, Fragged, "name", "by") == ("Red", None)
    assert facts(server, TurnBegan, "name") == "Blue"


async def test_gadgets(server, duel):
    await duel("referee set", who="Red", field="points", value="2")
    await duel("referee dice", faces="5")
    await duel("do", what="stim")
    assert facts(server, CardPlayed, "effect", "amount") == ("stim", 7)
    await duel("do", what="play scope on sniper")
    assert facts(server, CardPlayed, "effect", "weapon") == ("scope", "Sniper rifle")
    await duel("referee dice", faces="1 1 1 1")
    await duel("fire", weapon="sniper", range="30")
    assert facts(server, Attacked, "roll.faces") == (1, 1, 1, 1)
    await duel("do", what="ammo box")
    assert facts(server, CardPlayed, "effect", "amount") == ("refill", 4)
    await duel("referee dice", faces="4")
    await duel("do", what="power-up")
    assert facts(server, PowerUp, "roll.succeeded")


async def test_melee_takes_the_power_saw(server, duel):
    assert "takes a power saw" in await duel.refused("melee", target="Blue")
    await duel("roster give", who="Red", item="power saw")
    await duel("melee", target="Blue")
    assert len(facts(server, Attacked, "damage.damage.faces")) == 8


async def test_after_forty_rounds_the_most_frags_wins(server, duel):
    await duel("referee set", who="Blue", field="frags", value="1")
    await duel("orders", lines="done;" * 80)
    assert facts(server, GameWon, "result.winners", "result.code") == (("2",), "most_frags")


@pytest.mark.parametrize(
    ("variant", "field", "winners"), [("last man standing", "deaths", ("1",)), ("teams", "frags", ("1", "3"))]
)
async def test_variants(server, alice, variant, field, winners):
    lobby = await alice("game new", game="frag", mode="tabletop", variant=variant)
    scores = set(re.findall(r"Health \d, Speed \d, Accuracy \d", lobby.public))
    assert (len(scores) == 1) == (variant == "last man standing")
    for label in ("Ash", "Add an empty seat", "Add an empty seat", "Start"):
        await alice.press(lobby, label)
    if variant == "teams":
        assert "team-mate" in await alice.refused("fire", target="Crag", range="2")
        await alice("referee set", who="Crag", field=field, value="2")
    else:
        await alice("game concede", seat="Crag")
        await alice("referee set", who="Bolt", field=field, value="1")
    await alice("referee dice", faces=KILL)
    await alice("fire", target="Bolt", range="2")
    assert facts(server, GameWon, "result.winners") == winners


@pytest.mark.parametrize("line", ["move 2", "move 1 2", "move Red 2", "move 1 points:2", "move Red points:2"])
async def test_a_move_line_may_name_the_fighter(server, duel, line):
    await duel("orders", lines=line)
    assert facts(server, Moved, "name", "spent") == ("Red", 2)


async def test_a_jump_is_a_move(duel):
    assert "2 for each square jumped" in await duel.refused("do", what="jump 2")


def test_a_ready_made_fighter_is_described_by_the_scores_that_it_gets():
    rules = ruleset("frag", "tabletop")
    scenario = rules.scenarios["tabletop"]
    offers = rules.recruits(scenario)
    assert (offers[1].label, offers[1].about) == (
        "Bolt",
        "shoots twice, and from afar: Health 2, Speed 2, Accuracy 3",
    )
    for offer in offers:
        [fighter] = rules.enlist(scenario, offer.order).scenario.fighters
        assert offer.about.endswith(f": {fighter.summary}")
