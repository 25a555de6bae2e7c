import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.record import Step
from rules.sniper.tables import Harm
from rules.sniper.tabletop.ruleset import SniperTabletop
from rules.sniper.turns import Hit
from rules.text.orders import parse
from tests.rules.sniper.towns import STUNNING

CALM = "panic 6 6"


async def skirmish(referee, red="R, AR, MG, unarmed", blue="4 R", kind="regular", faces=None):
    await referee("game new", game="sniper", mode="tabletop")
    await referee("roster squad", name="Rifle section", side="Red", kind=kind, men=4, weapons=red)
    await referee("roster squad", name="Town guard", side="Blue", kind="regular", men=4, weapons=blue)
    if faces:
        await referee("referee dice", faces=faces)
    return await referee("game start")


async def order(referee, line, faces=""):
    await referee("referee dice", faces=f"{CALM} {faces}")
    return (await referee("orders", lines=line)).public


@pytest.fixture
async def ref(alice):
    await skirmish(alice)
    return alice


async def test_two_players_fight_to_a_victory_across_a_restart(server, alice, bob, carol):
    lobby = await carol("game new", game="sniper", mode="tabletop")
    await alice.press(lobby, "Join Red")
    await bob.press(lobby, "Join Blue")
    started = await alice.press(lobby, "Start")
    await carol("referee dice", faces=f"panic {'6 ' * 12} hit {'1 2 ' * 6} effect {'1 ' * 6}")
    assert (await alice("fire", who="1", target="2", range="5")).public.count(": killed") == 6
    await server.restart()
    await alice.press(started, "Red: Done")
    assert "done with this turn" in await alice.refused("do", who="1a", what="prone")
    await carol("referee dice", faces=f"{CALM} hit 6 6")
    assert "2a fires on 1a: a miss" in (await bob("fire", who="2a", target="1a", range="5")).public
    assert "Victory for Red: no able enemy left" in (await bob.press(started, "Blue: Done")).public


async def test_only_a_rifle_mounts_a_bayonet_and_only_the_unarmed_use_a_tool(ref):
    assert "Only a rifle mounts one" in await ref.refused("do", who="1b", what="FB")
    assert "only an unarmed man" in await ref.refused("do", who="1a", what="FB tool")


async def test_fb_takes_the_turn_and_then_gives_minus_one(ref):
    await order(ref, "do 1a FB")
    assert "his one mission" in await ref.refused("melee", who="1a", target="2a")
    assert "1a has fixed his bayonet" in (await ref("done")).public
    assert "fixed bayonet −1" in await order(ref, "melee 1a 2a", "melee 2")
    assert "−1" not in await order(ref, "melee 2a 1a", "melee 6")
    assert "2a is killed" in (await ref("done")).public
    await order(ref, "do 1a PB; done")
    assert "1a strikes at 2b: incapacitated" in await order(ref, "melee 1a 2b", "melee 2")


async def test_an_unarmed_man_holds_one_thing_at_a_time(ref):
    assert "1d has his tool in hand" in await order(ref, "do 1d FB tool; done")
    assert "put it away first" in await ref.refused("do", who="1d", what="FB")
    assert "no firearm" in await ref.refused("fire", who="1d", target="2a", range="2")
    assert "Entrenching tool: the MP column" in await order(ref, "melee 1d 2a; done", "melee 6")
    await order(ref, "do 1d PB; done")
    await order(ref, "do 1d FB; done")
    assert "blade in hand −1" in await order(ref, "melee 1d 2a", "melee 1")


async def test_a_dropped_rifle_keeps_its_bayonet(ref):
    await order(ref, "do 1a FB; done; do 1a drop")
    await order(ref, "do 1d pick up; done")
    assert "1d R with bayonet fixed" in await ref.asks("game status")


async def test_panic_loses_the_mission_and_is_rolled_once(ref):
    await ref("referee dice", faces="1 2 2 2")
    assert "1a panics" in (await ref("morale", who="1a-b")).public
    assert "panicked" in await ref.refused("do", who="1a", what="FB")
    assert "Panic" not in (await ref("fire", who="1b", target="2a", range="9")).public


