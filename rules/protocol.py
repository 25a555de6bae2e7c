"""What the referee needs of a game, in one mode."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules import rulings
from rules.dice.throws import Dice
from rules.events import Event, Result
from rules.model import Frozen, Versioned
from rules.orders import Order
from rules.own_map.layout import OwnMap
from rules.own_map.surveyor import Surveyor
from rules.refusal import Misread, Refusal
from rules.rulings import Marker, Ruling
from rules.scenario import Scenario, Seat, read_toml
from rules.text.names import UnitListing
from rules.text.spans import Text

REFEREE = "referee"
"""The seat that corrections come from. It has no figures, and sees no secrets."""

ALL_SEEING = "all-seeing"
"""A viewer for whom there is no fog."""


class Position(Versioned):
    """What a game's state and its views have in common."""

    round: int = 1
    result: Result | None = None
    markers: tuple[Marker, ...] = ()
    """A referee's, which everyone knows of. The referee keeps them, and a ruleset applies their modifiers."""
    own_map: OwnMap | None = None
    """The map that was uploaded for a tabletop game. The referee keeps it, and a ruleset passes it on to each view."""


class Action(Frozen):
    edit: ClassVar[bool] = False
    """True of a change to a plot or a standing order: nobody else may learn that it was made."""
    secret: ClassVar[bool] = False
    """True of play whose order stays secret until the game ends, in a game whose other orders do not."""


class Rolling(Action):
    """A shot, a blow or a test, which may carry a one-off modifier."""

    ruling: Ruling | None = None


class Concede(Action):
    pass


class Correct(Action):
    """A referee's correction. The ruleset judges the value, since it depends on the field."""

    who: str
    field: str
    value: str


class Decree(Action):
    """A referee's ruling that some figures are killed, wounded or restored, with all that follows from it."""

    who: str
    fate: str
    """One of the ruleset's `fates`."""


class Enlist(Action):
    """A referee's `/roster` order in mid-game, such as reinforcements."""

    order: Order


@dataclass(frozen=True)
class Offer:
    """An order that would be accepted now."""

    label: str
    order: Order
    menu: str = ""
    """Offers that share a menu are listed under its title. The rest are buttons."""
    asks: str | None = None
    """An option that the player must still fill in, which is always a number."""
    anytime: bool = False
    """It answers no decision, and giving it twice does no harm."""
    about: str = ""
    """A few plain words on a ready-made seat, for the lobby."""


@dataclass(frozen=True)
class Decision:
    """Something that the game waits for. Everyone may know all that is in it."""

    seat: str
    key: str
    """Stays the same while the decision is open, and is never used for another."""
    prompt: Text
    default: Offer
    """The safe way to close it, which `/done` takes."""
    answers: tuple[Offer, ...] = ()
    seconds: int | None = None
    """Its time limit, even in an untimed game."""
    lapse: Order | None = None
    """What is done when time runs out, if not the default."""
    is_question: bool = False
    """It comes up in the middle of a turn, which then goes on."""


@dataclass(frozen=True)
class Sender:
    """The seat that an order is read for, and all the seats in the same hands."""

    seat: str
    holds: tuple[str, ...]


class Enlisted(NamedTuple):
    scenario: Scenario
    event: Event
    seat: str
    """Whose forces changed."""


Sc = TypeVar("Sc", bound=Scenario)
St = TypeVar("St", bound=Position)
V = TypeVar("V", bound=Position)


