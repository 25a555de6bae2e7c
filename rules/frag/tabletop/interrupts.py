"""Waiting for campers, whose sight lines only the table can show."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import camping, combat
from rules.frag.events import ChoosesAnew, HeldUp, Passed, Stopped
from rules.frag.state import Fighter
from rules.frag.tabletop.actions import Attack, Done, Interrupt
from rules.frag.tabletop.state import Camper, Interruption, State, Tabletop
from rules.refusal import NotYours, Refusal
from rules.text.english import counted


def to_ask(table: State, holds: tuple[str, ...]) -> list[Camper]:
    return [Camper(id=c.id) for c in camping.campers(table) if c.id not in (*holds, *table.holding)]


def hold_up(table: State, action: Attack | Done) -> Iterator[Event]:
    """Stops the mover's attack or turn end if another person's camper could shoot first."""
    if campers := to_ask(table, action.holds):
        table.interruption = Interruption(campers=campers, held_up=action)
        table.questions_asked += 1
        yield HeldUp(name=table.mover.name, about_to=action.kind)


def check_mover_may_go_on(table: Tabletop, holds: tuple[str, ...]) -> None:
    """Whoever plays the camper too declines for him simply by playing on."""
    if table.interruption and (others := [c.id for c in table.interruption.campers if c.id not in holds]):
        raise Refusal(f"{table.fighter(others[0]).name} must first say whether he shoots.")


def check_interrupt(table: Tabletop, camper: Fighter, action: Interrupt) -> combat.Option:
    mover, unspent = table.mover, table.mover.points
    if action.after is not None:
        if table.last_move is None:
            raise Refusal(f"{mover.name} has no move left to cut short. Leave out after:")
        if action.after > table.last_move:
            raise Refusal(
                f"{mover.name}'s last move was {counted(table.last_move, 'point')}, so after: is at most that."
            )
        mover.points += table.last_move - action.after
    reason = camping.why_not(table, camper, resuming=table.last_shot_of(camper.id) is not None)
    mover.points = unspent
    if reason:
        raise NotYours(f"{camper.name} cannot interrupt: {reason}.")
    return combat.options(camper, mover, action.range, action.aim)[0]


def declare(table: State, camper: Fighter, action: Interrupt) -> Iterator[Event]:
    """Queues a camper's shot behind those who go before him."""
    check_interrupt(table, camper, action)
    mover = table.mover
    if action.after is not None and table.last_move and action.after < table.last_move:
        mover.points += table.last_move - action.after
        yield Stopped(name=mover.name, after=action.after, left=mover.points)
    table.last_move = None
    order = [fighter.id for fighter in camping.in_precedence(table)]
    if table.interruption is None:
        ahead = [other for other in to_ask(table, action.holds) if order.index(other.id) < order.index(camper.id)]
        table.interruption = Interruption(campers=ahead)
    queue = table.interruption.campers
    if all(other.id != camper.id for other in queue):
        queue.append(Camper(id=camper.id))
        queue.sort(key=lambda other: (other.last_shot is None, order.index(other.id)))
    next(other for other in queue if other.id == camper.id).declared = action
    if queue[0].id != camper.id:
        yield HeldUp(name=camper.name, about_to="shoot", target=mover.name)
    table.questions_asked += 1


def decline(table: State, seat: str) -> Event:
    assert table.interruption
    camper = table.interruption.campers.pop(0)
    table.questions_asked += 1
    return Passed(name=table.fighter(seat).name, has_fired=camper.last_shot is not None)


def advance(table: State, dice: Dice) -> Iterator[Event]:
    """Fires the declared shots in order, until a camper must be asked or none is left."""
    interruption = table.interruption
    while interruption and interruption.campers:
        first = interruption.campers[0]
        camper = table.fighter(first.id)
        if camping.why_not(table, camper, resuming=first.last_shot is not None):
            interruption.campers.pop(0)
            table.questions_asked += 1
        elif shot := first.declared:
            first.declared, first.last_shot, interruption.shot_at = None, shot, True
            option = combat.options(camper, table.mover, shot.range, shot.aim)[0]
            yield from camping.shoot(table, camper, option, dice)
        else:
            return


def close(table: State) -> tuple[Attack | Done | None, list[Event]]:
    """Ends an interruption that has nobody left to ask. Gives what the mover may now go through with."""
    interruption = table.interruption
    if interruption is None or interruption.campers:
        return None, []
    table.interruption = None
    if not interruption.held_up or not table.mover.alive:
        return None, []
    if interruption.shot_at:
        return None, [ChoosesAnew(name=table.mover.name, about_to=interruption.held_up.kind)]
    return interruption.held_up, []


def drop_declared(table: State) -> None:
    """After a correction, a shot that was waiting may no longer be legal, so its camper is asked afresh."""
    for camper in table.interruption.campers if table.interruption else ():
        camper.declared = None
