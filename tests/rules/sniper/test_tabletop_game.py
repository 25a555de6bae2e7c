"""Sniper! on the tabletop, through the real bot."""

import pytest

from referee.computer.simulation import SeededDice
from referee.game import steps
from referee.game.steps import Step
from rules.events import Corrected, GameWon, RosterChanged
from rules.sniper.defences import Defence
from rules.sniper.events import (
    BlowStruck,
    DeedDone,
    Harmed,
    KitRolled,
    KitShared,
    Moved,
    PanicChecked,
    ShotFired,
    Skipped,
    SquadBroken,
    TurnBegan,
)
from rules.sniper.harm import Harm
from rules.sniper.melee import Blow
from rules.sniper.men import Condition, Item
from rules.sniper.missions import Deed, Stage
from rules.sniper.tables import Weapon
from rules.sniper.turns import Hit
from rules.text.orders import parse
from tests.rules.sniper.journal import CALM, TABLETOP, events_of, of_kind, one, order, recorded, skirmish, state_of
from tests.rules.sniper.towns import STUNNING


@pytest.fixture
async def ref(alice):
    await skirmish(alice)
    return alice


def panicked(events):
    return [who for who, roll in one(events, PanicChecked).rolls if not roll.succeeded]


def modifiers(blow):
    return [modifier.amount for modifier in blow.struck.roll.modifiers]


async def test_two_players_fight_to_a_victory_across_a_restart(server, alice, bob, carol):
    lobby = await carol("game new", game="sniper", mode="tabletop")
    await alice.press(lobby, "Join Red")
    await bob.press(lobby, "Join Blue")
    started = await alice.press(lobby, "Start")
    await carol("referee dice", faces=f"panic {'6 ' * 12} hit {'1 2 ' * 6} effect {'1 ' * 6}")
    volley = await events_of(server, alice("fire", who="1", target="2", range="5"))
    assert [shot.fired.harm for shot in of_kind(volley, ShotFired)] == [Harm.KILLED] * 6
    await server.restart()
    await alice.press(started, "Red: Done")
    assert "No more orders this turn" in await alice.refused("do", who="1a", what="prone")
    await carol("referee dice", faces=f"{CALM} hit 6 6")
    reply = one(await events_of(server, bob("fire", who="2a", target="1a", range="5")), ShotFired)
    assert (reply.firer, reply.target, reply.fired.roll.succeeded) == ("2a", "1a", False)
    result = one(await events_of(server, bob.press(started, "Blue: Done")), GameWon).result
    assert (result.winners, result.code) == (("red",), "wiped_out")


async def test_only_a_rifle_mounts_a_bayonet_and_only_the_unarmed_use_a_tool(ref):
    assert "Only a rifle mounts one" in await ref.refused("do", who="1b", what="FB")
    assert "only an unarmed man" in await ref.refused("do", who="1a", what="FB tool")


async def test_fb_takes_the_turn_and_then_gives_minus_one(server, ref):
    await order(ref, "do 1a FB")
    assert "his one mission" in await ref.refused("melee", who="1a", target="2a")
    assert DeedDone(who="1a", deed=Deed.FB, detail=Stage.BAYONET_FIXED) in await events_of(server, ref("done"))
    charge = one(await order(ref, "melee 1a 2a", "melee 2"), BlowStruck)
    assert (charge.struck.blow, modifiers(charge)) == (Blow(weapon=Weapon.R, blade=True), [-1])
    assert modifiers(one(await order(ref, "melee 2a 1a", "melee 6"), BlowStruck)) == []
    assert Harmed(who="2a", condition=Condition.KILLED) in await events_of(server, ref("done"))
    await order(ref, "do 1a PB; done")
    bare = one(await order(ref, "melee 1a 2b", "melee 2"), BlowStruck)
    assert (bare.attacker, bare.target, bare.struck.harm) == ("1a", "2b", Harm.INCAPACITATED)


async def test_an_unarmed_man_holds_one_thing_at_a_time(ref):
    assert DeedDone(who="1d", deed=Deed.FB_TOOL, detail=Item.TOOL) in await order(ref, "do 1d FB tool; done")
    assert "put it away first" in await ref.refused("do", who="1d", what="FB")
    assert "no firearm" in await ref.refused("fire", who="1d", target="2a", range="2")
    blow = one(await order(ref, "melee 1d 2a; done", "melee 6"), BlowStruck).struck.blow
    assert (blow, blow.column) == (Blow(tool=True), "machine_pistol")
    await order(ref, "do 1d PB; done")
    await order(ref, "do 1d FB; done")
    stab = one(await order(ref, "melee 1d 2a", "melee 1"), BlowStruck)
    assert (stab.struck.blow, modifiers(stab)) == (Blow(blade=True), [-1])


async def test_a_dropped_rifle_keeps_its_bayonet(server, ref):
    await order(ref, "do 1a FB; done; do 1a drop")
    await order(ref, "do 1d pick up; done")
    gun = state_of(server).man("1d").gun
    assert (gun.weapon, gun.bayonet) == (Weapon.R, True)


