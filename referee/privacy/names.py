"""A person's names in a trail, and the figures that were named after them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count

from referee.events import Procedure
from referee.journal.entry import EntryKind, Json
from rules.events import Event
from rules.protocol import AnyRuleset
from rules.registry import LESSONS, RULESETS
from rules.scenario import read_toml
from rules.text.names import LONGEST_NAME, fold

REMOVED = "(removed)"
"""Its bracket keeps it from sharing a beginning with a name that an old order abbreviated."""

THINGS = frozenset({"card", "cards", "weapons", "buildings", "tables"})
"""Fields under which a `name` is no figure's."""


def people_in(bodies: Iterable[Json]) -> dict[str, set[str]]:
    """Gives the names under which some entries have each person. In a game's own events, an id and name is a unit."""
    found: dict[str, set[str]] = {}
    for body in bodies:
        procedure = [event for event in body["events"] if issubclass(Event.kinds.get(event["kind"], Event), Procedure)]
        for person in _ids_with_names([body["action"].get("by"), procedure]):
            found.setdefault(person["id"], set()).add(person["name"])
    return found


def _ids_with_names(stored: object) -> Iterator[Json]:
    if isinstance(stored, dict) and stored.keys() == {"id", "name"}:
        yield stored
    elif isinstance(stored, dict):
        yield from _ids_with_names(list(stored.values()))
    elif isinstance(stored, list):
        for part in stored:
            yield from _ids_with_names(part)


class Swap:
    """Replaces names where they stand as whole words, in any case. Of two that overlap, the longer counts."""

    def __init__(self, new_names: Mapping[str, str], keep: Iterable[str] = ()) -> None:
        self.new_names = dict(new_names)
        self._names = sorted({*new_names, *keep}, key=len, reverse=True) if new_names else []
        choices = "|".join(f"({re.escape(name)})" for name in self._names)
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._replacement, text) if self._names else text

    def _replacement(self, found: re.Match[str]) -> str:
        assert found.lastindex
        return self.new_names.get(self._names[found.lastindex - 1], found[0])


def is_telling(name: str) -> bool:
    """Says whether a name among other words is likely to mean its owner, as `Al` or `12` is not."""
    return len(name.encode()) >= 3 and not name.isdecimal()


def figure_names(stored: object) -> Iterator[str]:
    """Gives the names of the figures, units and sides in a stored scenario or record, and a scenario's title."""
    if isinstance(stored, list):
        for part in stored:
            yield from figure_names(part)
    elif isinstance(stored, dict) and stored.keys() != {"id", "name"}:
        if isinstance(stored.get("name"), str):
            yield stored["name"]
        yield from figure_names([part for field, part in stored.items() if field not in THINGS])


def figures_in(record: Json, state: Json, bodies: Collection[Json]) -> set[str]:
    """Gives every name that a game's figures have had."""
    figures = set(figure_names([record, state, *(body["action"].get("scenario") for body in bodies)]))
    from_roster: set[str] = set()
    for body in bodies:
        if body["kind"] == EntryKind.ROSTER:
            from_roster.update(event["who"] for event in body["events"] if event["kind"] == "roster_changed")
    # Some were removed before the start. But a roster's event may also name a man by his unit, as `Guards 3a`.
    for name in sorted(from_roster, key=len):
        if Swap(dict.fromkeys(figures, ""))(name) == name:
            figures.add(name)
    return figures


def built_in(record: Json) -> set[str]:
    """Gives the folded names that come with a game, and so are nobody's, such as `Red` or the ready-made `Ash`."""
    rules: AnyRuleset | None = RULESETS.get((record.get("game", ""), record.get("mode", "")))
    if rules is None:
        return set()
    names: set[str] = set()
    for scenario in rules.scenarios.values():
        names.update(figure_names(scenario.model_dump(mode="json")), (seat.name for seat in scenario.seats))
        if not record.get("campaign_channel"):  # a campaign names fighters after their players
            names.update(offer.order.get("name") or "" for offer in rules.recruits(scenario))
    if rules.game in LESSONS and not record.get("campaign_channel"):
        names.update(figure_names(read_toml(LESSONS[rules.game].scenario_file)))
    return set(map(fold, names))


def renaming(figures: Collection[str], names: Collection[str], words: Swap, nobodys: Collection[str]) -> Swap:
    """Gives a new name to each figure that has one of `names`, or one of `words` in its own."""
    theirs = {fold(name[:LONGEST_NAME]) for name in names}
    numbered = (REMOVED if number == 1 else f"(removed {number})" for number in count(1))
    taken = set(map(fold, figures))
    unused = (name for name in numbered if fold(name) not in taken)
    new_names: dict[str, str] = {}
    by_fold: dict[str, str] = {}
    for figure in sorted(figures):
        if fold(figure) not in nobodys and (fold(figure) in theirs or words(figure) != figure):
            new_names[figure] = by_fold.get(fold(figure)) or next(unused)
            by_fold[fold(figure)] = new_names[figure]
    return Swap(new_names, keep=figures)
