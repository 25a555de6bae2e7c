"""Waiting for campers, whose sight lines only the table can show."""

from collections.abc import Iterator

from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import camping, combat
from rules.frag.events import HeldUp, Passed, Stopped
from rules.frag.fighter import Fighter
from rules.frag.tabletop.actions import Attack, Done, Interrupt
from rules.frag.tabletop.state import Camper, Interruption, State, Tabletop
from rules.refusal import NotYours, Refusal, allowed
from rules.text.english import counted


def hold_up(table: State, action: Attack | Done) -> Iterator[Event]:
    """Stops the mover's attack or turn end if another person's camper could shoot first."""
    campers = _to_ask(table, action.holds)
    if campers:
        table.interruption = Interruption(campers=campers, held_up=action)
        table.questions_asked += 1
        yield HeldUp(name=table.mover.name, about_to=action.kind)


def check_mover_may_go_on(table: Tabletop, holds: tuple[str, ...]) -> None:
    """Refuses while another person's camper has yet to answer.

    Whoever plays the camper too declines for him simply by playing on.
    """
    if table.interruption is None:
        return
    for camper in table.interruption.campers:
        if camper.id not in holds:
            raise Refusal(f"{table.fighter(camper.id).name} must first say whether to shoot.")


def check_interrupt(table: Tabletop, camper: Fighter, action: Interrupt) -> combat.Option:
    """Refuses a camper's shot that the rules do not allow, or gives the best way to make it."""
    mover = table.mover
    # The camper is judged against the points that the mover had when he was seen.
    unwalked = _points_not_walked(table, action)
    mover.points += unwalked
    reason = camping.why_not(table, camper, resuming=table.last_shot_of(camper.id) is not None)
    mover.points -= unwalked
    if reason:
        raise NotYours(f"{camper.name} cannot interrupt: {reason}.")
    return _best_way(table, camper, action)


def _best_way(table: Tabletop, camper: Fighter, shot: Interrupt) -> combat.Option:
    return combat.options(table, camper, table.mover, shot.range, shot.aim, stated=shot.ruling)[0]


def declare(table: State, camper: Fighter, action: Interrupt) -> Iterator[Event]:
    """Queues a camper's shot behind those who go before him, and cuts the mover's move short if it says to."""
    check_interrupt(table, camper, action)
    mover = table.mover
    unwalked = _points_not_walked(table, action)
    if unwalked:
        assert action.after is not None
        mover.points += unwalked
        yield Stopped(name=mover.name, after=action.after, left=mover.points)
    table.last_move = None
    queue = _join_queue(table, camper, action)
    if queue[0].id != camper.id:
        yield HeldUp(name=camper.name, about_to="shoot", target=mover.name)
    table.questions_asked += 1


def decline(table: State, seat: str) -> Event:
    """Passes for the camper who is being asked."""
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
        if camping.obstacle(table, camper, resuming=first.last_shot is not None):
            interruption.campers.pop(0)
            table.questions_asked += 1
        elif shot := first.declared:
            first.declared = None
            if not allowed(_best_way, table, camper, shot):  # a marker came while it waited, so the camper is asked
                return
            first.last_shot = shot
            interruption.shot_at = True
            yield from camping.shoot(table, camper, _best_way(table, camper, shot), dice)
        else:
            return


def drop_declared(table: State) -> None:
    """Forgets the shots that are waiting, so that their campers are asked afresh.

    After a correction, they may no longer be legal.
    """
    if table.interruption:
        for camper in table.interruption.campers:
            camper.declared = None


def _to_ask(table: State, holds: tuple[str, ...]) -> list[Camper]:
    """Lists the campers who could shoot, apart from the sender's own and those who hold their fire."""
    never_asked = (*holds, *table.holding)
    return [Camper(id=camper.id) for camper in camping.campers(table) if camper.id not in never_asked]


def _points_not_walked(table: Tabletop, action: Interrupt) -> int:
    """Gives the part of the mover's last move that came after he was seen."""
    if action.after is None:
        return 0
    name = table.mover.name
    if table.last_move is None:
        raise Refusal(f"{name} has no move left to cut short. Leave out after:")
    if action.after > table.last_move:
        raise Refusal(f"{name}'s last move was {counted(table.last_move, 'point')}, so after: is at most that.")
    return table.last_move - action.after


def _join_queue(table: State, camper: Fighter, action: Interrupt) -> list[Camper]:
    """Puts a declared shot in the queue of campers, starting an interruption if need be. Gives the queue."""
    place = {fighter.id: index for index, fighter in enumerate(camping.in_precedence(table))}
    if table.interruption is None:
        ahead = [other for other in _to_ask(table, action.holds) if place[other.id] < place[camper.id]]
        table.interruption = Interruption(campers=ahead)
    queue = table.interruption.campers
    if queued := table.interruption.find(camper.id):
        queued.declared = action
    else:
        queue.append(Camper(id=camper.id, declared=action))
        # Whoever has begun to shoot finishes first.
        queue.sort(key=lambda other: (other.last_shot is None, place[other.id]))
    return queue
