"""Acts that may need the other players' consent: asking for it, and doing them once it is given."""

from collections.abc import Sequence

from referee.clocks import deadlines, pauses, pings
from referee.draft import Draft
from referee.events import (
    Conceded,
    ConsentAsked,
    ConsentGiven,
    DiceTyped,
    NotDone,
    PaceSet,
    RefereeActed,
    RefereeReplaced,
)
from referee.game import plots, reopening, restating, seats, undo
from referee.game.acts import (
    Act,
    Appointment,
    Concession,
    Correction,
    Handover,
    Joining,
    NewPace,
    Reopening,
    Restatement,
    Rewind,
    RuledOrder,
    TypeDice,
)
from referee.game.carrying_out import carry_out
from referee.game.people import Person
from referee.game.record import Game, Mark, Proposal
from referee.journal.entry import EntryKind
from rules.orders import Order
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.text.english import listed


def others(game: Game, person: Person) -> list[Person]:
    """Gives the members who play a seat, but for `person`. A computer agrees to anything."""
    found = {}
    for seat in game.seats:
        player = game.player_of(seat.id)
        if player and player.is_member and player.id != person.id:
            found[player.id] = player
    return list(found.values())


async def do_or_ask(draft: Draft, act: Act, needs: Sequence[Person]) -> None:
    """Does an act at once if it needs nobody's consent, and else asks for it."""
    game, by = draft.game, draft.call.by
    if not needs:
        await _do(draft, act, by)
        return
    if game.proposal and (game.proposal.by.id, game.proposal.act) == (by.id, act):
        raise Refusal(f"You have asked already. It is waiting for {listed(p.name for p in game.proposal.needs)}.")
    game.proposal = Proposal(n=draft.n, by=by, act=act, needs=list(needs))
    await pings.for_consent(draft, needs)
    takes_back = undo.taken_back(game, act.to) if isinstance(act, Rewind) else ()
    draft.record(EntryKind.CONSENT, ConsentAsked(by=by, act=act, needs=tuple(needs), takes_back=takes_back))


async def answer(n: int, agrees: bool, draft: Draft) -> None:
    """Takes the caller's answer to the request of entry `n`. Whoever asked can withdraw it by refusing."""
    game, person = draft.game, draft.call.by
    proposal = game.proposal
    if proposal is None or proposal.n != n:
        raise Refusal("That request has lapsed: it was answered, or play has moved on.")
    withdrawn = person.id == proposal.by.id and not agrees
    if not withdrawn and all(other.id != person.id for other in proposal.needs):
        raise Refusal(f"That is waiting for {listed(other.name for other in proposal.needs)}, not for you.")
    proposal.needs = [other for other in proposal.needs if other.id != person.id] if agrees else []
    draft.record(EntryKind.CONSENT, ConsentGiven(by=person, agrees=agrees, still_needs=tuple(proposal.needs)))
    if proposal.needs:
        return
    game.proposal = None
    if agrees:
        await _do_as_agreed(draft, proposal)


async def _do_as_agreed(draft: Draft, proposal: Proposal) -> None:
    """Does the act, or says only that it could not be done: the reason could tell whoever agreed last a secret."""
    told = len(draft.events)
    try:
        await _do(draft, proposal.act, proposal.by)
    except Refusal:
        del draft.events[told:]
        draft.record(EntryKind.CONSENT, NotDone(act=proposal.act))


