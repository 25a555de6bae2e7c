"""Acts that may need the other players' consent: asking for it, and doing them once it is given."""

from collections.abc import Sequence

from referee.clocks import deadlines, pauses, pings
from referee.draft import Draft
from referee.events import ConsentAsked, ConsentGiven, DiceTyped, NotDone, PaceSet, RefereeActed
from referee.game import orders as turns
from referee.game import seats, undo
from referee.game.acts import Act, Correction, Handover, NewPace, Rewind, TypeDice
from referee.game.people import Person
from referee.game.record import Game, Proposal
from rules.protocol import REFEREE
from rules.refusal import Refusal
from rules.text.english import listed


def others(game: Game, person: Person) -> list[Person]:
    """The people who hold a seat, but for `person`. A computer agrees to anything."""
    holders = (game.holder(chair.id) for chair in game.chairs)
    return list({p.id: p for p in holders if p and p.id != person.id and p.id.isdecimal()}.values())


async def do_or_ask(draft: Draft, act: Act, needs: Sequence[Person]) -> None:
    game, by = draft.game, draft.call.by
    if not needs:
        await _do(draft, act, by)
        return
    if game.proposal and (game.proposal.by.id, game.proposal.act) == (by.id, act):
        raise Refusal(f"You have asked already. It is waiting for {listed(p.name for p in game.proposal.needs)}.")
    game.proposal = Proposal(n=draft.head.entries + 1, by=by, act=act, needs=list(needs))
    await pings.for_consent(draft, needs)
    draft.record("consent", ConsentAsked(by=by, act=act, needs=tuple(needs)))


async def answer(n: int, agrees: bool, draft: Draft) -> None:
    game, person = draft.game, draft.call.by
    proposal = game.proposal
    if proposal is None or proposal.n != n:
        raise Refusal("That request has lapsed: it was answered, or play has moved on.")
    withdrawn = person.id == proposal.by.id and not agrees
    if not withdrawn and all(other.id != person.id for other in proposal.needs):
        raise Refusal(f"That is waiting for {listed(other.name for other in proposal.needs)}, not for you.")
    proposal.needs = [other for other in proposal.needs if other.id != person.id]
    draft.record("consent", ConsentGiven(by=person, agrees=agrees, still_needs=tuple(proposal.needs) * agrees))
    if not agrees or not proposal.needs:
        game.proposal = None
        if agrees:
            await _do_as_agreed(draft, proposal)


async def _do_as_agreed(draft: Draft, proposal: Proposal) -> None:
    """The reason for a refusal is not given: it could tell whoever agreed last a secret."""
    told = len(draft.events)
    try:
        await _do(draft, proposal.act, proposal.by)
    except Refusal:
        del draft.events[told:]
        draft.record("consent", NotDone(act=proposal.act))


async def _do(draft: Draft, act: Act, by: Person) -> None:
    game = draft.game
    match act:
        case Rewind():
            await undo.rewind(draft, act.to)
        case TypeDice():
            game.typed = list(act.faces)
            draft.record("referee", DiceTyped(by=by, faces=act.faces))
        case Correction():
            draft.record("referee", RefereeActed(by=by))
            turns.carry_out(draft, [act.order], (REFEREE,))
        case NewPace():
            game.pace, game.deadlines, game.nudges = act.seconds, [], [n for n in game.nudges if not n.reminder]
            deadlines.wind(game, draft.now)
            draft.record("clock", PaceSet(seconds=act.seconds))
        case Handover():
            draft.record("referee", RefereeActed(by=by))
            seats.sit(draft, game.chair(act.seat), act.to)
            await pings.seated(draft, act.seat)


async def take_back(draft: Draft) -> None:
    """`/game undo`."""
    game, person = draft.running_game, draft.call.by
    mark = undo.my_last(game, person.id)
    neutral = person.id == game.referee.id and not game.plays(person)
    if not neutral:
        pauses.wake(draft)
    await do_or_ask(draft, Rewind(to=mark.n), [] if neutral or undo.is_free(game, mark) else others(game, person))
