"""What happens on an uploaded map."""

from decimal import Decimal

from rules.events import Event
from rules.facts import Wording


class MapLaid(Event, kind="map_laid"):
    columns: int
    rows: int
    square: Wording
    """What a square measures: `2 in`."""
    kept_places: bool = False
    """It took the place of a map with the same grid, so the figures stand where they stood."""


class FiguresSetDown(Event, kind="figures_set_down"):
    who: Wording
    ids: tuple[str, ...]
    at: str
    squares: tuple[str, ...]
    """Each figure's."""


class TokensMoved(Event, kind="tokens_moved"):
    ids: tuple[str, ...]
    to: str
    squares: tuple[str, ...]
    length: Wording
    """Of the longest way that any of them went."""
    too_far: tuple[str, ...] = ()
    who: Wording = ""
    """What to call those who went too far."""
    allowance: Wording = ""


class RangeMeasured(Event, kind="range_measured"):
    start: str
    end: str
    range: Decimal
    length: Wording
