"""What happens on an uploaded map, in words."""

from collections.abc import Iterator

from reports.card import MY_TURN, Line, Small, Strong
from reports.wording.dispatch import tell
from rules.own_map.events import FiguresSetDown, MapLaid, RangeMeasured, TokensMoved
from rules.text.spans import Command


def _where(square: str, squares: tuple[str, ...]) -> str:
    return f"round {square}" if len(squares) > 1 else squares[0]


@tell.register
def _map_laid(event: MapLaid) -> Iterator[Line]:
    yield Strong(f"The map is {event.columns} by {event.rows} squares"), f", and a square is {event.square}."
    if event.kept_places:
        yield "Every figure keeps his square."
        return
    yield (
        "Once the game is under way, each side sets its figures down, in or out of turn: press ",
        MY_TURN,
        ", or use ",
        Command("move", "who: to:"),
        " with a square. That uses up no move.",
    )
    yield Small("I measure any range that you leave out. Cover and sight are yours to state.")


@tell.register
def _figures_set_down(event: FiguresSetDown) -> Iterator[Line]:
    at = "" if len(event.squares) > 1 else "at "
    yield Strong(f"{event.who} set down"), f" {at}{_where(event.at, event.squares)}."


@tell.register
def _tokens_moved(event: TokensMoved) -> Iterator[Line]:
    if len(event.squares) > 1:
        yield f"Now round {event.to}: {event.length} at most."
    else:
        yield f"Now at {event.squares[0]}: {event.length}."
    if event.too_far:
        yield (
            "⚠️ ",
            Strong("Too far"),
            f" for {event.who}, with a move of {event.allowance}. It stands unless taken back.",
        )


@tell.register
def _range_measured(event: RangeMeasured) -> Iterator[Line]:
    yield Small(f"Range measured on the map, {event.start} to {event.end}: {event.length}.")