async def test_panic_loses_the_mission_and_is_rolled_once(server, ref):
    await ref("referee dice", faces="1 2 2 2")
    assert panicked(await events_of(server, ref("morale", who="1a-b"))) == ["1a"]
    assert "panicked" in await ref.refused("do", who="1a", what="FB")
    assert not of_kind(await events_of(server, ref("fire", who="1b", target="2a", range="9")), PanicChecked)


async def test_an_empty_machine_gun_makes_the_pistol_worth_drawing(ref):
    assert one(await order(ref, "fire 1c 2a range:9; done", "hit 6 6"), ShotFired).fired.empties
    assert "is empty" in await ref.refused("fire", who="1c", target="2a", range="9")
    assert "Only the weapon in hand" in await ref.refused("fire", who="1c", target="2a", range="9", weapon="pistol")
    assert "has no pistol" in await ref.refused("do", who="1a", what="draw pistol")
    await order(ref, "do 1c draw pistol; done; do 1c prone")
    assert "in hand already" in await ref.refused("do", who="1c", what="draw pistol")
    assert "prone man's pistol reaches 22" in await ref.refused("fire", who="1c", target="2a", range="23")
    fired = one(await order(ref, "fire 1c 2a range:22; done", "hit 6 6"), ShotFired).fired
    assert (fired.shot.weapon, fired.strength, fired.your_tables) == (Weapon.HG, 4, False)
    await order(ref, "do 1c main weapon; done")
    assert DeedDone(who="1c", deed=Deed.RELOAD, detail=Stage.HALF_RELOADED) in await order(ref, "do 1c reload; done")
    assert DeedDone(who="1c", deed=Deed.RELOAD, detail=Weapon.MG) in await order(ref, "do 1c reload; done")


async def test_hits_take_effect_at_the_first_blow(server, ref):
    await order(ref, "fire 1a 2a range:3", "hit 1 2 effect 1")
    await order(ref, "fire 1b 2b range:3", "hit 1 2 effect 2")
    assert one(await order(ref, "fire 2a 1a range:3", "hit 6 6"), ShotFired).firer == "2a"
    assert "2b is incapacitated" in await ref.refused("melee", who="2b", target="1a")
    assert Harmed(who="2a", condition=Condition.KILLED) in await order(ref, "melee 1d 2c", "melee 3")
    ended = await events_of(server, ref("done"))
    assert Harmed(who="2c", condition=Condition.FIT, stunned=True) in ended
    assert SquadBroken(squad="Town guard") in ended
    assert "stunned" in await ref.refused("move", who="2c")
    await ref("referee dice", faces="2 3")
    assert panicked(await events_of(server, ref("move", who="2d"))) == ["2d"]
    await ref("done")
    assert Moved(who="2c") in await order(ref, "move 2c")


async def test_a_second_wound_incapacitates_and_one_halves_movement(ref):
    await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 6")
    assert "has 5 left" in await ref.refused("move", who="2a", points=6)
    second = await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 4")
    assert Harmed(who="2a", condition=Condition.INCAPACITATED) in second


async def test_a_second_wound_is_a_kill_for_whoever_gave_it(server, ref):
    await order(ref, "fire 1a 2a range:3; done", "hit 1 2 effect 6")
    await order(ref, "fire 1b 2a range:3; done", "hit 1 2 effect 6")
    assert [man.kills for man in state_of(server).men(["1a", "1b"])] == [0, 1]


async def test_a_blow_may_follow_a_move_of_up_to_five(ref):
    await order(ref, "move 1a points:6")
    assert "has 4 left" in await ref.refused("melee", who="1a", target="2a")
    assert one(await order(ref, "move 1b points:5; melee 1b 2a"), BlowStruck).attacker == "1b"


async def test_a_watcher_fires_once_a_turn_with_no_further_panic_check(server, ref):
    await order(ref, "camp 1a; done")
    await order(ref, "move 2b points:3")
    await ref("referee dice", faces="6 6")
    events = await events_of(server, ref("interrupt", range="12"))
    shot = one(events, ShotFired)
    assert (shot.opportunity, shot.firer, shot.target) == (True, "1a", "2b")
    assert (shot.fired.strength, shot.fired.divisor, shot.fired.shot.defence) == (16, 2, Defence.MOVING)
    assert not of_kind(events, PanicChecked)
    assert "fires once" in await ref.refused("interrupt", range="12")


async def test_a_squads_panic_checks_pass_over_its_watchers_but_one_named_alone_can_lose_his_watch(server, ref):
    await order(ref, "camp 1a; done")
    await ref("referee dice", faces="1 1 " * 4)
    assert panicked(await events_of(server, ref("morale", who="1"))) == ["1b", "1c", "1d"]
    await ref("referee dice", faces="1 1")
    assert panicked(await events_of(server, ref("morale", who="1a"))) == ["1a"]
    await order(ref, "move 2b points:3")
    assert "not watching" in await ref.refused("interrupt", who="1a", range="12")


async def test_a_watcher_who_has_fired_has_no_panic_check_left_to_make(ref):
    await order(ref, "camp 1a; done")
    await order(ref, "move 2b points:3; interrupt range:12", "hit 6 5")
    assert "Nobody in 1a" in await ref.refused("morale", who="1a")


