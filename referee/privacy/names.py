"""A person's names in a trail, and the figures that were named after them."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count

from referee.events import Procedure
from referee.journal.entry import EntryKind, Json
from rules.events import Event
from rules.registry import LESSONS, RULESETS, TITLES, ruleset_preferring
from rules.scenario import read_toml
from rules.text.likeness import identity
from rules.text.names import LONGEST_NAME, fold, tidy

REMOVED = "(removed)"
"""Its bracket keeps it from sharing a beginning with a name that an old order abbreviated."""

THINGS = frozenset({"card", "cards", "weapons", "buildings", "tables"})
"""Fields under which a `name` is no figure's."""

_SEATING = ("seat_taken", "units_assigned")


def people_in(bodies: Iterable[Json]) -> dict[str, set[str]]:
    """Gives the names under which some entries have each person. In a game's own events, an id and name is a unit."""
    found: dict[str, set[str]] = {}
    for body in bodies:
        procedure = [event for event in body["events"] if issubclass(Event.kinds.get(event["kind"], Event), Procedure)]
        for person in objects_in([body["action"].get("by"), procedure]):
            if person.keys() == {"id", "name"}:
                found.setdefault(person["id"], set()).add(person["name"])
    return found


def mentions_of(user_id: str, secrets: Iterable[Json]) -> set[str]:
    """Gives the names that a person's mentions were turned into, from some entries' secret parts."""
    return {person["name"] for secret in secrets for person in secret.get("mentioned", ()) if person["id"] == user_id}


def object_in(text: str | bytes | None) -> Json:
    """Reads a JSON object, or gives an empty one for anything else."""
    with suppress(ValueError):
        if isinstance(found := json.loads(text or ""), dict):
            return found
    return {}


def objects_in(stored: object) -> Iterator[Json]:
    """Gives every object in some JSON, however deep."""
    if isinstance(stored, dict):
        yield stored
        yield from objects_in(list(stored.values()))
    elif isinstance(stored, list):
        for part in stored:
            yield from objects_in(part)


def placeholders(taken: Collection[str]) -> Iterator[str]:
    """Gives `(removed)`, `(removed 2)` and so on, but for those whose folded form is `taken`."""
    numbered = (REMOVED if number == 1 else f"(removed {number})" for number in count(1))
    return (name for name in numbered if fold(name) not in taken)


def is_placeholder(text: str) -> bool:
    return bool(re.fullmatch(r"\(removed( \d+)?\)", text))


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
        listed = stored["names"] if isinstance(stored.get("names"), list) else []
        yield from (name for name in (stored.get("name"), *listed) if name and isinstance(name, str))
        yield from figure_names([part for field, part in stored.items() if field not in THINGS])


def _names_in_orders(stored: object) -> Iterator[str]:
    """Gives the names that mid-game orders gave, or asked to give, both as typed and as the rules keep them."""
    for found in objects_in(stored):
        match found:
            case {"verb": _, "options": dict(options)}:
                typed = [options.get("name", ""), *re.split("[,;\n]", options.get("names", ""))]
                yield from (form for name in typed if fold(name) for form in (name.strip(), tidy(name)))


def figures_in(record: Json, state: Json, journal: Collection[tuple[Json, Json]]) -> set[str]:
    """Gives every name that a game's figures have had."""
    bodies = [body for body, _ in journal]
    figures = set(figure_names([record, state, *(body["action"].get("scenario") for body in bodies)]))
    figures.update(_names_in_orders([part for entry in journal for part in entry]))
    from_roster: set[str] = set()
    for body in bodies:
        from_roster.update(figure_names([event for event in body["events"] if event["kind"] in _SEATING]))
        if body["kind"] == EntryKind.ROSTER:
            from_roster.update(event["who"] for event in body["events"] if event["kind"] == "roster_changed")
    # Some were removed before the start. But a roster's event may also name a man by his unit, as `Guards 3a`,
    # or by his id alone.
    for name in sorted(from_roster, key=len):
        if Swap(dict.fromkeys(figures, ""))(name) == name and not re.fullmatch(r"\d+[a-z]{1,2}", name):
            figures.add(name)
    return figures


def forces_in(record: Json, bodies: Iterable[Json]) -> set[str]:
    """Gives every name that a campaign, its sides, forces and men, and its scenarios and their figures have had."""
    kinds = ("command_given", "force_named")
    events = [event for body in bodies for event in body["events"] if event["kind"] in kinds]
    plan = record.get("plan", {})
    scenarios = plan.get("scenarios", {})
    keys = [key for key in scenarios if is_telling(key)]  # a league's are numbers
    named = [{**plan, "areas": []}, *map(object_in, scenarios.values()), record.get("forces"), events]
    return {*figure_names(named), *keys}


def built_in(record: Json) -> set[str]:
    """Gives the folded names that come with a game, and so are nobody's, such as `Red` or the ready-made `Ash`."""
    game = record.get("plan", record).get("game")
    if game not in TITLES:
        return set()
    rules = RULESETS.get((game, record.get("mode", ""))) or ruleset_preferring(game, board=True)
    in_a_campaign = "plan" in record or record.get("campaign_channel")
    names: set[str] = set()
    for scenario in rules.scenarios.values():
        names.update(figure_names(scenario.model_dump(mode="json")), (seat.name for seat in scenario.seats))
        if not in_a_campaign:  # a campaign names fighters after their players
            names.update(offer.order.get("name") or "" for offer in rules.recruits(scenario))
    if rules.game in LESSONS and not in_a_campaign:
        names.update(figure_names(read_toml(LESSONS[rules.game].scenario_file)))
    return set(map(fold, names))


def renaming(figures: Collection[str], names: Collection[str], words: Swap, nobodys: Collection[str]) -> Swap:
    """Gives a new name to each figure that has one of `names`, or one of `words` in its own."""
    theirs = {identity(name[:LONGEST_NAME]) for name in names}
    unused = placeholders(taken=set(map(fold, figures)))
    new_names: dict[str, str] = {}
    by_identity: dict[str, str] = {}
    for figure in sorted(figures):
        if fold(figure) not in nobodys and (identity(figure) in theirs or words(tidy(figure)) != tidy(figure)):
            new_names[figure] = by_identity.get(identity(figure)) or next(unused)
            by_identity[identity(figure)] = new_names[figure]
    return Swap(new_names, keep=figures)
