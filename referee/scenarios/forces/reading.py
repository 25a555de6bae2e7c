"""Reading a typed force: headings that name the sides, and under each a line for every unit.

Authorities:
Guards, soldiers, figures 10, rifle, snipers 2
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.scenarios.forces.roster import Roster
from rules.forms import Option
from rules.orders import Order
from rules.refusal import Misread
from rules.scenario import Seat
from rules.text.english import listed, quoted
from rules.text.names import fold, tidy

NAMES = "names"
WITH = "with"
"""The labels of the figures' names and of what a unit carries, which become `name` and `give` orders."""

_BULLET = re.compile(r"(?:[-–*•·]|\d{1,2}[.)])\s+")
_REMARK = re.compile(r"#(?!\s*\d)")
_NAME = re.compile(r"""“(.+?)”\s*(?:[,;:]|$)|"(.+?)"\s*(?:[,;:]|$)|([^,;:]*)[,;:]?""")
_LABEL_FIRST = re.compile(r"(?P<label>[^\W\d]+)\s*(?P<mark>[:=]?)\s*(?P<value>.*)")
_NUMBER_FIRST = re.compile(r"(?P<number>\d+)\s*[x×]?\s*(?P<label>[^\W\d]+)")
_PLAIN_MARKS = str.maketrans("\t，、；：０１２３４５６７８９", ",,,;:0123456789")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Section:
    heading: Line | None
    """The name of a side, without its colon. The lines before the first heading have none."""
    lines: list[Line] = field(default_factory=list)


def sections(text: str, seats: Sequence[Seat]) -> list[Section]:
    """Splits a text at its headings, each of which is a seat's name or ends in a colon."""
    known = {fold(name): seat.name for seat in seats for name in (seat.id, seat.name)}
    found = [Section(None)]
    for number, typed in enumerate(text.splitlines(), 1):
        line = tidy(typed.strip().translate(_PLAIN_MARKS))
        if side := known.get(fold(line.removesuffix(":"))):
            found.append(Section(Line(number, side)))
        elif _REMARK.match(line) or not line.strip(",; "):
            continue
        elif re.fullmatch(r"[^,;:]+:", line):
            found.append(Section(Line(number, line[:-1].strip())))
        else:
            found[-1].lines.append(Line(number, line))
    return [section for section in found if section.heading or section.lines]


def reads_as_a_name(name: str) -> bool:
    """Says whether a name can start a line without quotation marks."""
    return not (re.search(r'[,;:"“，、；：]', name) or _BULLET.match(name) or _REMARK.match(name))


def reads_without_a_label(roster: Roster, value: str) -> bool:
    """Says whether no word of an option's value could be taken for another option."""
    return not any(_same_word(word, option.name) for word in re.findall(r"\w+", value) for option in roster.options)


def orders_for(roster: Roster, line: str, side: str | None) -> list[Order]:
    """Reads a unit's line as the `/roster` order that adds it, and then any that arm it or name its figures."""
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    start = _NAME.match(line)
    assert start
    name = (start[1] or start[2] or start[3]).strip()
    rest = line[start.end() :].removesuffix(".")  # which a phone adds after two spaces
    parts = [part.strip() for part in re.split("[,;]", rest)]
    if not name or not any(parts):
        needed = [option.name for option in roster.options if option.required]
        raise Misread(f"Write its name and then its {listed(needed)}, with commas between them.")
    values = _Parts(roster).read(parts)
    items = values.pop(WITH, [])
    options = {option: ", ".join(texts).rstrip(", ") for option, texts in values.items()}
    names = options.pop(NAMES, None)
    if missing := [o.name for o in roster.options if o.required and o.kind is int and o.name not in options]:
        raise Misread(f"That needs {listed(missing)} too, such as: {missing[0]} 2")
    if roster.side_option and side:
        options.setdefault(roster.side_option, side)
    orders = [Order.of(roster.form.name, name=name, **options)]
    orders += [Order.of("give", who=name, item=item) for item in items if item]
    if names:
        orders.append(Order.of("name", who=name, names=names))
    return orders


