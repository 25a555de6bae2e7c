"""Missions, each with its panic check, and the end of the turn."""

from collections.abc import Iterator, Sequence

from rules.dice.rolls import Check
from rules.dice.throws import Dice
from rules.events import Event
from rules.protocol import REFEREE
from rules.refusal import Refusal, allowed
from rules.rulings import Ruling
from rules.sniper import events, firing, melee, missions, turns
from rules.sniper.defences import Defence, ground_in, parts_of
from rules.sniper.forces import Side
from rules.sniper.harm import Harm
from rules.sniper.men import Man
from rules.sniper.missions import Deed
from rules.sniper.modifiers import in_words
from rules.sniper.morale import to_keep_calm
from rules.sniper.tabletop import plotting
from rules.sniper.tabletop.actions import CheckPanic, Do, Fire, Melee, Mission, Move, Watch
from rules.sniper.tabletop.state import Doing, Tabletop
from rules.sniper.turns import Hit
from rules.text.names import runs


def call_panic_checks(table: Tabletop, seat: str, action: CheckPanic, dice: Dice) -> Event:
    """Rolls the panic checks that `/morale` asks for, ahead of the men's missions."""
    men = [man for man in table.men(action.who) if _is_due_a_check(table, seat, man, named_alone=len(action.who) == 1)]
    if table.sharing or not men:
        raise Refusal(
            f"Nobody in {runs(action.who)} has a panic check to make now. Each able man has one a turn, "
            "unless he keeps watching."
        )
    for man in men:
        rulings = table.rulings_on("morale", man, stated=action.ruling)
        if rulings and not _panic_check(table, man, action.ruling).chance:
            raise Refusal(f"With {in_words(rulings)}, no roll would keep {man.id} from panic.")
    return _check_panic(table, men, dice, action.ruling).but(called=True)


def _is_due_a_check(table: Tabletop, seat: str, man: Man, *, named_alone: bool) -> bool:
    """Says whether a man has a panic check to make.

    To keep watching needs no check, so a watcher has one only if he is named alone, for a new order. The referee may
    not know of the watch, and passing over the man would tell him.
    """
    known_to_watch = man.watching and not (seat == REFEREE and man.id in table.unannounced)
    if known_to_watch and not named_alone:
        return False
    has_done_nothing = table.turn_of(man) == Doing()
    return man.able and not man.stunned and has_done_nothing


def _panic_check(table: Tabletop, man: Man, stated: Ruling | None) -> Check:
    squad = table.squad(man.id)
    return to_keep_calm(squad.kind, squad.broken, table.tables, table.rulings_on("morale", man, stated=stated))


def _check_panic(table: Tabletop, men: Sequence[Man], dice: Dice, stated: Ruling | None = None) -> events.PanicChecked:
    rolls = []
    for man in men:
        roll = _panic_check(table, man, stated).roll(dice, table.side_of(man))
        rolls.append((man.id, roll))
        _turn_to_change(table, man).calm = roll.succeeded
        if not roll.succeeded:
            man.watching = False
    return events.PanicChecked(rolls=tuple(rolls))


def _turn_to_change(table: Tabletop, man: Man) -> Doing:
    """Gives a man's turn so far, and starts a record of it if he has none."""
    return table.doing.setdefault(man.id, Doing())


def carry_out(table: Tabletop, action: Mission, dice: Dice) -> Iterator[Event]:
    """Carries out a mission with each man who can take it and who does not panic."""
    plan = plotting.plan(table, action)
    if isinstance(action, Melee) and not table.hand_to_hand_begun:
        table.hand_to_hand_begun = True
        yield from _land_all_but_stuns(table)

    men = plan.men
    panic_checks = None
    if _needs_a_panic_check(action):
        for man in men:
            man.watching = False
        if unchecked := [man for man in men if table.turn_of(man).calm is None]:
            panic_checks = _check_panic(table, unchecked, dice)
        men = [man for man in men if table.turn_of(man).calm]

    if men:
        yield from _act(table, action, men, plan, dice)
    if panic_checks:
        # Rolled first, but told after the outcome. A watch's must pass for one that `/morale` called for.
        yield panic_checks.but(called=isinstance(action, Watch))
    if plan.left_out:
        owner = (table.squad(action.who[0]).side,)
        yield events.Skipped.of(plan.left_out).but(audience=owner if _may_show_a_watch(table, action, plan) else None)


