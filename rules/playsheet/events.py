"""What happens in a playsheet's game."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from rules.dice.rolls import Roll
from rules.events import Event
from rules.facts import Wording
from rules.model import Frozen
from rules.playsheet.phrases import key
from rules.playsheet.sheet import FIRE, MELEE


class Rolled(Frozen):
    figure: str
    at: str | None = None
    outcome: str
    rolls: tuple[Roll, ...] = ()
    """None if it was certain. An opposed roll has each side's in turn, and more if ties were rolled again."""
    total: int | None = None
    """What a table was read by."""


class Batch(Frozen):
    """Rolls that were all made on the same terms."""

    test: str
    name: Wording
    """Who rolled."""
    terms: Wording
    rolled: tuple[Rolled, ...]
    is_opposed: bool = False
    is_called: bool = False
    """A player asked for it. Otherwise a result set it off."""


class Change(Frozen):
    kind: Literal["casualty", "destroyed", "counter", "restored", "words"]
    ids: tuple[str, ...] = ()
    name: Wording = ""
    """Whom it happened to."""
    counter: str = ""
    count: int = 0
    text: Wording = ""
    """The counter as it now stands, or the words for the referee."""
    by: str | None = None
    """The enemy figure whose doing it was."""


class Tested(Event, kind="playsheet.tested"):
    test: str
    who: Wording
    target: Wording = ""
    range: Decimal | None = None
    batches: tuple[Batch, ...]
    changes: tuple[Change, ...]
    skipped: tuple[str, ...] = ()
    """Those who were named, and could not take part."""
    text: Wording = ""
    """Why the first of them could not."""
    out_of_turn: bool = False


class Ruled(Event, kind="playsheet.ruled"):
    batches: tuple[Batch, ...]
    changes: tuple[Change, ...]


class Moved(Event, kind="playsheet.moved"):
    who: Wording
    ids: tuple[str, ...]
    cover: str | None = None
    allowance: Wording = ""


class TurnBegan(Event, kind="playsheet.turn_began"):
    turn: int
    of: int
    side: str
    name: Wording
    phase: str | None = None
    changes: tuple[Change, ...] = ()
    """What time did to the counters as the last turn ended."""
    batches: tuple[Batch, ...] = ()
    is_too_late: bool = False
    """The turn that ended was the last, so there is nothing but those changes to tell."""


class Attack(NamedTuple):
    by: str
    at: str
    hit: bool
    downed: bool


def attacks_in(event: Event) -> Iterator[Attack]:
    """Gives an attack for each figure's roll. Each casualty is put down to one of them, or else stands alone."""
    if not isinstance(event, Tested) or key(event.test) not in (FIRE, MELEE):
        return
    fell = [(change.by, change.ids[0]) for change in event.changes if change.kind == "casualty" and change.by]
    for rolled in (rolled for batch in event.batches if batch.is_called for rolled in batch.rolled):
        if own := next((each for each in fell if each[0] == rolled.figure), None):
            fell.remove(own)
            yield Attack(*own, hit=True, downed=True)
        elif rolled.at:
            yield Attack(rolled.figure, rolled.at, hit=rolled.outcome in ("hit", "win"), downed=False)
    yield from (Attack(by, target, hit=True, downed=True) for by, target in fell)
