"""Moves on Sidney Street's board, in words."""

import re
from collections.abc import Iterator

from reports.card import Line, Small, Strong
from reports.sidney.wording import WAYS
from reports.wording.dispatch import brief, tell
from rules.figure_names import respelt, spelt
from rules.sidney.board.street import COMPASS_WORDS
from rules.sidney.events import March, Marched
from rules.text.english import listed, sentence
from rules.text.names import runs

_MARCHES = {
    March.DEPLOYED: "deployed",
    March.CAME_ON: "came on",
    March.MOVED: "moved",
    March.TURNED: "turned",
    March.RETIRED: "retired",
    March.ROUTED: "routed",
}
_BOARD_WAYS = WAYS | {"off": "to an exit", "enemy": "to the enemy", "cover": "into cover"}
_GOALS = {"up": "the stairs", "down": "the stairs", "outside": "the way out", "off": "an exit", "enemy": "the enemy"}
_SQUARE = re.compile(r"([A-Z]{1,2}[0-9]{1,3})(?:/([2-9]))?")


def storey(floor: int) -> str:
    """Names a floor above the ground."""
    return "upstairs" if floor == 2 else f"on floor {floor}"


def _square_in_words(name: str) -> str:
    """Spells `K7/2` as `K7 upstairs`, and leaves any other name alone."""
    square = _SQUARE.fullmatch(name)
    return f"{square[1]} {storey(int(square[2]))}" if square and square[2] else name


def _all_fell_short(event: Marched) -> bool:
    return event.short == runs(figure for figure, _ in event.ends)


def _to_the_goal(event: Marched) -> str:
    if not event.to:
        return ""
    goal = _square_in_words(event.to)
    if _all_fell_short(event):
        return f"towards {_GOALS.get(goal, goal)}"
    return _BOARD_WAYS.get(goal, f"to {goal}")


def _facings(event: Marched) -> dict[str, list[tuple[str, str]]]:
    """Gives each figure and his square, by the way that he faces."""
    by_facing: dict[str, list[tuple[str, str]]] = {}
    for figure, end in event.ends:
        square, facing = end.split()
        by_facing.setdefault(COMPASS_WORDS[facing], []).append((spelt([figure], event.named), _square_in_words(square)))
    return by_facing


def _headline(event: Marched, where: str) -> Strong:
    if event.how is March.TURNED and len(facings := _facings(event)) <= 2:
        where = f"to face {listed(facings)}"
    return Strong(f"{event.who} {_MARCHES[event.how]} {where}".rstrip())


@tell.register
def _told(event: Marched) -> Iterator[Line]:
    yield _headline(event, _to_the_goal(event))
    if event.short and not _all_fell_short(event):
        yield f"Fell short: {respelt(event.short, event.named)}."
    groups = (
        f"facing {facing}: {', '.join(f'{figure} at {square}' for figure, square in figures)}."
        for facing, figures in _facings(event).items()
    )
    yield Small(" ".join(map(sentence, groups)))


@brief.register
def _in_brief(event: Marched) -> Iterator[Line]:
    to_a_square = _SQUARE.fullmatch(event.to)
    headline = _headline(event, event.where if to_a_square else _to_the_goal(event))
    says_towards = _all_fell_short(event) and not to_a_square
    yield headline, f" ({respelt(event.short, event.named)} fell short)" if event.short and not says_towards else ""