def _may_show_a_watch(table: Tabletop, action: Mission, plan: plotting.Plan) -> bool:
    """Says whether the reasons for leaving men out of an order could tell who is watching, or who is not."""
    is_about_watching = isinstance(action, Watch) or (isinstance(action, Fire) and action.opportunity)
    return is_about_watching or any(man.who in table.unannounced for man in plan.left_out)


def _needs_a_panic_check(action: Mission) -> bool:
    match action:
        case Fire():
            return not action.opportunity
        case Do():
            return not action.deed.free
    return True


def _act(table: Tabletop, action: Mission, men: list[Man], plan: plotting.Plan, dice: Dice) -> Iterator[Event]:
    match action:
        case Fire():
            yield from _fire(table, action, _with_targets(men, plan), dice)
        case Melee():
            yield from _melee(table, action, _with_targets(men, plan), dice)
        case Move():
            yield _move(table, action, men)
        case Watch():
            yield _watch(table, men)
        case Do() if action.deed.free or action.deed is Deed.STAND:
            for man in men:
                yield _do_now(table, man, action.deed)
        case Do():
            yield _begin_deed(table, action, men)


def _with_targets(men: list[Man], plan: plotting.Plan) -> list[tuple[Man, Man]]:
    """Pairs each man with the target that the plan dealt him."""
    return [(man, target) for man, target in zip(plan.men, plan.targets, strict=True) if man in men]


def _fire(table: Tabletop, action: Fire, pairs: list[tuple[Man, Man]], dice: Dice) -> Iterator[Event]:
    any_hit = False
    for firer, target in pairs:
        _turn_to_change(table, firer).mission = "opportunity_fire" if action.opportunity else "fire"
        shot = plotting.shot_of(table, action, firer, target)
        rulings = table.rulings_on("fire", firer, target, action.ruling)
        fired = firing.fire(shot, table.tables, dice, table.side_of(firer), rulings)
        if firer.id in table.unannounced:
            table.unannounced.remove(firer.id)
        if fired.empties and firer.gun:
            firer.gun.empty()
            firer.watching = False
        if fired.harm is not Harm.NONE:
            table.hits.append(Hit(by=firer.id, target=target.id, harm=fired.harm))
            any_hit = True
        yield events.ShotFired(firer=firer.id, target=target.id, fired=fired, opportunity=action.opportunity)
    if any_hit:
        yield events.Deferred(what="hits")


def _melee(table: Tabletop, action: Melee, pairs: list[tuple[Man, Man]], dice: Dice) -> Iterator[Event]:
    for attacker, target in pairs:
        turn = _turn_to_change(table, attacker)
        turn.mission = "melee"
        turn.points += table.movement.hand_to_hand
        rulings = table.rulings_on("melee", attacker, stated=action.ruling)
        struck = melee.strike(attacker.blow, table.tables, dice, table.side_of(attacker), rulings)
        table.blows.append(Hit(by=attacker.id, target=target.id, harm=struck.harm))
        yield events.BlowStruck(attacker=attacker.id, target=target.id, struck=struck)
    yield events.Deferred(what="blows")


def _move(table: Tabletop, action: Move, men: list[Man]) -> Event:
    for man in men:
        _spend_on_moving(table, man, action.points or table.movement.cheapest_hex)
        if man.id in table.moved:
            table.moved.remove(man.id)
        table.moved.append(man.id)
        table.cover.pop(man.id, None)
        if action.cover and Defence.PRONE in parts_of(action.cover).postures:
            man.prone = True
        if ground := action.cover and ground_in(action.cover, table.tables.defence):  # only that outlasts the turn
            table.cover[man.id] = ground
    return events.Moved(who=runs(man.id for man in men), points=action.points, cover=action.cover)


