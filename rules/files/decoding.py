"""Bytes to text, however the file was saved."""

import re
import unicodedata

from rules.refusal import Refusal

LARGEST_FILE = 256 * 1024
TOO_LARGE = f"over {LARGEST_FILE // 1024} KB, which is the most that I read"
MOST_ACCENTS = 30
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_CONTROLS = bytes([7, 8, *range(17, 32)])  # UTF-16 and UTF-32 need the others, for other scripts and emoji
_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
"""In a short file, one stray control, such as DOS's end of file, is enough for chardet to call it binary."""


def accents_piled_up(text: str) -> re.Match[str] | None:
    """Finds a pile of accents on one letter. Putting them in order would cost the square of their number."""
    accents = "".join(c for c in set(text) if unicodedata.combining(unicodedata.normalize("NFKD", c)[0]))
    return re.search(f"[{accents}]{{{MOST_ACCENTS + 1}}}", text) if accents else None


def normalised(text: str) -> str:
    """Gives text with plain spaces, and each accent joined to its letter."""
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def as_text(data: bytes) -> str:
    """Turns bytes into text, in the encoding that chardet finds. What is not text comes out as NUL or U+FFFD."""
    import chardet  # noqa: PLC0415  (it is slow to load, and most commands read no file)

    found = chardet.detect(data.translate(_AS_SPACES), include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace").removeprefix("\ufeff")


def decode(data: bytes) -> str:
    """Gives a file's text, with plain line ends."""
    text = as_text(data)
    if "\0" in text or "\ufffd" in text:
        raise Refusal("That is not text that I can read. Save it as .toml or .csv in UTF-8, or as .xlsx or .ods.")
    text = text.rstrip("\x1a").replace("\ufeff", "")  # \x1a is how DOS ended a file
    if pile := accents_piled_up(text):
        line = len(text[: pile.end()].splitlines())
        raise Refusal(f"Line {line}: one letter has over {MOST_ACCENTS} accents. Take them off.")
    lines = normalised(text).splitlines()
    if not any(line.strip() for line in lines):
        raise Refusal("That file is empty.")
    # A file copied out of a chat message may still have its code fence.
    return "\n".join("" if line.startswith("```") else line.rstrip(" ") for line in lines) + "\n"
