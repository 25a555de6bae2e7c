"""Bytes to text, however the file was saved."""

import codecs
import re
import unicodedata

from rules.refusal import Refusal

LARGEST_FILE = 256 * 1024
_MOST_ACCENTS = 30


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"That file is over {LARGEST_FILE // 1024} KB, which is the most that I read.")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes.count(0) > len(data) / 4:
            return encoding
    return "utf-8-sig"


def accents_piled_up(text: str) -> re.Match[str] | None:
    """Finds a pile of accents on one letter. Putting them in order would cost the square of their number."""
    accents = "".join(c for c in set(text) if unicodedata.combining(unicodedata.normalize("NFKD", c)[0]))
    return re.search(f"[{accents}]{{{_MOST_ACCENTS + 1}}}", text) if accents else None


def decode(data: bytes) -> str:
    """Gives a file's text, with plain line ends."""
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That is a workbook or a document. Save the sheet as CSV, or the scenario as plain text.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    text = text.rstrip("\x1a")  # how DOS ended a file
    if "\0" in text or "\ufffd" in text:
        raise Refusal("That is not text that I can read. Save it as UTF-8, as a .toml or .csv file.")
    text = text.replace("\ufeff", "")
    if pile := accents_piled_up(text):
        line = len(text[: pile.end()].splitlines())
        raise Refusal(f"Line {line}: one letter has over {_MOST_ACCENTS} accents. Take them off.")
    lines = unicodedata.normalize("NFC", text.replace("\xa0", " ")).splitlines()
    if not any(line.strip() for line in lines):
        raise Refusal("That file is empty.")
    # A file copied out of a chat message may still have its code fence.
    return "\n".join("" if line.startswith("```") else line.rstrip(" ") for line in lines) + "\n"
