"""A referee's corrections to the books, and rulings on who lives."""

from rules.dice.throws import Dice
from rules.events import Corrected
from rules.playsheet.events import Change, Ruled
from rules.playsheet.parties import MOVE, Party
from rules.playsheet.phrases import key, plain
from rules.playsheet.resolving import Resolution, by_the_dice
from rules.playsheet.sheet import FIRE, MELEE
from rules.playsheet.state import Books, Figure, ids_of
from rules.playsheet.written import MOST_COUNT
from rules.protocol import Correct, Decree
from rules.refusal import Misread, Refusal
from rules.text.english import listed
from rules.text.names import match
from rules.text.numbers import whole, yes_or_no

FATES = ("killed", "restored")
FIELDS = ("counter", "cover", "moved", "fired", "fought", "turn limit")
_DEEDS = {"moved": MOVE, "fired": FIRE, "fought": MELEE}


def correct(books: Books, action: Correct) -> Corrected:
    if action.field == "turn limit":
        books.turns = whole(action.value, "The turn limit", books.round, 99)
        return Corrected(who="the game", field=action.field, value=action.value)
    figures = books.on_table(books.pick(action.who))
    if action.field == "counter":
        _set_counter(books, figures, action.value)
    for figure in figures:
        if action.field == "cover":
            figure.cover = books.sheet.cover_called(action.value)
        elif deed := _DEEDS.get(action.field):
            others = tuple(each for each in figure.done if each != deed)
            figure.done = (*others, deed) if yes_or_no(action.value) else others
    return Corrected(who=books.called(figures), ids=ids_of(figures), field=action.field, value=action.value)


def _set_counter(books: Books, figures: list[Figure], typed: str) -> None:
    """Reads `wounds 2` or `shaken`, and sets the counter with nothing following from it."""
    sheet = books.sheet
    words, _, number = plain(typed).rpartition(" ")
    if key(typed) in sheet.states:
        name, count, _ = sheet.states[key(typed)]
    elif words:
        name = sheet.counters.get(key(words)) or match(words, {each: each for each in sheet.rules.counters}, "counter")
        count = whole(number, name, 0, len(sheet.rules.counters[name].states or range(MOST_COUNT + 1)) - 1)
    else:
        raise Misread(
            f"Give a state, or a counter and its number. There are: {listed(sheet.rules.counters) or 'none'}."
        )
    for figure in figures:
        holder = books.unit(figure.id) if sheet.rules.counters[name].of == "unit" else figure
        holder.counters[name] = count


def decree(books: Books, action: Decree, dice: Dice) -> Ruled:
    """Kills figures, with the tests that follow, or brings the fallen back."""
    ids, resolution = books.pick(action.who), Resolution(books, by_the_dice(dice))
    if action.fate == "killed":
        for figure in books.on_table(ids):
            resolution.fell(figure, Party(books, books.unit(figure.id), [figure], as_one=False), None)
        resolution.finish()
        return Ruled(batches=resolution.batches, changes=tuple(resolution.changes))
    fallen = [figure for figure in map(books.figure, ids) if not figure.standing]
    if not fallen:
        raise Refusal("None of those has fallen.")
    for figure in fallen:
        figure.standing, figure.counters = True, {}
    return Ruled(batches=(), changes=(Change(kind="restored", ids=ids_of(fallen), name=books.called(fallen)),))