async def test_dropping_may_name_the_weapon(ref):
    assert "holds his rifle, and no machine gun" in await ref.refused("do", who="1a", what="drop MG")
    dropped, skipped = of_kind(await order(ref, "do 1 drop MG"), DeedDone | Skipped)
    assert dropped == DeedDone(who="1c", deed=Deed.DROP, detail=Weapon.MG)
    assert skipped.ids == ("1a", "1b", "1d")


async def test_corrections_make_no_kit_out_of_nothing(server, ref):
    assert "1b has no rifle" in await ref.refused("referee set", who="1b", field="bayonet", value="yes")
    await ref("referee set", who="1a", field="bayonet", value="yes")
    await ref("referee set", who="1c", field="weapon", value="pistol")
    rifleman, gunner = state_of(server).men(["1a", "1c"])
    assert (rifleman.gun.bayonet, rifleman.stowed) == (True, [Item.TOOL])
    assert (gunner.weapon, gunner.spare_weapon) == (Weapon.HG, Weapon.MG)
    await ref("referee set", who="1a", field="bayonet", value="no")
    rifleman = state_of(server).man("1a")
    assert (rifleman.gun.bayonet, rifleman.stowed) == (False, [Item.TOOL, Item.BAYONET])
    assert [event.ids for event in of_kind(recorded(server), Corrected)] == [("1a",), ("1c",), ("1a",)]


def test_a_stun_from_an_owners_fire_table_is_for_next_turn_even_if_blows_follow():
    state, _ = TABLETOP.setup(TABLETOP.scenarios["tabletop"].but(tables=STUNNING), SeededDice(0))
    state.hits.append(Hit(by="1a", target="2a", harm=Harm.STUNNED))
    for seat, line in (("blue", "melee 2a 1a"), ("red", "done"), ("blue", "done")):
        [given] = parse(line)
        state, _, _ = steps.take(TABLETOP, state, Step(seat=seat, order=given), SeededDice(0))
    assert (state.round, state.man("2a").stunned) == (2, True)


async def test_four_partisans_roll_six_and_two_and_share_them_out(server, alice):
    started = await skirmish(alice, red="2 R, 2 unarmed", kind="partisan", faces="6 2")
    kit = one(recorded(server), KitRolled)
    assert (kit.blades.total, kit.tools.total) == (6, 2)
    assert "must first share" in await alice.refused("move", who="2a")
    await alice("roster give", who="1c", item="tool")
    assert "Too few tools" in await alice.refused("roster give", who="1a-b", item="tool")
    events = await events_of(server, alice.press(started, "Share them out for me"))
    assert one(events, KitShared).blades == ("1a", "1b", "1c", "1d", "1a", "1b")
    assert one(events, KitShared).tools == ("1d",)
    assert one(events, TurnBegan).turn == 1


async def test_a_crew_may_not_all_go_without_machine_pistols(server, alice):
    await alice("game new", game="sniper", mode="tabletop")
    crew = {"name": "Tank crew", "side": "Blue", "kind": "crew", "men": 4}
    assert "at most 2" in await alice.refused("roster squad", **crew, weapons="3 HG, MP")
    await alice("roster squad", **crew)
    await alice("game start")
    crewman = state_of(server).man("3c")
    assert (crewman.weapon, crewman.spare_weapon) == (Weapon.MP, Weapon.HG)


async def test_each_change_to_the_roster_has_its_code(server, alice):
    await alice("game new", game="sniper", mode="tabletop")
    await alice("roster squad", name="Scouts", side="Red", kind="regular", men=2)
    await alice("roster squad", name="Scouts", side="Red", kind="regular", men=3)
    await alice("roster give", who="3a", item="MP")
    await alice("roster remove", who="Scouts")
    codes = [event.code for event in of_kind(recorded(server), RosterChanged)]
    assert codes == ["added", "changed", "changed", "removed"]


async def test_sitting_still_does_not_pay_both_sides(server, ref):
    result = one(await events_of(server, ref("orders", lines="done;" * 20)), GameWon).result
    assert (result.winners, result.code) == (("blue",), "ahead_at_limit")


async def test_a_move_line_may_give_its_points_bare(ref):
    await order(ref, "move 1a 6")
    assert "has 4 left" in await ref.refused("melee", who="1a", target="2a")


@pytest.mark.parametrize(("cover", "hits_on"), [("moving", 8), ("rubble", 6), ("prone", 6)])
async def test_moving_is_a_defence_only_in_the_turn_of_the_move(ref, cover, hits_on):
    await order(ref, f"move 2a cover:{cover}; done")
    assert one(await order(ref, "fire 1a 2a range:5"), ShotFired).fired.roll.needs == hits_on


async def test_a_man_who_ends_his_move_prone_loses_that_defence_by_standing_up(ref):
    await order(ref, "move 2a cover:prone; done")
    await order(ref, "do 2a stand up; done")
    assert one(await order(ref, "fire 1a 2a range:5"), ShotFired).fired.roll.needs == 8
