"""The sequence of play, and the ways to win."""

from collections.abc import Iterator
from fractions import Fraction

from rules.dice.throws import Dice
from rules.events import Event, GameWon, Result
from rules.orders import Order
from rules.playsheet.events import TurnBegan
from rules.playsheet.parties import Party
from rules.playsheet.phrases import key, plain
from rules.playsheet.resolving import Resolution, by_the_dice
from rules.playsheet.state import Books
from rules.playsheet.written import Side
from rules.protocol import Decision, Offer
from rules.refusal import Refusal

FEWER_LOSSES, DRAW = "fewer losses", "draw"


def phase_of(books: Books) -> str | None:
    rules = books.sheet.rules
    return rules.phases[books.phase] if rules.by_phase and rules.phases else None


def decision(books: Books) -> Decision:
    phase, phases = phase_of(books), books.sheet.rules.phases
    prompt = f"Phase: {phase}." if phase else f"In order: {', '.join(phases)}." if phases else "Give your orders."
    done = Offer("Done" if phase else "End turn", Order.of("done"))
    return Decision(books.side.value, f"t{books.round}.{books.phase}", prompt, done)


def began(books: Books) -> TurnBegan:
    side = books.side
    return TurnBegan(turn=books.round, of=books.turns, side=side, name=books.side_name(side), phase=phase_of(books))


def end_turn(books: Books, dice: Dice) -> Iterator[Event]:
    """Passes play on: to the other side, then to the next phase, then to the next turn."""
    phases = len(books.sheet.rules.phases) if phase_of(books) else 1
    ends_the_round = books.side is Side.SECOND and books.phase == phases - 1
    finishing = [books.side] if phase_of(books) is None else list(Side) if ends_the_round else []
    resolution = Resolution(books, by_the_dice(dice))
    for side in finishing:
        _let_time_pass(books, side, resolution)
    is_last = ends_the_round and books.round >= books.turns
    if not is_last:
        if books.side is Side.SECOND:
            books.phase = (books.phase + 1) % phases
            books.round += ends_the_round
        books.side = books.side.enemy
        for side in finishing if phase_of(books) else [books.side]:
            for figure in books.figures_of(side):
                figure.done = ()
    if not is_last or resolution.changes:
        yield began(books).but(changes=tuple(resolution.changes), batches=resolution.batches, is_too_late=is_last)
    yield from end_if_broken(books)
    if is_last and not books.result:
        yield _at_the_end(books)


def _let_time_pass(books: Books, side: Side, resolution: Resolution) -> None:
    for name, counter in books.sheet.rules.counters.items():
        for unit in books.units_of(side) if counter.each_turn else ():
            groups = [unit.standing[::-1]] if counter.of == "unit" else [[figure] for figure in unit.standing]
            for figures in groups:
                count = books.count(unit if counter.of == "unit" else figures[0], name) + counter.each_turn
                try:
                    resolution.set_counter(name, count, Party(books, unit, figures, counter.of == "unit"), None)
                except Refusal as refusal:
                    resolution.say(f"{name} is left to the referee. {refusal}")
    resolution.finish()


def share_left(books: Books, side: str) -> Fraction:
    return Fraction(books.left(side), len(books.figures_of(side)))


def end_if_broken(books: Books) -> Iterator[Event]:
    """Ends the game if a side has lost as many as the playsheet says that it can bear."""
    breaks_at = books.sheet.rules.win.breaks_at
    broken = [side for side in Side if 1 - share_left(books, side) >= Fraction(breaks_at, 100)]
    if books.result or not broken:
        return
    if len(broken) == len(Side):
        yield end_game(books, None, "both sides broke", "both_broke")
    else:
        yield end_game(books, broken[0].enemy, "the enemy broke" if breaks_at < 100 else "no enemy left", "broke")


def _at_the_end(books: Books) -> Event:
    rule = books.sheet.rules.win.at_the_end
    if holder := next((side for side in Side if key(books.side_name(side)) == key(rule)), None):
        return end_game(books, holder, "held out to the last turn", "held_out")
    first, second = (share_left(books, side) for side in Side)
    if plain(rule) == DRAW or first == second:
        return end_game(books, None, "the last turn is over", "time")
    return end_game(books, Side.FIRST if first > second else Side.SECOND, "lost a smaller share", "fewer_losses")


def end_game(books: Books, winner: Side | None, way: str, code: str) -> Event:
    winners = (winner.value,) if winner else ()
    books.result = Result(winners=winners, way=way, code=code)
    return GameWon(result=books.result, names=tuple(map(books.side_name, winners)))