async def test_an_empty_machine_gun_makes_the_pistol_worth_drawing(ref):
    assert "must be reloaded" in await order(ref, "fire 1c 2a range:9; done", "hit 6 6")
    assert "is empty" in await ref.refused("fire", who="1c", target="2a", range="9")
    assert "Only the weapon in hand" in await ref.refused("fire", who="1c", target="2a", range="9", weapon="pistol")
    assert "has no pistol" in await ref.refused("do", who="1a", what="draw pistol")
    await order(ref, "do 1c draw pistol; done; do 1c prone")
    assert "in hand already" in await ref.refused("do", who="1c", what="draw pistol")
    assert "prone man's pistol reaches 22" in await ref.refused("fire", who="1c", target="2a", range="23")
    assert "strength 4 (printed)" in await order(ref, "fire 1c 2a range:22; done", "hit 6 6")
    await order(ref, "do 1c main weapon; done")
    assert "half-way" in await order(ref, "do 1c reload; done")
    assert "has reloaded" in await order(ref, "do 1c reload; done")


async def test_hits_take_effect_at_the_first_blow(ref):
    await order(ref, "fire 1a 2a range:3", "hit 1 2 effect 1")
    await order(ref, "fire 1b 2b range:3", "hit 1 2 effect 2")
    assert "2a fires" in await order(ref, "fire 2a 1a range:3", "hit 6 6")
    assert "2b is incapacitated" in await ref.refused("melee", who="2b", target="1a")
    assert "2a is killed" in await order(ref, "melee 1d 2c", "melee 3")
    ended = (await ref("done")).public
    assert "2c is stunned" in ended
    assert "Town guard is broken" in ended
    assert "stunned" in await ref.refused("move", who="2c")
    await ref("referee dice", faces="2 3")
    assert "2d panics" in (await ref("move", who="2d")).public
    await ref("done")
    assert "2c moved" in await order(ref, "move 2c")


async def test_a_second_wound_incapacitates_and_one_halves_movement(ref):
    await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 6")
    assert "has 5 left" in await ref.refused("move", who="2a", points=6)
    assert "2a is incapacitated" in await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 4")


async def test_the_battle_report_credits_a_second_wound_to_whoever_gave_it(ref):
    await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 6")
    await order(ref, "fire 1b 2a range:3; done", "hit 1 2 effect 6")
    await ref("game end")
    report = (await ref.tries("game replay")).public
    assert "1a: 1 of 1 attack hit, 0 down" in report and "2a: never attacked; fell to 1b" in report


async def test_a_blow_may_follow_a_move_of_up_to_five(ref):
    await order(ref, "move 1a points:6")
    assert "has 4 left" in await ref.refused("melee", who="1a", target="2a")
    assert "1b strikes" in await order(ref, "move 1b points:5; melee 1b 2a")


async def test_a_watcher_fires_once_a_turn_with_no_further_panic_check(ref):
    await order(ref, "camp 1a; done")
    await order(ref, "move 2b points:3")
    await ref("referee dice", faces="6 6")
    shot = (await ref("interrupt", range="12")).public
    assert "Opportunity fire: 1a fires on 2b" in shot
    assert "16 (house) ÷ 2 moving = 8" in shot
    assert "Panic" not in shot
    assert "fires once" in await ref.refused("interrupt", range="12")


async def test_a_squads_panic_checks_pass_over_its_watchers_but_one_named_alone_can_lose_his_watch(ref):
    await order(ref, "camp 1a; done")
    await ref("referee dice", faces="1 1 " * 4)
    assert "1b, 1c and 1d panic" in (await ref("morale", who="1")).public
    await ref("referee dice", faces="1 1")
    assert "1a panics" in (await ref("morale", who="1a")).public
    await order(ref, "move 2b points:3")
    assert "not watching" in await ref.refused("interrupt", who="1a", range="12")


