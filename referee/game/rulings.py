"""The rulings that are the same in every game: markers, and naming a winner."""

from collections.abc import Iterator

from rules.events import Event, GameWon, MarkerPlaced, MarkerRemoved, Result
from rules.orders import Order
from rules.protocol import Action, AnyRuleset, Position
from rules.refusal import Misread, Refusal
from rules.rulings import Marker, read_amount, read_kind
from rules.text.english import listed, quoted, shortened
from rules.text.names import fold, read_name
from rules.text.numbers import whole

VERBS = ("mark", "unmark", "winner")
MOST_MARKERS = 60
LONGEST_REASON = 120


class PutMarker(Action):
    marker: Marker


class TakeMarker(Action):
    who: tuple[str, ...]
    called: str
    label: str


class NameWinner(Action):
    result: Result
    names: tuple[str, ...]


def read(rules: AnyRuleset, view: Position, order: Order) -> Action:
    """Reads an order that has one of `VERBS`. A `winner` order has the seat's name as `who`, and none for a draw."""
    if order.verb == "winner":
        why = shortened(order.get("why") or "by the referee's ruling", LONGEST_REASON)
        winners = tuple(filter(None, [order.get("seat")]))
        return NameWinner(
            result=Result(winners=winners, way=why, code="ruled"), names=tuple(filter(None, [order.get("who")]))
        )
    find = rules.figures_ever_called if order.verb == "unmark" else rules.figures_called
    who, called = find(view, order.need("who", "1"))
    label = read_name(order.need("label", "barricade"))
    if order.verb == "unmark":
        return TakeMarker(who=who, called=called, label=label)
    amount, on, turns = order.get("modifier"), order.get("on"), order.get("turns")
    if bool(amount) != bool(on):
        raise Misread("A marker's modifier needs both modifier: and on:, such as modifier:-1 on:fired at.")
    marker = Marker(
        who=who,
        called=called,
        label=label,
        amount=read_amount(amount) if amount else 0,
        on=read_kind(on) if on else None,
        until=view.round + whole(turns, "turns", 1, 99) - 1 if turns else None,
    )
    return PutMarker(marker=marker)


def resolve(state: Position, action: PutMarker | TakeMarker | NameWinner) -> tuple[Position, list[Event]]:
    """Gives the state after a ruling, and its events."""
    if isinstance(action, NameWinner):
        return state.model_copy(update={"result": action.result}), [GameWon(result=action.result, names=action.names)]
    if isinstance(action, PutMarker):
        new = action.marker
        # The same label may bear on several kinds of roll, but never twice on one.
        alike = [marker for marker in state.markers if marker.on == new.on]
        markers = (
            *(marker for marker in state.markers if marker.on != new.on),
            *_without(alike, new.who, new.label),
            new,
        )
        if len(markers) > MOST_MARKERS:
            raise Refusal(f"A game has at most {MOST_MARKERS} markers. Take one off first.")
        return state.model_copy(update={"markers": markers}), [MarkerPlaced(marker=new)]
    markers = tuple(_without(list(state.markers), action.who, action.label))
    if markers == state.markers:
        theirs = dict.fromkeys(marker.label for marker in state.markers if set(marker.who) & set(action.who))
        raise Refusal(
            f"There is no marker {quoted(action.label)} on {action.called}. There: {listed(theirs) or 'none'}."
        )
    return state.model_copy(update={"markers": markers}), [MarkerRemoved(who=action.called, label=action.label)]


def _without(markers: list[Marker], who: tuple[str, ...], label: str) -> Iterator[Marker]:
    """Takes a label off some figures. Any others who share its marker keep it."""
    for marker in markers:
        rest = tuple(figure for figure in marker.who if figure not in who)
        if fold(marker.label) != fold(label) or rest == marker.who:
            yield marker
        elif rest:
            yield marker.but(who=rest, called=", ".join(rest))


def expire(state: Position) -> tuple[Position, list[Event]]:
    """Takes off the markers whose time is up."""
    over = [marker for marker in state.markers if marker.until is not None and marker.until < state.round]
    if not over:
        return state, []
    kept = tuple(marker for marker in state.markers if marker not in over)
    events: list[Event] = [MarkerRemoved(who=marker.called, label=marker.label, expired=True) for marker in over]
    return state.model_copy(update={"markers": kept}), events
