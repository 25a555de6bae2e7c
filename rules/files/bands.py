"""Checking that a table's range bands follow on from each other."""

from collections.abc import Iterator
from typing import Any

from rules.files.coercion import conform, key_like
from rules.files.problems import Path, Problem


def check_bands(bands: Any, path: Path, *, may_share_ends: bool) -> Iterator[Problem]:
    """Finds gaps and overlaps. It takes out each band's `from`, which is only there to be checked."""
    if not (isinstance(bands, list) and all(isinstance(band, dict) for band in bands)):
        return
    starts = [band.pop(key_like("from", band), None) for band in bands]
    last: int | None = 0
    for index, (band, written_start) in enumerate(zip(bands, starts, strict=True)):
        here = (*path, index)
        unread: list[Problem] = []
        start = _number(written_start, (*here, "from"), unread)
        end = _number(band.get(key_like("to", band)), (*here, "to"), unread)
        if unread:  # so nothing can be said of the bands beyond it
            yield from unread
            return
        if fault := _fault(last, start, end, may_share_end=may_share_ends or index == 0):
            yield Problem(here, fault)
        if end is None or isinstance(end, int):
            last = end


def _number(written: Any, path: Path, problems: list[Problem]) -> Any:
    return None if written is None else conform(written, int, path, problems)


def _fault(last: int | None, start: object, end: object, *, may_share_end: bool) -> str | None:
    """Says what is wrong with a band, given where the one before it ended."""
    if last is None:
        return "the band before it has no end, so the two overlap."
    if isinstance(start, int):
        if start > last + 1:
            return f"it starts at {start}, which leaves a gap. Start it at {last + 1}."
        if start < last:
            return f"it starts at {start}, which overlaps the band before. Start it at {last + 1}."
        if start == last and not may_share_end:
            return f"range {start} is in two bands. Start this one at {last + 1}."
    if isinstance(end, int) and end <= last:
        return f"it ends at {end}, and the band before it at {last}. List bands from near to far."
    return None