class _Parts:
    """Finds which option each part of a line is for: by its label, by its value, or else by its place."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._numbers = [option for option in roster.options if option.kind is int]
        self._labels = {option.name: option for option in roster.options}
        for label in filter(None, (NAMES, WITH, roster.side_option)):
            self._labels[label] = Option(label, "")
        self._values: dict[str, list[str]] = {}
        self._open_list: str | None = None
        """The labelled option that unlabelled parts are now added to, as in `names: Fritz, Peter`."""

    def read(self, parts: list[str]) -> dict[str, list[str]]:
        for part in parts:
            if self._open_list == NAMES and ":" not in part and not re.search(r"\d", part):
                self._values[NAMES].append(part)  # a figure may well be called Speed, or have no name
            elif part and not self._read_labelled(part):
                self._read_unlabelled(part)
        return self._values

    @property
    def _in_a_list_of_words(self) -> bool:
        return self._open_list not in (None, NAMES, WITH)

    def _put(self, option: Option, value: str) -> None:
        if option.name in self._values:
            raise Misread(f"It gives {option.name} twice.")
        self._values[option.name] = [value]

    def _option_called(self, label: str) -> Option | None:
        return next((option for name, option in self._labels.items() if _same_word(label, name)), None)

    def _read_labelled(self, part: str) -> bool:
        """Reads `bombs 2`, `2 bombs` or `names: Fritz`, and says whether it was one of those."""
        if found := _NUMBER_FIRST.fullmatch(part):
            option, value = self._option_called(found["label"]), found["number"]
            # After `weapon:`, `2 sniper` is one more of the list, and only `2 snipers` is the option.
            if option not in self._numbers or (self._in_a_list_of_words and fold(found["label"]) != option.name):
                return False
        elif found := _LABEL_FIRST.fullmatch(part):
            option, value = self._option_called(found["label"]), found["value"]
            if option is None and (found["mark"] or value.isdecimal()) and not self._open_list:
                raise Misread(f"{quoted(found['label'])} is not one of {listed(self._labels, 'or')}.")
        else:
            return False
        if option is None:
            return False
        if not value and option.name != NAMES:  # the first figure may have no name
            raise Misread(f"{option.name} needs {'a number' if option.kind is int else 'something'} after it.")
        self._put(option, value)
        is_list = option.name in (NAMES, WITH) or [option] == self._roster.unlabelled[-1:]
        self._open_list = option.name if is_list else None
        return True

    def _read_unlabelled(self, part: str) -> None:
        words = self._roster.unlabelled
        counted = _NUMBER_FIRST.fullmatch(part)
        if self._open_list in (NAMES, WITH):
            self._values[self._open_list].append(part)
        elif part.isdecimal() and self._numbers:
            self._put(self._next_number(part), part)
        elif counted and (kind := next(_having(words[:-1], counted["label"]), None)):  # `8 partisans`
            self._put(self._next_number(part), counted["number"])
            self._put(*kind)
        elif kind := next(_having(words[:-1], part), None):
            self._put(*kind)
        elif words:
            # The last takes all that is left, since a list of weapons has commas of its own.
            is_for_the_last = part[0].isdecimal() or any(_having(words[-1:], part))
            waiting = [option for option in words[:-1] if option.name not in self._values and not is_for_the_last]
            self._values.setdefault([*waiting, words[-1]][0].name, []).append(part)
        else:
            raise Misread(f"{quoted(part)} is left over. A line can have {listed(self._labels)}.")

    def _next_number(self, part: str) -> Option:
        for option in self._numbers:
            if option.required and option.name not in self._values:
                return option
        raise Misread(f"Say what {quoted(part)} counts: {listed((option.name for option in self._numbers), 'or')}.")


def _having(options: Sequence[Option], word: str) -> Iterator[tuple[Option, str]]:
    """Gives the options that suggest a word as their value, each with its own spelling of it."""
    return ((option, value) for option in options for value in option.values if _same_word(word, value))


def _same_word(typed: str, word: str) -> bool:
    return fold(typed).removesuffix("s") == fold(word).removesuffix("s")
