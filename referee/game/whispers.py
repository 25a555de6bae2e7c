"""Words that only some may read for now: a referee's whispers, and sealed plots at a real table."""

from referee import queries
from referee.clocks import pings
from referee.draft import Draft
from referee.events import PlotHandedIn, PlotsRevealed, Revealed, SecretWords, Whispered
from referee.game import powers, seats
from referee.journal.entry import EntryKind
from rules.refusal import Refusal
from rules.text.names import tidy_lines
from rules.text.spans import Command


def _words(text: str) -> str:
    if words := tidy_lines(text):
        return words
    raise Refusal("There are no words in that.")


async def whisper(typed: str, text: str, draft: Draft) -> None:
    """Tells one side something. The channel learns that it was told, and the export what, once the game is over."""
    game, person = draft.running_game, draft.call.by
    powers.check_neutral(game, person, "whisper")
    side = game.seat(game.seat_called(typed).side)
    words = SecretWords(by=person, text=_words(text), audience=(side.id, person.audience))
    draft.record(EntryKind.REFEREE, Whispered(by=person, name=side.name), words)
    await pings.those_awake(draft, [s.player.id for s in game.team(side.id) if s.player and s.player.is_member])


async def hand_in_plot(text: str, typed_seat: str | None, draft: Draft) -> None:
    """Seals a seat's written plot, in place of any earlier one. The last to come in opens them all."""
    game, person = draft.running_game, draft.call.by
    if game.rules.has_board:
        raise Refusal("On the board, give your orders on your panel: ", Command("game turn"))
    unsealed = [seat_id for seat_id in game.seats_of(person) if seat_id not in game.sealed_plots]
    seat = game.seat(unsealed[0] if unsealed and not typed_seat else seats.own_seat(game, person, typed_seat))
    words = SecretWords(by=person, text=_words(text), audience=(seat.side,))
    game.sealed_plots[seat.id] = draft.n
    awaited = [other.name for other in game.seats if other.id not in game.sealed_plots and game.has_a_part(other.id)]
    draft.record(EntryKind.PLOT, PlotHandedIn(name=seat.name, names=tuple(awaited)), words)
    if awaited:
        return
    trail = await queries.trail(draft.db, draft.call.channel_id, game.id)
    plots = []
    for each in game.seats:
        if n := game.sealed_plots.get(each.id):
            told = [words] if n == draft.n else (await queries.entries(draft.db, trail, n, n))[0].events([each.side])
            plots += [Revealed(name=each.name, by=e.by, text=e.text) for e in told if isinstance(e, SecretWords)]
    game.sealed_plots = {}
    draft.events.append(PlotsRevealed(plots=tuple(plots)))
    await pings.those_awake(draft, [p.id for p in game.players if p.is_member and p.id != person.id])
