"""Missions, each with its panic check, and the end of the turn."""

from collections.abc import Iterator, Sequence
from itertools import compress

from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Refusal, allowed
from rules.sniper import events, firing, melee, missions, turns
from rules.sniper.forces import Side
from rules.sniper.men import HAND_TO_HAND, STANDING_UP, Man
from rules.sniper.missions import Deed
from rules.sniper.morale import to_keep_calm
from rules.sniper.tables import Defence, Harm
from rules.sniper.tabletop import plotting
from rules.sniper.tabletop.actions import Do, Fire, Melee, Mission, Move
from rules.sniper.tabletop.state import Doing, Tabletop
from rules.sniper.turns import Hit
from rules.text.names import runs


def _turn(table: Tabletop, man: Man) -> Doing:
    return table.doing.setdefault(man.id, Doing())


def _check_panic(table: Tabletop, men: Sequence[Man], dice: Dice) -> events.PanicChecked:
    rolls = []
    for man in men:
        squad = table.squad(man.id)
        rolls.append((man.id, to_keep_calm(squad.kind, squad.broken, table.tables).roll(dice, squad.side)))
        _turn(table, man).calm = calm = rolls[-1][1].succeeded
        man.watching = man.watching and calm
    return events.PanicChecked(rolls=tuple(rolls))


def call_panic_checks(table: Tabletop, who: Sequence[str], dice: Dice) -> Event:
    """To keep watching needs no check, so a watcher has one only if he is named alone, for a new order."""
    men = [
        man
        for man in table.men(who)
        if man.able and not man.stunned and table.turn_of(man) == Doing() and not (man.watching and len(who) > 1)
    ]
    if table.sharing or not men:
        raise Refusal(
            f"Nobody in {runs(who)} has a panic check to make now. Each able man has one a turn, "
            "unless he keeps watching."
        )
    return _check_panic(table, men, dice).but(called=True)


def carry_out(table: Tabletop, action: Mission, dice: Dice) -> Iterator[Event]:
    plan = plotting.plan(table, action)
    if isinstance(action, Melee) and not table.hand_to_hand_begun:
        table.hand_to_hand_begun = True
        yield from _land_hits(table)
    exempt = (isinstance(action, Fire) and action.opportunity) or (isinstance(action, Do) and action.deed.free)
    checks = []
    if not exempt:
        for man in plan.men:
            man.watching = False
        if unchecked := [man for man in plan.men if table.turn_of(man).calm is None]:
            checks.append(_check_panic(table, unchecked, dice))
    calm = [exempt or bool(table.turn_of(man).calm) for man in plan.men]
    if isinstance(action, Fire | Melee):
        pairs = list(compress(zip(plan.men, plan.targets, strict=True), calm))
        yield from _fire(table, action, pairs, dice) if isinstance(action, Fire) else _melee(table, pairs, dice)
    elif any(calm):
        yield from _other(table, action, list(compress(plan.men, calm)))
    yield from checks  # rolled first, but told after the outcome
    if plan.skipped:
        yield events.Skipped.of(plan.skipped)


def _fire(table: Tabletop, action: Fire, pairs: list[tuple[Man, Man]], dice: Dice) -> Iterator[Event]:
    hits = len(table.hits)
    for firer, target in pairs:
        _turn(table, firer).mission = "opportunity_fire" if action.opportunity else "fire"
        fired = firing.fire(plotting.shot_of(table, action, firer, target), table.tables, dice, table.side_of(firer))
        if fired.empties and firer.gun:
            firer.gun.empty()
            firer.watching = False
        if fired.harm is not Harm.NONE:
            table.hits.append(Hit(by=firer.id, target=target.id, harm=fired.harm))
        yield events.ShotFired(firer=firer.id, target=target.id, fired=fired, opportunity=action.opportunity)
    if len(table.hits) > hits:
        yield events.Deferred(what="hits")


