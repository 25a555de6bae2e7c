"""A game as the referee keeps it: who sits where, around the ruleset's state."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, Self

from pydantic import Field, InstanceOf, PrivateAttr

from referee.clocks.record import Clock
from referee.game import upgrades
from referee.game.acts import Act
from referee.game.people import COMPUTERS, Person
from referee.game.steps import Step
from referee.journal.dice import TypedFace
from referee.journal.entry import EntryKind
from rules.events import Result
from rules.model import Frozen, Mutable, Versioned
from rules.orders import Order
from rules.protocol import ALL_SEEING, AnyRuleset, Decision, Offer, Position
from rules.registry import GAMES, LESSONS, RULESETS
from rules.scenario import Differences, Scenario
from rules.text.english import listed
from rules.text.names import UnitListing, by_unit, match, unit_of
from storage.trails import TrailRow


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"


class Seat(Mutable):
    """A place in a game, and who is in it. Each side has one with the side's own id, and its team-mates have more."""

    id: str
    name: str
    player: Person | None = None
    ally_of: str | None = None
    """The side, if this is not its first seat."""
    figures: list[str] = []
    """An ally's own. The side's first seat has all the others."""
    finished: dict[str, int | None] = {}
    """The keys of this round's decisions that it finished ahead of its team, with the seconds that it had left."""
    acted: int = 0
    """The last entry in which this seat acted. A button carries it, so that it works only once."""
    known_to: list[str] = []
    """The ids of all who have held it since the game began, and so know its secrets."""
    misses: int = 0
    """Deadlines missed in a row."""
    missed_in_all: int = 0
    offered: bool = False
    """To any substitute who wants it."""
    away_until: int = 0
    stand_in: bool = False
    """Whether the veteran plays its missed turns."""
    last_picks: str = ""
    """What its panel is to open with, such as the range that was last stated."""

    @property
    def side(self) -> str:
        return self.ally_of or self.id

    @property
    def computer(self) -> str | None:
        """Gives the level of the computer that plays it."""
        return self.player.id if self.player and self.player.id in COMPUTERS else None

    def is_taken_by(self, person: Person) -> bool:
        return self.player is not None and self.player.id == person.id


class Mark(Frozen):
    """An entry that could be taken back."""

    n: int
    round: int
    by: str
    seats: tuple[str, ...]
    free: bool = False
    """It threw no die, and brought nothing hidden to light."""
    time_left: dict[str, int] = {}
    """The seconds that were on its seats' clocks."""
    kind: EntryKind = EntryKind.ORDER
    verbs: tuple[str, ...] = ()
    ended_round: bool = False
    keys: tuple[str, ...] = ()
    """Of the decisions that its seats had open."""
    answers: bool = False
    """One of those was a question."""
    closer: str = ""
    """What its `done` is called on a button, such as `End turn`."""
    shown: dict[str, Any] | None = None
    """The stored public event of a lone `do`, whose order may be secret."""


class EarlierPlot(Frozen):
    """A seat's plot as it was before a change."""

    seat: str
    round: int
    lines: tuple[str, ...]
    changes: tuple[str, ...]
    """The orders that changed it."""


class History(Mutable):
    """What undo keeps."""

    marks: list[Mark] = []
    voided: list[int] = []
    """The entries that have been taken back."""
    plots: list[EarlierPlot] = []
    """This round's, oldest first. They are secret."""


class Interests(Mutable):
    """The ids of those who cannot be neutral, or cannot play."""

    took_part: list[str] = []
    """All who have played since the game began. Giving up a seat makes nobody neutral."""
    looked: list[str] = []
    """Referees who have seen secrets, and so can take no seat."""
    self_appointed: list[str] = []
    """Referees who took the job through Manage Server, and so may see no secrets."""


class Proposal(Mutable):
    """An act that is waiting for consent."""

    n: int
    """The entry that asked."""
    by: Person
    act: Act
    needs: list[Person]


class LiveCard(Frozen):
    """The card in the channel that the next entry may be added to."""

    since: int
    """Its first entry."""
    at: int
    """When it last grew."""


