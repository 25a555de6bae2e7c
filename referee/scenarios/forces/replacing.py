"""Putting a typed force on the roster: all of it in one entry, or none of it."""

import hashlib
from contextlib import suppress
from typing import NamedTuple

from referee.draft import Draft
from referee.game import seats
from referee.game.people import Person
from referee.game.record import Game, Stage
from referee.journal.entry import EntryKind
from referee.scenarios.forces import reading, spelling
from referee.scenarios.forces.reading import Line, Section
from referee.scenarios.forces.roster import Roster, Unit
from rules.events import Event, RosterChanged
from rules.orders import Order
from rules.protocol import AnyRuleset
from rules.refusal import Misread, Refusal
from rules.scenario import Scenario, Seat
from rules.text.english import quoted
from rules.text.likeness import identity
from rules.text.spans import Command, TextSpan

_MOST_FAULTS = 10


class Replaced(NamedTuple):
    scenario: Scenario
    events: list[Event]


def check_in_the_lobby(game: Game) -> None:
    if game.stage is not Stage.LOBBY:
        raise Refusal("A whole force can be typed in only before the game starts. ", Command("roster show"), " has it.")


def check_may_change(game: Game, person: Person, seat: Seat) -> None:
    if not game.is_referee(person) and seat.id not in game.sides_of(person):
        raise Refusal(f"Only the referee, or whoever plays {seat.name}, may change their forces.")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


async def replace(text: str, seat_id: str | None, shown: str, draft: Draft) -> None:
    """Replaces one seat's force, or with None everyone's. `shown` is the digest of that force as its box opened."""
    game, person = draft.game, draft.call.by
    check_in_the_lobby(game)
    roster, old = Roster.of(game.rules), game.scenario
    is_there = seat_id is None or any(seat.id == seat_id for seat in old.seats)
    if not is_there or digest_of(spelling.spell(roster, old, seat_id)) != shown:
        raise Refusal("The forces changed while that box was open. ", Command("roster force"), " opens it afresh.")
    new, events = await draft.work.quick(replaced, game.rules, old, text, seat_id)
    if new == old:
        return
    if not game.is_referee(person):
        _check_others_are_unchanged(game, person, roster, new)
    draft.record(EntryKind.ROSTER, *events)
    _seat_players(draft, new)


def _check_others_are_unchanged(game: Game, person: Person, roster: Roster, new: Scenario) -> None:
    after = {seat.name: units for seat, units in roster.by_seat(new).items()}
    for seat, units in roster.by_seat(game.scenario).items():
        if after.get(seat.name) != units:
            check_may_change(game, person, seat)
    others = [seat.name for seat in game.scenario.seats if seat.id not in game.sides_of(person)]
    if others != [name for name in after if name in others]:
        raise Refusal("Only the referee may change the order of other people's seats.")


def _seat_players(draft: Draft, new: Scenario) -> None:
    """Keeps each player in their seat, even a renamed one. Whoever adds a seat sits in it, unless they referee."""
    game, person, old = draft.game, draft.call.by, draft.game.scenario
    places = {seat.name: seat.id for seat in new.seats}
    if any(places.get(seat.name, seat.id) != seat.id for seat in old.seats):  # so a new name is no renaming
        game.seats = [seat for seat in game.seats if game.seat(seat.side).name in places]
    seats.follow_the_roster(game, new)
    if not game.is_referee(person):
        for seat in game.sides:
            if not seat.player and all(seat.name != earlier.name for earlier in old.seats):
                seats.sit(draft, seat, person)


def replaced(rules: AnyRuleset, old: Scenario, text: str, seat_id: str | None) -> Replaced:
    """Gives the scenario with a typed force in it, or refuses with every line that is at fault."""
    roster = Roster.of(rules)
    muster = _Muster(roster, old, next((seat for seat in old.seats if seat.id == seat_id), None))
    for section in reading.sections(text, old.seats if roster.side_option else ()):
        muster.add(section)
    return muster.finished()


