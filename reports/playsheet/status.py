"""A playsheet's forces and score in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reports.card import Code, Line, Small, Strong
from reports.playsheet.wording import losses_in
from rules.events import Event
from rules.playsheet import turns
from rules.playsheet.parties import MOVE
from rules.playsheet.phrases import key, plain
from rules.playsheet.sheet import FIRE, MELEE
from rules.playsheet.state import Books, Figure, Unit, ids_of
from rules.playsheet.terms import counter_in_words
from rules.playsheet.written import Playsheet, Rules, Side
from rules.text.english import counted
from rules.text.names import by_name

_DEEDS = {MOVE: "moved", FIRE: "fired", MELEE: "fought"}


def roster(playsheet: Playsheet, seat: str) -> Iterator[Line]:
    for number, unit in enumerate(playsheet.units, 1):
        if unit.side == seat:
            weapon = f", with {unit.weapon}" if unit.weapon else ""
            yield Code(str(number)), f" {unit.name}: {unit.figures}{weapon}"
            if any(unit.names):
                yield Small(", ".join(filter(None, unit.names)))


def situation(books: Books) -> Iterator[Line]:
    yield Strong(headline(books, None))


def counters_on(books: Books, holder: Figure | Unit) -> list[str]:
    """Gives the counters that are not as they started."""
    kind = "unit" if isinstance(holder, Unit) else "figure"
    changed = [(name, each) for name, each in books.sheet.rules.counters.items() if each.of == kind]
    counts = [(name, each, books.count(holder, name)) for name, each in changed]
    return [counter_in_words(name, each, count) for name, each, count in counts if count != each.start]


def about(books: Books, figure: Figure) -> str:
    cover = [f"in {figure.cover}"] if figure.cover not in (None, books.sheet.rules.cover[0]) else []
    deeds = [words for deed, words in _DEEDS.items() if deed in figure.done]
    return ", ".join([figure.troop, *counters_on(books, figure), *cover, *deeds])


def about_unit(books: Books, unit: Unit) -> str:
    return ", ".join([f"{len(unit.standing)} of {len(unit.figures)}", *counters_on(books, unit)])


def forces(books: Books, seat: str) -> Iterator[Line]:
    for unit in (unit for unit in books.units if unit.side == seat):
        yield Code(unit.id), f" {unit.name}: {about_unit(books, unit) if unit.standing else 'gone'}"
        for words, alike in groupby(unit.standing, lambda figure: about(books, figure)):
            yield Small(f"{by_name(ids_of(alike), own_names(books))}: {words}")


def own_names(books: Books) -> dict[str, str]:
    return {figure.id: figure.name for unit in books.units for figure in unit.figures if figure.name}


def ways_to_win(rules: Rules, limit: int | None) -> str:
    win = rules.win
    broken = "with no figure left" if win.breaks_at == 100 else f"that loses {win.breaks_at}% of its figures"
    at_the_end = {turns.FEWER_LOSSES: "the smaller share of losses wins", turns.DRAW: "it is a draw"}
    holder = next((side for side in rules.sides if key(side) == key(win.at_the_end)), None)
    end = (
        f"the game goes to {holder}"
        if holder
        else at_the_end.get(plain(win.at_the_end), at_the_end[turns.FEWER_LOSSES])
    )
    return (
        f"A side {broken} is beaten. After {f'turn {limit}' if limit else 'the last turn'}, {end}. {win.about}".strip()
    )


def how_to_win(playsheet: Playsheet) -> str:
    return ways_to_win(playsheet, playsheet.turns)


def headline(books: Books, seat: str | None) -> str:
    if books.result:
        return f"Ended in turn {books.round}"
    breaks_at = books.sheet.rules.win.breaks_at
    goal = "Leave no enemy standing" if breaks_at == 100 else f"A side breaks at {breaks_at}% lost"
    return " · ".join(filter(None, [f"Turn {books.round} of {books.turns}", turns.phase_of(books), goal]))


def score(books: Books, seat: str | None) -> str:
    sides = sorted(Side, key=lambda side: side != seat)
    names = ["You" if side == seat else books.side_name(side) for side in sides]
    return " · ".join(
        f"{name}: {books.left(s)} of {len(books.figures_of(s))}" for name, s in zip(names, sides, strict=True)
    )


def news(events: Sequence[Event], books: Books, seat: str) -> str:
    lost = [each for each in losses_in(events) if books.unit(each).side == seat]
    phase, losses = turns.phase_of(books), f"You lost {counted(len(lost), 'figure')}. " if lost else ""
    standing = f"You have {books.left(seat)} left against {books.left(Side(seat).enemy)}."
    return f"{f'{phase}. ' if phase else ''}{losses}{standing}"