async def test_a_watcher_who_has_fired_has_no_panic_check_left_to_make(ref):
    await order(ref, "camp 1a; done")
    await order(ref, "move 2b points:3; interrupt range:12", "hit 6 5")
    assert "Nobody in 1a" in await ref.refused("morale", who="1a")


async def test_dropping_may_name_the_weapon(ref):
    assert "holds his rifle, and no machine gun" in await ref.refused("do", who="1a", what="drop MG")
    assert (await order(ref, "do 1 drop MG")).startswith("1c drops his machine gun.\nLeft out")


async def test_corrections_make_no_kit_out_of_nothing(ref):
    assert "1b has no rifle" in await ref.refused("referee set", who="1b", field="bayonet", value="yes")
    await ref("referee set", who="1a", field="bayonet", value="yes")
    await ref("referee set", who="1c", field="weapon", value="pistol")
    status = await ref.asks("game status")
    assert "1a R with bayonet fixed · carries tool" in status
    assert "1c HG · carries MG," in status
    await ref("referee set", who="1a", field="bayonet", value="no")
    assert "1a R · carries tool, bayonet" in await ref.asks("game status")


def test_a_stun_from_an_owners_fire_table_is_for_next_turn_even_if_blows_follow():
    rules = SniperTabletop()
    state, _ = rules.setup(rules.scenarios["tabletop"].but(tables=STUNNING), SeededDice(0))
    state.hits.append(Hit(by="1a", target="2a", harm=Harm.STUNNED))
    for seat, line in (("blue", "melee 2a 1a"), ("red", "done"), ("blue", "done")):
        [given] = parse(line)
        state, _, _ = steps.take(rules, state, Step(seat=seat, order=given), SeededDice(0))
    assert (state.round, state.man("2a").stunned) == (2, True)


async def test_four_partisans_roll_six_and_two_and_share_them_out(alice):
    started = await skirmish(alice, red="2 R, 2 unarmed", kind="partisan", faces="6 2")
    assert "6 blades and 2 tools" in started.public
    assert "must first share" in await alice.refused("move", who="2a")
    await alice("roster give", who="1c", item="tool")
    assert "too few tools" in await alice.refused("roster give", who="1a-b", item="tool")
    shared = (await alice.press(started, "Share them out for me")).public
    assert "Blades to 1a ×2, 1b ×2, 1c and 1d." in shared
    assert "Tools to 1d." in shared
    assert "Turn 1" in shared


async def test_a_crew_may_not_all_go_without_machine_pistols(alice):
    await alice("game new", game="sniper", mode="tabletop")
    crew = {"name": "Tank crew", "side": "Blue", "kind": "crew", "men": 4}
    assert "at most 2" in await alice.refused("roster squad", **crew, weapons="3 HG, MP")
    await alice("roster squad", **crew)
    await alice("game start")
    assert "3c MP · carries HG" in await alice.asks("roster show")


async def test_sitting_still_does_not_pay_both_sides(ref):
    assert "Victory for Blue: ahead at the turn limit" in (await ref("orders", lines="done;" * 20)).public


async def test_a_move_line_may_give_its_points_bare(ref):
    await order(ref, "move 1a 6")
    assert "has 4 left" in await ref.refused("melee", who="1a", target="2a")


@pytest.mark.parametrize(("cover", "hits_on"), [("moving", 8), ("rubble", 6), ("prone", 6)])
async def test_moving_is_a_defence_only_in_the_turn_of_the_move(ref, cover, hits_on):
    await order(ref, f"move 2a cover:{cover}; done")
    assert f"Hits on {hits_on} or less" in await order(ref, "fire 1a 2a range:5")


async def test_a_man_who_ends_his_move_prone_loses_that_defence_by_standing_up(ref):
    await order(ref, "move 2a cover:prone; done")
    await order(ref, "do 2a stand up; done")
    assert "Hits on 8 or less" in await order(ref, "fire 1a 2a range:5")