def _spend_on_moving(table: Tabletop, man: Man, points: int) -> None:
    turn = _turn_to_change(table, man)
    turn.mission = "move"
    turn.points += points


def _watch(table: Tabletop, men: list[Man]) -> Event:
    for man in men:
        man.watching = True
        _turn_to_change(table, man).mission = "watch"
        if man.id not in table.unannounced:
            table.unannounced.append(man.id)
    return events.Watching(who=runs(man.id for man in men), audience=(table.side_of(men[0]),))


def _do_now(table: Tabletop, man: Man, deed: Deed) -> Event:
    """Carries out a deed that takes less than the whole turn."""
    if deed is Deed.DROP:
        weapon = man.weapon
        _drop(table, man)
        man.watching = False
        return events.DeedDone(who=man.id, deed=deed, detail=weapon)
    if deed is Deed.STAND:
        _spend_on_moving(table, man, table.movement.standing_up)
    return events.DeedDone(who=man.id, deed=deed, detail=missions.complete(man, deed))


def _drop(table: Tabletop, man: Man) -> None:
    if man.gun:
        table.dropped.append(man.gun)
        man.gun = None


def drop_as_he_falls(table: Tabletop, man: Man) -> None:
    """Leaves a fallen man's gun on the ground, and remembers that it was his."""
    if man.gun:
        table.fell_with[man.id] = man.gun.model_copy()
    _drop(table, man)


def _begin_deed(table: Tabletop, action: Do, men: list[Man]) -> Event:
    """Starts a deed that takes effect as the turn ends."""
    for man in men:
        turn = _turn_to_change(table, man)
        turn.mission = "deed"
        turn.deed = action.deed
        if action.deed is Deed.PICK_UP:
            turn.reaching_for = plotting.dropped_gun(table, action)
            table.dropped.remove(turn.reaching_for)
    return events.Ordered(who=runs(man.id for man in men), deed=action.deed)


def _land_all_but_stuns(table: Tabletop) -> Iterator[Event]:
    """Makes the hits from fire take effect. A stun waits for the turn's end, since it costs the next turn."""
    yield from turns.land(table, [hit for hit in table.hits if hit.harm is not Harm.STUNNED])
    table.hits = [hit for hit in table.hits if hit.harm is Harm.STUNNED]


def end_turn(table: Tabletop) -> Iterator[Event]:
    """Lands the turn's hits and blows and finishes its deeds, then ends the game or begins the next turn."""
    for man in table.everyone:
        man.stunned = False
    yield from turns.land(table, [*table.hits, *table.blows])
    yield from _finish_deeds(table)
    for man in table.everyone:
        if not man.able:
            drop_as_he_falls(table, man)
    yield from turns.break_squads(table.squads)
    yield from turns.end_if_wiped_out(table)
    if table.result:
        return
    if table.round >= table.turn_limit:
        red_is_ahead = turns.fallen(table, Side.BLUE) > turns.fallen(table, Side.RED)
        yield turns.win(table, Side.RED if red_is_ahead else Side.BLUE, turns.Ending.AHEAD_AT_LIMIT)
    else:
        yield _begin_next_turn(table)


def _finish_deeds(table: Tabletop) -> Iterator[Event]:
    for who, turn in table.doing.items():
        man = table.man(who)
        # A referee's correction may have made the deed pointless since it was ordered.
        if turn.deed and man.able and allowed(missions.check, man, turn.deed):
            if turn.deed is Deed.PICK_UP:
                man.gun = turn.reaching_for
                turn.reaching_for = None
                yield events.DeedDone(who=who, deed=turn.deed, detail=man.weapon)
            else:
                yield events.DeedDone(who=who, deed=turn.deed, detail=missions.complete(man, turn.deed))
        elif turn.reaching_for:
            table.dropped.append(turn.reaching_for)


def _begin_next_turn(table: Tabletop) -> Event:
    table.round += 1
    table.doing = {}
    table.moved = []
    table.hits = []
    table.blows = []
    table.finished = []
    table.hand_to_hand_begun = False
    table.unannounced = [who for who in table.unannounced if table.man(who).watching]
    return events.TurnBegan(turn=table.round, of=table.turn_limit)