class Ruleset(ABC, Generic[Sc, St, V]):
    game: ClassVar[str]
    mode: ClassVar[str]
    title: ClassVar[str]
    named_by_its_scenario: ClassVar[bool] = False
    """Whether each scenario is a game of its own, which players know by that name."""
    version: ClassVar[int] = 1
    """Goes up when the same orders and dice would give other facts. Old games then replay by `as_of`."""
    verbs: ClassVar[tuple[str, ...]]
    fields: ClassVar[tuple[str, ...]]
    """What `/referee set` may correct."""
    purposes: ClassVar[tuple[str, ...]]
    """What its open rolls are for, which are the labels that `/referee dice` takes."""
    fates: ClassVar[tuple[str, ...]] = ()
    """What a `Decree` may do to a figure."""
    late_roster_verbs: ClassVar[tuple[str, ...]] = ()
    """The `/roster` orders that `resolve` takes as an `Enlist`."""
    has_secrets: ClassVar[bool] = False
    """Whether orders stay secret until the game ends, and only their events are told."""
    clear_plot: ClassVar[Order | None] = None
    """In a game of secret plots, the order that empties one."""
    surveyor: ClassVar[Surveyor] = Surveyor()
    """How a tabletop game is measured on an uploaded map."""
    scenario_files: ClassVar[tuple[Path, ...]]
    """The first is the default."""
    scenario_type: type[Sc]
    state_type: type[St]

    @property
    def has_board(self) -> bool:
        """Says whether Umpire holds the map. It can then draw it, and a computer can play."""
        return self.mode == "board"

    @property
    def hides_figures(self) -> bool:
        """Says whether figures can be out of the enemy's sight, where a referee's `place` order can move them."""
        return "place" in self.verbs

    @property
    def referee_plays_empty_seats(self) -> bool:
        """Says whether a game can start with seats empty, as one person at a real table may move every figure."""
        return not self.has_board

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the cached scenarios behind when it goes to a worker."""
        return {name: value for name, value in vars(self).items() if name != "scenarios"}

    def as_of(self, version: int) -> "Ruleset[Sc, St, V] | None":
        """Gives these rules as an earlier version had them, to replay its entries by, or None if it cannot."""
        return self if version == self.version else None

    @cached_property
    def scenarios(self) -> Mapping[str, Sc]:
        return {path.stem: self.scenario_type.model_validate(read_toml(path)) for path in self.scenario_files}

    @abstractmethod
    def enlist(self, scenario: Sc, order: Order) -> Enlisted:
        """Carries out a `/roster` order before the game starts."""

    def own_rules(self, setting: Sc | St) -> Frozen | None:
        """Gives what its odds questions are read with, in a game whose rules come with its scenario."""
        return None

    def recruits(self, scenario: Sc) -> Sequence[Offer]:
        """Gives ready-made `/roster` orders that each add a seat."""
        return ()

    @abstractmethod
    def setup(self, scenario: Sc, dice: Dice) -> tuple[St, list[Event]]:
        """Gives the first state, and the events of setting up."""

    @abstractmethod
    def read(self, view: V, sender: Sender, order: Order) -> Action:
        """Turns names into ids and text into numbers. It judges nothing else."""

    def understand(self, view: V, sender: Sender, order: Order) -> Action:
        """Reads an order together with any one-off modifier, which `read` itself never sees."""
        ruling = rulings.stated_in(order)
        if ruling is None:
            return self.read(view, sender, order)
        bare = {name: value for name, value in order.options.items() if name not in rulings.OPTIONS}
        action = self.read(view, sender, order.but(options=bare))
        if not isinstance(action, Rolling):
            raise Misread("That order makes no roll that a modifier could change.")
        return action.but(ruling=ruling)

    def figures_called(self, view: V, typed: str) -> tuple[tuple[str, ...], str]:
        """Gives the ids of the figures that a referee means, for a marker, and what to call them."""
        raise Refusal(f"{self.title} has no figures to put a marker on.")

    def figures_ever_called(self, view: V, typed: str) -> tuple[tuple[str, ...], str]:
        """Gives what `figures_called` does, with any who have left the table: a marker must come off them too."""
        return self.figures_called(view, typed)

    def units(self, setting: Sc | St, side: str) -> Sequence[UnitListing]:
        """Gives a side's units, in a scenario or a state. With none there are no teams.

        An action's `who` must then hold figures' ids, each of which begins with its unit's.
        """
        return ()

    def figures_in_play(self, state: St, side: str) -> Collection[str]:
        """Gives the ids of a side's figures who may yet take an order. A team waits for nobody who has none."""
        return [figure for unit in self.units(state, side) for figure in unit.figures]

    def seats_in(self, state: St) -> Sequence[Seat]:
        """Gives the seats, in a game whose reinforcements bring new ones."""
        return ()

    def sparing(self, state: St, order: Order, figures: Collection[str]) -> Order:
        """Gives a team-mate's order in a form that leaves the others' figures as they are, where it would not."""
        return order

    def leaving_alone(self, view: V, figures: Collection[str]) -> V:
        """Gives a view in which a computer player will not try to order a team-mate's figures."""
        return view

    def apply(self, state: St, seat: str, action: Action, dice: Dice) -> tuple[St, list[Event]]:
        """Gives the state after `action` and its events, or refuses. `state` itself is never touched."""
        after = state.model_copy(deep=True)
        return after, list(self.resolve(after, seat, action, dice))

    @abstractmethod
    def resolve(self, state: St, seat: str, action: Action, dice: Dice) -> Iterator[Event]:
        """Carries out `action` in place. Any refusal comes before the first die."""

    @abstractmethod
    def pending(self, state: St) -> list[Decision]:
        """Gives the open decisions, innermost first. There are none once the game is over."""

    @abstractmethod
    def view(self, state: St, viewer: str | None) -> V:
        """Gives what a seat may know, or with None what an onlooker may."""

    def layout(self, view: V) -> object:
        """Gives a value that changes when the board does. It is asked only of a game that describes no scenes."""
        return None

    def reveals(self, before: St, after: St) -> bool:
        """Says whether whoever acted may have learned something hidden, dice aside. It must tell no secret itself."""
        return False

    def rewound(self, earlier: St, now: St) -> St:
        """Gives the state that an undo goes back to. Plots and standing orders are nobody else's to undo, and stay."""
        return earlier

    def plotted(self, view: V, seat: str) -> list[Order]:
        """Gives orders that would make the seat's plot what it is now, to fill in the box of `/orders`."""
        return []

    def verbs_behind(self, event: Event) -> tuple[str, ...]:
        """Gives the orders that an event shows to have been given, so that a log of secret orders can be searched."""
        return ()

    @abstractmethod
    def offers(self, view: V, seat: str) -> Iterable[Offer]:
        """Gives a fair sample of what `seat` may do now, beyond the answers to its decisions."""

    def offers_like(self, view: V, seat: str, draft: Order) -> Iterable[Offer]:
        """Gives the offers that could complete a half-written order, for autocomplete.

        A game whose offers are costly works out only those for that verb, and for `who` if it is filled in.
        """
        return (offer for offer in self.offers(view, seat) if offer.order.verb == draft.verb)

    @abstractmethod
    def names(self, view: V) -> Mapping[str, str]:
        """Gives the name of each id that the viewer knows of."""

    def words(self, view: V, seat: str, draft: Order, option: str) -> Iterable[str]:
        """Gives values for an option of a half-written order, beyond those in the offers."""
        return ()

    def chance(self, view: V, seat: str, action: Action) -> Fraction | None:
        """Gives the chance that an attack strikes home. Refuses one that would be refused."""
        return None


AnyRuleset = Ruleset[Any, Any, Any]