def _melee(table: Tabletop, pairs: list[tuple[Man, Man]], dice: Dice) -> Iterator[Event]:
    for attacker, target in pairs:
        turn = _turn(table, attacker)
        turn.mission, turn.points = "melee", turn.points + HAND_TO_HAND
        struck = melee.strike(attacker.blow, table.tables, dice, table.side_of(attacker))
        table.blows.append(Hit(by=attacker.id, target=target.id, harm=struck.harm))
        yield events.BlowStruck(attacker=attacker.id, target=target.id, struck=struck)
    if pairs:
        yield events.Deferred(what="blows")


def _other(table: Tabletop, action: Mission, men: list[Man]) -> Iterator[Event]:
    who = runs(man.id for man in men)
    if isinstance(action, Move):
        for man in men:
            _spend(table, man, action.points or 1)
            table.moved = [*(other for other in table.moved if other != man.id), man.id]
            table.cover.pop(man.id, None)
            if action.cover is Defence.PRONE:
                man.prone = True
            elif action.cover and action.cover is not Defence.MOVING:  # only the ground outlasts the turn
                table.cover[man.id] = action.cover
        yield events.Moved(who=who, points=action.points, cover=action.cover)
    elif not isinstance(action, Do):
        for man in men:
            man.watching, _turn(table, man).mission = True, "watch"
        yield events.Watching(who=who)
    elif action.deed.free or action.deed is Deed.STAND:
        yield from (_do_now(table, man, action.deed) for man in men)
    else:
        for man in men:
            turn = _turn(table, man)
            turn.mission = "deed"
            turn.deed = action.deed
            if action.deed is Deed.PICK_UP:
                turn.reaching_for = plotting.dropped_gun(table, action)
                table.dropped.remove(turn.reaching_for)
        yield events.Ordered(who=who, deed=action.deed)


def _spend(table: Tabletop, man: Man, points: int) -> None:
    turn = _turn(table, man)
    turn.mission, turn.points = "move", turn.points + points


def _do_now(table: Tabletop, man: Man, deed: Deed) -> Event:
    if deed is Deed.DROP and (gun := man.gun):
        table.dropped.append(gun)
        man.gun, man.watching = None, False
        return events.DeedDone(who=man.id, deed=deed, detail=gun.weapon)
    if deed is Deed.STAND:
        _spend(table, man, STANDING_UP)
    return events.DeedDone(who=man.id, deed=deed, detail=missions.complete(man, deed))


def _land_hits(table: Tabletop) -> Iterator[Event]:
    yield from turns.land(table, [hit for hit in table.hits if hit.harm is not Harm.STUNNED])
    table.hits = [hit for hit in table.hits if hit.harm is Harm.STUNNED]


def _finish_deeds(table: Tabletop) -> Iterator[Event]:
    for man_id, turn in table.doing.items():
        man = table.man(man_id)
        # A referee's correction may have made the deed pointless since it was ordered.
        if turn.deed and man.able and allowed(missions.check, man, turn.deed):
            if turn.reaching_for:
                man.gun, turn.reaching_for = turn.reaching_for, None
            detail = man.gun.weapon if turn.deed is Deed.PICK_UP and man.gun else missions.complete(man, turn.deed)
            yield events.DeedDone(who=man_id, deed=turn.deed, detail=detail)
        if turn.reaching_for:
            table.dropped.append(turn.reaching_for)


def end_turn(table: Tabletop) -> Iterator[Event]:
    everyone = [man for squad in table.squads for man in squad.men]
    for man in everyone:
        man.stunned = False
    yield from turns.land(table, [*table.hits, *table.blows])
    yield from _finish_deeds(table)
    for man in everyone:
        if not man.able and man.gun:
            table.dropped.append(man.gun)
            man.gun = None
    yield from turns.break_squads(table)
    yield from turns.wiped_out(table)
    if table.result:
        return
    if table.round >= table.turn_limit:
        red_ahead = turns.fallen(table, Side.BLUE) > turns.fallen(table, Side.RED)
        yield turns.win(table, Side.RED if red_ahead else Side.BLUE, turns.Ending.AHEAD_AT_LIMIT)
        return
    table.round += 1
    table.doing, table.moved, table.hits, table.blows, table.finished = {}, [], [], [], []
    table.hand_to_hand_begun = False
    yield events.TurnBegan(turn=table.round, of=table.turn_limit)
