"""Whoever makes a test, and whoever it is made against: what the books know of them, and their numbers."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.playsheet.phrases import key, number_in, whose
from rules.playsheet.sheet import FIRE, MELEE, Profile, Sheet
from rules.playsheet.state import Books, Figure, Unit
from rules.refusal import Refusal
from rules.text.english import listed, quoted

MOVE = "(move)"
"""In a figure's `done`. Its bracket keeps it apart from a test called move."""


@dataclass
class Party:
    books: Books
    unit: Unit
    figures: list[Figure]
    """In the order in which they would fall."""
    as_one: bool
    """They act together, under the first that is listed. Otherwise the next to fall stands for them."""
    stated: dict[str, int] = field(default_factory=dict)
    weapon: Profile | None = None
    """The one in use. With none, all that they carry count."""
    band: int = 0
    range: Decimal | None = None
    arms: dict[str, tuple[Profile | None, int]] = field(default_factory=dict)
    """For those who act as one, each figure's own weapon and band. `weapon` and `band` are the first one's."""
    is_paired: bool = False
    """The first listed makes an opposed roll, so the tests that it sets off are his alone."""
    left: int | None = None
    """The unit's figures when a casualty called for this test, which may be more than it has now."""

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.standing]

    @property
    def members(self) -> list[Figure]:
        if self.as_one:
            return (self.standing or self.figures)[::-1]
        return [next((figure for figure in self.figures if figure.standing), self.figures[0])]

    @property
    def name(self) -> str:
        return self.unit.called(self.members)

    def _profiles(self, figure: Figure) -> list[Profile]:
        sheet, (weapon, _) = self.books.sheet, self._arms_of(figure)
        return [*([weapon] if weapon else carried(sheet, self.unit, figure)), sheet.troops[key(figure.troop)]]

    def _arms_of(self, figure: Figure) -> tuple[Profile | None, int]:
        return self.arms.get(figure.id, (self.weapon, self.band)) if self.weapon else (None, self.band)

    @property
    def weapons_in_use(self) -> list[str]:
        weapons = [self.weapon, *(weapon for weapon, _ in self.arms.values())]
        return list(dict.fromkeys(weapon.name for weapon in weapons if weapon))

    def stat(self, name: str, figure: Figure | None = None) -> Any:
        """Gives a column of the weapon's line, or else of the troop type's, or None."""
        figure = figure or self.members[0]
        found = next((each.stats[name] for each in self._profiles(figure) if name in each.stats), None)
        return in_band(found, self._arms_of(figure)[1])

    def facts(self) -> dict[str, int]:
        books, sheet, members = self.books, self.books.sheet, self.members
        left, full = self.left or len(self.unit.standing), len(self.unit.figures)
        facts = {key("figures"): left, key("casualties"): full - left, key(books.side_name(self.unit.side)): 1}
        for share, words in ((2, "under half"), (4, "under quarter")):
            facts[key(words)] = facts[key(f"{words} strength")] = int(left * share < full)
        for words, deed in (("moved", MOVE), ("fired", FIRE), ("fought", MELEE)):
            facts[words] = int(any(deed in figure.done for figure in members))
        for figure in {figure.troop: figure for figure in members}.values():
            facts |= {key(name): 1 for each in self._profiles(figure) for name in (each.name, *each.traits)}
        for stat in sheet.stats:
            if (value := self.stat(stat, members[0])) is not None:
                facts[stat] = value if isinstance(value, int) else 1
        [(cover, _)] = Counter(figure.cover or sheet.rules.cover[0] for figure in members).most_common(1)
        for name, counter in sheet.rules.counters.items():
            facts[key(name)] = count = books.count(self.unit if counter.of == "unit" else members[0], name)
            if count < len(counter.states):
                facts[key(counter.states[count])] = 1
        if self.range is not None and self.band < len(sheet.rules.bands):
            band = sheet.rules.bands[self.band]
            facts[key(band)] = facts[key(f"{band} range")] = 1
        return facts | sheet.cover_facts(cover) | self.stated


def carried(sheet: Sheet, unit: Unit, figure: Figure) -> list[Profile]:
    names = [*filter(None, [unit.weapon]), *sheet.troops[key(figure.troop)].weapons]
    return [sheet.weapons[key(name)] for name in names]


def in_band(value: Any, band: int) -> Any:
    """Picks from a list that has a value for each range band."""
    return value[min(band, len(value) - 1)] if isinstance(value, list) else value


class Situation:
    """One party against another, from the first one's side. It looks up whatever a playsheet's words name."""

    def __init__(self, own: Party, target: Party | None) -> None:
        self.own, self.target, self.sheet = own, target, own.books.sheet
        self.own_facts, self.target_facts = own.facts(), target.facts() if target else {}

    def count(self, condition: str) -> int:
        return self.sheet.condition(condition).times(self.own_facts, self.target_facts)

    def choose(self, value: Any) -> Any:
        """Follows a choice down to a plain value. The first condition that holds is taken."""
        while isinstance(value := in_band(value, self.own.band), dict):
            chosen = next((condition for condition in value if self.count(condition)), None)
            if chosen is None:
                raise Refusal(f"The playsheet does not cover {self.own.name} here. It has: {listed(value, 'or')}.")
            value = value[chosen]
        return value

    def look_up(self, value: Any) -> Any:
        """Gives a value, or if it names a column or a count, that."""
        value = self.choose(value)
        of_target, name = whose(str(value))
        party, facts = (self.target, self.target_facts) if of_target else (self.own, self.own_facts)
        if not self.sheet.is_a_number(str(value)) or number_in(value) is not None:
            return value
        found = None if party is None else party.stat(key(name)) if key(name) in self.sheet.stats else facts[key(name)]
        if found is None:
            raise Refusal(f"The playsheet gives no {quoted(name)} for {party.name if party else 'a target'}.")
        return found

    def number(self, value: Any) -> int:
        number = number_in(found := self.look_up(value))
        if number is None:
            raise Refusal(f"The playsheet has {quoted(str(found))} where a number is needed.")
        return number
