"""A photo's entry in words."""

from collections.abc import Iterator

from referee.events import PhotoKept
from reports.card import Line, Note, Strong, paragraphs
from reports.wording.dispatch import tell

_DIGEST_SHOWN = 32


@tell.register
def _photo_kept(event: PhotoKept) -> Iterator[Line]:
    yield from paragraphs(Strong("Photo"), " from ", event.by, ": " if event.text else "", text=event.text)
    if event.sha256:
        yield Note(f"The photo's SHA-256 begins {event.sha256[:_DIGEST_SHOWN]}")
