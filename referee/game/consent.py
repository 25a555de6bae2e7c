"""Acts that may need the other players' consent: asking for it, and doing them once it is given."""

from collections.abc import Sequence

from referee.clocks import deadlines, pauses, pings
from referee.draft import Draft
from referee.events import ConsentAsked, ConsentGiven, DiceTyped, NotDone, PaceSet, RefereeActed, RefereeReplaced
from referee.game import plots, seats, undo
from referee.game.acts import Act, Appointment, Correction, Handover, NewPace, Rewind, TypeDice
from referee.game.carrying_out import carry_out
from referee.game.people import Person
from referee.game.record import Game, Proposal
from referee.journal.entry import EntryKind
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
    mark = undo.last_mark_by(game, person.id)
    neutral = game.is_referee(person) and not game.plays(person)
    if not neutral:
        pauses.wake(draft)
    needs = [] if neutral or undo.is_free(game, mark) else others(game, person)
    await do_or_ask(draft, Rewind(to=mark.n), needs)
