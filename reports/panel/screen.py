"""One screen of a panel, which a game fills in as it would a form: a menu, a line, a button.

A screen is drawn from a seat's view and its picks alone, so it can tell no secret and roll no die.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from reports.card import Line, Style, split_lines
from reports.panel.picks import Picks, key_of
from reports.pictures.scene import LOOKS, Focus, Look, Overlays
from rules.grids.cells import Cell
from rules.orders import Order
from rules.own_map import measuring
from rules.protocol import Action, AnyRuleset, Decision, Sender
from rules.refusal import Refusal


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T")
F = TypeVar("F", bound=_HasId)


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    value: T
    about: str = ""
    """What it gives and risks."""


class Option(NamedTuple):
    """A choice in a menu, and the picks that it leads to."""

    label: str
    about: str
    picks: Picks
    chosen: bool = False


class Menu(NamedTuple):
    title: str
    options: list[Option]


class Ticks(NamedTuple):
    """A menu of figures, any number of whom may be ticked. Each is at its own place in the group's bits."""

    title: str
    figures: list[Choice[int]]


@dataclass(frozen=True)
class Tap:
    """A button. With orders it carries them out, and then shows `picks`."""

    label: str
    picks: Picks
    orders: tuple[Order, ...] = ()
    style: Style = "secondary"
    enabled: bool = True
    undoes: bool = False


@dataclass
class Screen:
    rules: AnyRuleset
    view: Any
    sender: Sender
    decision: Decision | None
    picks: Picks
    seat_id: str
    """The panel's own seat. `seat` is its side, which is all that the rules know of."""
    mates_figures: frozenset[str] = frozenset()
    """The ids of the side's figures that others command."""
    look: Look = LOOKS[0]
    """That of the side's tokens on an uploaded map."""
    lines: list[Line] = field(default_factory=list)
    menus: list[Menu | Ticks] = field(default_factory=list)
    buttons: list[Tap] = field(default_factory=list)
    focus: Focus | None = field(default_factory=Focus)
    """With None the page has no picture."""
    is_first_page: bool = True
    """It is the one with no way back, and so gets **Undo** and **End turn**."""

    @property
    def seat(self) -> str:
        return self.sender.seat

    def own(self, figures: Iterable[F]) -> list[F]:
        """Keeps of the side's figures those whom the seat commands."""
        return [figure for figure in figures if figure.id not in self.mates_figures]

    def read(self, order: Order) -> Action:
        """Reads an order as it will be read when it is given, so that a preview is of the very same action."""
        if self.view.own_map:
            return measuring.read(self.rules, self.view, self.sender, order).action
        return self.rules.understand(self.view, self.sender, order)

    def menu(
        self, pick: str, title: str, choices: Sequence[Choice[T]], default: T | None = None, clears: Iterable[str] = ()
    ) -> T | None:
        """Adds a menu that sets one of the picks and empties others, and gives the value that is chosen in it."""
        chosen = self.chosen(pick, choices, default)
        cleared = self.picks.but(**dict.fromkeys(clears, ""))
        options = []
        for choice in choices:
            is_chosen = choice is chosen
            label = f"{title}: {choice.label}" if is_chosen else choice.label
            options.append(Option(label, choice.about, cleared.but(**{pick: key_of(choice.value)}), is_chosen))
        self.menus.append(Menu(title, options))
        return chosen.value if chosen else None

    def chosen(self, pick: str, choices: Sequence[Choice[T]], default: T | None = None) -> Choice[T] | None:
        """Gives the choice that one of the picks stands for, or else the default's."""
        key = getattr(self.picks, pick)
        picked = next((choice for choice in choices if key and key_of(choice.value) == key), None)
        return picked or next((choice for choice in choices if default is not None and choice.value == default), None)

    def opens(self, label: str, page: str, *, enabled: bool = True, style: Style = "secondary") -> None:
        """Adds a button that leads to another page."""
        self.buttons.append(Tap(label, self.picks.but(page=page), style=style, enabled=enabled))

    def back(self, label: str = "Back") -> None:
        self.is_first_page = False
        self.buttons.append(Tap(label, self.picks.lasting))

    def confirm(self, order: Order | None, label: str = "Confirm") -> None:
        """Adds the button that gives an order. With none it stays in its place, greyed out."""
        orders = (order,) if order else ()
        self.buttons.append(Tap(label, self.picks.lasting.but(page=NEXT), orders, "success", enabled=bool(order)))

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Shows the reason if what is being previewed would be refused."""
        try:
            yield
        except Refusal as refusal:
            self.lines += split_lines(("⚠️ ", *refusal.spans))

    def show(self, overlays: Overlays, interest: Iterable[Cell]) -> None:
        """Says what the picture is to mark, and which cells it must hold."""
        self.focus = Focus(overlays=overlays, interest=tuple(interest))


HOME = ""
NEXT = "next"
"""The first page, just after an order: whoever has nothing left to do gives way to the next figure."""


class Guide(NamedTuple):
    """How one ruleset is played on the panel."""

    fill: Callable[[Screen, Any], None]
    """Fills in the page that the picks name, given the view. Any page that it does not know is its first."""
    warning: Callable[[Screen, Any], str | None] = lambda screen, view: None
    """Says what would be wasted by closing the decision now, if anything. The player is then asked once."""
    needs_panel: Callable[[Any, Order], bool] = lambda view, order: False
    """Says whether an answer that is pressed in the channel leaves something to choose."""
