"""Lines from a pipe or a redirected file."""

import sys
from collections.abc import Iterator
from io import BufferedIOBase
from typing import cast

from rules.files.decoding import LARGEST_FILE, as_text


def piped_lines() -> Iterator[str]:
    """Gives each line of standard input once it has arrived, since a program may wait for its answer."""
    stdin = cast(BufferedIOBase, sys.stdin.buffer)
    arrived = bytearray()
    while chunk := stdin.read1(LARGEST_FILE):
        arrived += chunk
        if chunk.rstrip(b"\0").endswith(b"\n"):  # UTF-16 pads a line end
            yield from _lines_in(bytes(arrived))
            arrived.clear()
    yield from _lines_in(bytes(arrived))


def _lines_in(data: bytes) -> list[str]:
    # Files that were joined together each keep their byte-order mark.
    return [line.removeprefix("\ufeff").rstrip() for line in as_text(data).splitlines()]