async def _do(draft: Draft, act: Act, by: Person) -> None:
    game = draft.game
    match act:
        case Rewind():
            await undo.rewind(draft, act.to)
        case TypeDice():
            game.typed_dice = list(act.faces)
            draft.record(EntryKind.REFEREE, DiceTyped(by=by, faces=act.faces))
        case Correction():
            draft.record(EntryKind.REFEREE, RefereeActed(by=by))
            await carry_out(draft, [act.order], (REFEREE,))
        case NewPace():
            deadlines.set_pace(game, act.seconds, draft.now)
            draft.record(EntryKind.CLOCK, PaceSet(seconds=act.seconds))
        case Handover():
            draft.record(EntryKind.REFEREE, RefereeActed(by=by))
            seats.sit(draft, game.seat(act.seat), act.to)
            await pings.seated(draft, act.seat)
        case RuledOrder():
            draft.may_modify = True
            draft.record(EntryKind.REFEREE, RefereeActed(by=by))
            await carry_out(draft, [act.order], (*game.seats_of(by), REFEREE))
        case Restatement():
            await restating.restate(draft, act, by)
        case Joining():
            seats.check_can_share(game, act.side, act.figures)
            seats.seat_ally(draft, act.side, act.figures, by)
        case Concession():
            draft.record(EntryKind.ORDER, Conceded(name=act.name))
            await carry_out(draft, [Order.of("concede")], (act.seat,))
        case Reopening():
            await reopening.reopen(draft, by)
        case Appointment():
            if act.referee.id == by.id and not game.is_referee(by):
                game.interests.self_appointed.append(by.id)
            game.referee = act.referee
            game.typed_dice = []
            game.proposal = None
            draft.record(EntryKind.REFEREE, RefereeReplaced(by=by, referee=act.referee))


async def take_back(draft: Draft) -> None:
    """Takes back the caller's last action or change of plot, asking the others first if that could be unfair."""
    game, person = draft.running_game, draft.call.by
    if plot := plots.last_change(game, game.seats_of(person)):
        await plots.restore(draft, plot)
        return
    if finished := [seat_id for seat_id in game.seats_of(person) if game.finished_decision(seat_id)]:
        undo.unfinish(draft, finished[0])
        return
    mark = undo.last_mark_by(game, person.id)
    neutral = game.is_referee(person) and not game.plays(person)
    if not neutral:
        pauses.wake(draft)
    await do_or_ask(draft, Rewind(to=mark.n), [] if neutral else needed_to_undo(game, person, mark))


def needed_to_undo(game: Game, person: Person, mark: Mark) -> list[Person]:
    """Gives those who must agree: opponents, unless it concerns only a team, and allies who would lose an action."""
    if undo.is_free(game, mark):
        return []
    voids = [later for later in game.history.marks if later.n >= mark.n]
    acted = {seat_id for later in voids for seat_id in later.seats}
    own = game.sides_of(person)
    within_the_team = all(later.free for later in voids) and all(game.side_of(seat_id) in own for seat_id in acted)
    needed = []
    for other in others(game, person):
        is_ally = len(own) == 1 and game.sides_of(other) == own
        if not acted.isdisjoint(game.seats_of(other)) or not (is_ally or within_the_team):
            needed.append(other)
    return needed


async def correct_a_shot(n: int | None, stated: dict[str, str], draft: Draft) -> None:
    """Corrects what was stated for a shot. If that changes its result, the opponents must agree."""
    game, person = draft.running_game, draft.call.by
    if not stated:
        raise Refusal("Say what it should have been, with range:, cover: or own_cover:")
    pauses.wake(draft)
    act = Restatement(n=restating.mark_to_correct(game, n, person).n, stated=stated)
    changes_it = await restating.changes_the_result(draft, act)
    needs = [other for other in others(game, person) if game.sides_of(other) != game.sides_of(person)]
    await do_or_ask(draft, act, needs if changes_it and game.plays(person) else [])


async def take_back_the_end(draft: Draft) -> None:
    """Reopens an ended game. Its end let anyone read its secrets, so where it has any every player must agree."""
    game, person = draft.game, draft.call.by
    if not game.is_referee(person) and not draft.call.manages_server:
        raise Refusal(f"Only the referee, {game.referee.name}, or a member with Manage Server can take the end back.")
    await reopening.check(draft)
    has_an_interest = game.started and (game.rules.has_secrets or game.plays(person))
    await do_or_ask(draft, Reopening(), others(game, person) if has_an_interest else [])