class _Muster:
    """A roster that has been emptied of one seat's force, or of everyone's, and is being filled again."""

    def __init__(self, roster: Roster, old: Scenario, seat: Seat | None) -> None:
        self._roster, self._old, self._seat = roster, old, seat
        self._as_spelt: list[tuple[list[Order], Unit]] = []
        self._removals: dict[str, Event] = {}
        self._additions: list[Event] = []
        self._lines_by_name: dict[str, int] = {}
        self._faults: list[tuple[TextSpan, ...]] = []
        self._scenario = old
        for owner, units in roster.by_seat(old).items():
            if seat in (None, owner):
                for unit in units:
                    self._remove(unit, owner)
        self._others = list(roster.units(self._scenario))

    def _remove(self, unit: Unit, owner: Seat) -> None:
        line = spelling.line_for(self._roster, self._old, unit)
        with suppress(Misread):  # a name so odd that it does not read back must not stop its unit being replaced
            self._as_spelt.append((reading.orders_for(self._roster, line, owner.name), unit))
        self._scenario, event, _ = self._roster.rules.enlist(self._scenario, Order.of("remove", who=unit.name))
        self._removals[unit.name] = event

    def add(self, section: Section) -> None:
        heading, side = section.heading, self._seat.name if self._seat else None
        if heading:
            side = heading.text
            is_a_seat = any(seat.name == side for seat in self._old.seats)
            if not self._roster.side_option:
                self._fault(heading, Misread(f"{self._roster.rules.title} has no sides, so it takes no headings."))
            elif not section.lines and not is_a_seat:
                self._fault(heading, Misread("That reads as the name of a side, but it has no lines under it."))
        for line in section.lines:
            try:
                self._add_unit(line.number, reading.orders_for(self._roster, line.text, side))
            except Refusal as refusal:
                self._fault(line, refusal)

    def _fault(self, line: Line, refusal: Refusal) -> None:
        self._faults.append((f"\nLine {line.number}, {quoted(line.text)}: ", *refusal.spans))

    def _add_unit(self, number: int, orders: list[Order]) -> None:
        roster, name = self._roster, orders[0].options["name"]
        # The rules would take a second unit of one name for a change to the first.
        if (first := self._lines_by_name.setdefault(identity(name), number)) != number:
            raise Misread(f"Line {first} has that name already.")
        if any(identity(other.name) == identity(name) for other in self._others):
            raise Misread("Someone else's force has that name already.")
        # A line that was left alone keeps its unit whole, with whatever a line cannot say.
        if unit := next((unit for spelt, unit in self._as_spelt if spelt == orders), None):
            self._scenario = roster.with_units(self._scenario, [*roster.units(self._scenario), unit])
            return
        scenario = self._scenario
        for order in orders:
            scenario, event, seat_id = roster.rules.enlist(scenario, order)
            if self._seat and roster.side_option and seat_id != self._seat.id:
                raise Misread(f"This box is only for {self._seat.name}, and that is the other side's.")
            self._additions.append(event)
        self._scenario = scenario

    def finished(self) -> Replaced:
        if self._faults:
            more = len(self._faults) - _MOST_FAULTS
            spans = [span for fault in self._faults[:_MOST_FAULTS] for span in fault]
            raise Refusal("Nothing is changed.", *spans, f"\nAnd {more} more after those." if more > 0 else "")
        # One side's units go back where they were, so that the other's keep their numbers if they can.
        typed = self._roster.units(self._scenario)[len(self._others) :]
        before = [unit.name for unit in self._roster.units(self._old)]
        place = min(map(before.index, self._removals), default=len(before))
        scenario = self._roster.with_units(self._scenario, [*self._others[:place], *typed, *self._others[place:]])
        gone = [event for name, event in self._removals.items() if name not in scenario.roster_names]
        return Replaced(scenario, [*gone, *self._additions] or self._moves(before, scenario))

    def _moves(self, before: list[str], scenario: Scenario) -> list[Event]:
        """Tells of a change that is only to the order of the units."""
        return [
            RosterChanged(who=name, change=f"is now number {place + 1}", code="changed")
            for place, name in enumerate(scenario.roster_names)
            if before[place] != name
        ]