class Game(Versioned):
    upgrades = (upgrades.to_format_2,)
    model_config = {"hide_input_in_errors": True}

    # Settled as it opens.
    id: int = Field(default=0, exclude=True)
    game: str
    mode: str
    scenario_name: str
    differences: Differences = Differences()
    campaign_channel: int | None = None

    # Kept by `lobby` and `seats`.
    stage: Stage = Stage.LOBBY
    started: bool = False
    """A game can be over without having started."""
    referee: Person
    seats: list[Seat] = []
    interests: Interests = Field(default_factory=Interests)
    map_to_lay: Order | None = None
    """The order for a map that was uploaded in the lobby, which is given as the game starts."""

    clock: Clock = Field(default_factory=Clock)
    history: History = Field(default_factory=History)
    proposal: Proposal | None = None
    live_card: LiveCard | None = None
    sealed_plots: dict[str, int] = {}
    """By seat, the entry that holds its written plot, until all are in."""
    verdict: Result | None = None
    """Its campaign's, which stands in place of any result by the rules."""
    lesson: int | None = None
    """In a guided game, which idea is being taught. Past the last, the game is held until the learner plays on."""

    # Waiting for the next entry.
    typed_dice: list[TypedFace] = []
    edits: list[Step] = []
    """Changes to plots and standing orders, which the next entry takes into its secret part."""

    # Stored beside the record: the first until the game starts, and the second from then on.
    maybe_scenario: InstanceOf[Scenario] | None = Field(default=None, exclude=True, repr=False)
    maybe_state: InstanceOf[Position] | None = Field(default=None, exclude=True, repr=False)

    _pending: tuple[Position, list[Decision]] | None = PrivateAttr(default=None)

    @classmethod
    def load(cls, row: TrailRow) -> Self:
        assert row.record is not None and row.state is not None
        game = cls.model_validate_json(row.record)
        game.id = row.id
        if game.started:
            game.state = game.unpacked(row.state)
        else:
            game.scenario = game.rules.scenario_type.model_validate_json(zlib.decompress(row.state))
        return game

    def packed(self) -> bytes:
        """Gives the state, or in the lobby the scenario, as it is stored."""
        stored = self.state if self.started else self.scenario
        # A state is small, and setting up zlib's default tables would take longer than packing it.
        packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
        return packer.compress(stored.model_dump_json().encode()) + packer.flush()

    def unpacked(self, packed: bytes) -> Position:
        state: Position = self.rules.state_type.model_validate_json(zlib.decompress(packed))
        return state

    @property
    def scenario(self) -> Scenario:
        assert self.maybe_scenario is not None, "the game has started"
        return self.maybe_scenario

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        self.maybe_scenario = scenario

    @property
    def state(self) -> Position:
        assert self.maybe_state is not None, "the game has not started"
        return self.maybe_state

    @state.setter
    def state(self, state: Position) -> None:
        self.maybe_state = state

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.game, self.mode]

    @property
    def title(self) -> str:
        return self.scenario_name if self.rules.named_by_its_scenario else self.rules.title

    @property
    def result(self) -> Result | None:
        return self.verdict or (self.state.result if self.started else None)

    @property
    def setting(self) -> Scenario | Position:
        """Gives the state, or in the lobby the scenario."""
        return self.state if self.started else self.scenario

    @property
    def _sides_decisions(self) -> list[Decision]:
        if self.stage is not Stage.RUNNING:
            return []
        # A command asks several times, and a state is replaced rather than changed.
        known = self._pending
        if known is None or known[0] is not self.state:
            known = self._pending = self.state, self.rules.pending(self.state)
        return known[1]

    @property
    def pending(self) -> list[Decision]:
        """Gives the open decisions, innermost first. A team's is open for each seat that has yet to finish it."""
        if not any(seat.ally_of for seat in self.seats):
            return list(self._sides_decisions)
        return [replace(each, seat=seat.id) for each in self._sides_decisions for seat in self._to_decide(each)]

    def _to_decide(self, decision: Decision) -> list[Seat]:
        team = self.team(decision.seat)
        if about := decision.default.order.get("who"):
            concerned = [seat for seat in team if self.commands_any_of(seat.id, about)]
        else:
            concerned = [seat for seat in team if self.has_a_part(seat.id)]
        # Someone must close it, even if all who had not finished have since lost their figures.
        return [seat for seat in concerned if decision.key not in seat.finished] or (concerned or team)[:1]

    def finished_decision(self, seat_id: str) -> Decision | None:
        """Gives the side's open decision that this seat has finished, if the side is waiting only for others."""
        seat = self.seat(seat_id)
        finished = (d for d in self._sides_decisions if d.seat == seat.side and d.key in seat.finished)
        return None if self.decision_of(seat_id) else next(finished, None)

    def decision_of(self, seat_id: str) -> Decision | None:
        return next((decision for decision in self.pending if decision.seat == seat_id), None)

    @property
    def waiting_for(self) -> str:
        """Says whom the game is waiting for, to end a refusal with."""
        names = dict.fromkeys(self.seat(decision.seat).name for decision in self.pending)
        return f"The game is waiting for {listed(names)}."

    @property
    def tables_by_game(self) -> dict[str, Frozen]:
        """Gives the tables that it is played with, under its game's key, if the players brought any of their own."""
        if own_rules := self.rules.own_rules(self.setting):
            return {self.game: own_rules}
        key = GAMES[self.game].files.tables_key if self.game in GAMES else None
        if key is None or not self.differences.tables:
            return {}
        return {self.game: getattr(self.state if self.started else self.scenario, key)}

    @property
    def recruits(self) -> Sequence[Offer]:
        """Gives the ready-made seats that can still be added."""
        return self.rules.recruits(self.scenario) if self.stage is Stage.LOBBY else ()

    @property
    def starts_itself(self) -> bool:
        """Says whether it is a lesson or a campaign's battle, whose lobby nobody has to act in."""
        return self.lesson is not None or self.campaign_channel is not None

    def view(self, viewer: str | None) -> Any:
        """Gives what a seat may know, or with None an onlooker, who is shown everything once the game is over."""
        if viewer is None and self.stage is Stage.OVER:
            viewer = ALL_SEEING
        return self.rules.view(self.state, viewer and self.side_of(viewer))

    @property
    def lesson_is_over(self) -> bool:
        return self.lesson is not None and self.lesson >= len(LESSONS[self.game].ideas)

    @property
    def revealed_seats(self) -> list[str]:
        """Gives the seats whose secrets everyone may know: none until the game is over, and then all."""
        return self.side_ids if self.stage is Stage.OVER else []

    def seat(self, seat_id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def side_of(self, seat_id: str) -> str:
        """Gives the id that the rules know a seat by. What is no seat, such as the referee, is its own side."""
        return next((seat.side for seat in self.seats if seat.id == seat_id), seat_id)

    @property
    def sides(self) -> list[Seat]:
        """Gives each side's first seat."""
        return [seat for seat in self.seats if not seat.ally_of]

    @property
    def side_ids(self) -> list[str]:
        return [seat.id for seat in self.sides]

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def mates_of(self, seat_id: str) -> list[Seat]:
        return [seat for seat in self.team(self.side_of(seat_id)) if seat.id != seat_id]

    def units_on(self, side: str) -> Sequence[UnitListing]:
        return self.rules.units(self.setting, side)

    def figures_of(self, seat_id: str) -> list[str]:
        """Gives the ids of the figures that a seat commands."""
        seat = self.seat(seat_id)
        figures = [figure for unit in self.units_on(seat.side) for figure in unit.figures]
        if seat.ally_of:
            return [figure for figure in figures if figure in seat.figures]
        allies = {figure for mate in self.mates_of(seat_id) for figure in mate.figures}
        return [figure for figure in figures if figure not in allies]

    def mates_figures(self, seat_id: str) -> frozenset[str]:
        return frozenset(figure for mate in self.mates_of(seat_id) for figure in self.figures_of(mate.id))

    def command_of(self, seat_id: str) -> str:
        """Names what a seat commands: `Constables and Guards 4a-c`."""
        return listed(by_unit(self.figures_of(seat_id), self.units_on(self.side_of(seat_id)))) or "nobody"

    def commands_any_of(self, seat_id: str, unit_or_figure: str) -> bool:
        return any(unit_or_figure in (figure, unit_of(figure)) for figure in self.figures_of(seat_id))

    def has_a_part(self, seat_id: str) -> bool:
        """Says whether a seat is alone on its side, or has a figure still in play."""
        if not self.mates_of(seat_id):
            return True
        in_play = self.rules.figures_in_play(self.state, self.side_of(seat_id))
        return not set(self.figures_of(seat_id)).isdisjoint(in_play)

    def sides_of(self, person: Person | None) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self.side_of, self.seats_of(person))))

    def opponents_of(self, person: Person) -> list[Person]:
        """Gives the members who play for any side that a person does not, or against them on one that they do."""
        own = self.sides_of(person)
        against = [seat.player for seat in self.seats if seat.player and (seat.side not in own or len(own) > 1)]
        return list({other.id: other for other in against if other.is_member and other.id != person.id}.values())

    def seat_called(self, typed: str) -> Seat:
        return match(typed, [(name, seat) for seat in self.seats for name in (seat.name, seat.id)], "seat")

    def player_of(self, seat_id: str) -> Person | None:
        """Gives whoever plays a seat, who for an empty one may be the referee."""
        if player := self.seat(seat_id).player:
            return player
        return self.referee if self.rules.referee_plays_empty_seats else None

    def seats_of(self, person: Person | None) -> tuple[str, ...]:
        """Gives the ids of the seats that a person plays."""
        if person is None:
            return ()
        plays_empty = self.is_referee(person) and self.rules.referee_plays_empty_seats
        return tuple(seat.id for seat in self.seats if seat.is_taken_by(person) or (plays_empty and not seat.player))

    @property
    def players(self) -> list[Person]:
        """Gives everyone who has taken a seat, once each."""
        return list({seat.player.id: seat.player for seat in self.seats if seat.player}.values())

    def is_referee(self, person: Person) -> bool:
        return person.id == self.referee.id

    def waits_for(self, person: Person) -> bool:
        return any(decision.seat in self.seats_of(person) for decision in self.pending)

    def plays(self, person: Person) -> bool:
        """Says whether a person holds a seat, or has since the game began."""
        held = person.id in self.interests.took_part or any(person.id in seat.known_to for seat in self.seats)
        return held or bool(self.seats_of(person))

    @property
    def referees_opponents(self) -> list[Person]:
        """Gives the people whom the referee plays against. A neutral referee has none."""
        if not self.plays(self.referee):
            return []
        return self.opponents_of(self.referee)
