"""TOML as people type it, and what to tell them when it is not."""

import re
import tomllib
from itertools import islice, zip_longest
from typing import Any

from rules.files.coercion import DEEPEST
from rules.files.problems import Path
from rules.text.english import quoted, shortened

_STRING_OR_COMMENT = "|".join(
    (
        r"'{3}(?:[^']|'(?!''))*+'{0,5}",
        r'"{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
        r"'[^'\n]*+'?",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"\#[^\n]*+",
    )
)
"""These end just where tomllib ends them, or something costly could hide from `_check_cost` in one."""
_BARE_WORD = re.compile(
    _STRING_OR_COMMENT + r"|(?P<equals>=[ \t]*+)(?:(?P<yes>true|on|yes)|false|off|no)(?=[ \t]*+[,}#\n])",
    re.IGNORECASE | re.DOTALL,
)
"""Strings and comments are matched only to be stepped over."""
_ANY_LINE = re.IGNORECASE | re.MULTILINE
_LONGEST_WORD = 200
_COSTLY = {
    rf"(?<![\w-])(?:[\w-]++[ \t]*+\.[ \t]*+){{{DEEPEST}}}": f"that key nests more than {DEEPEST} deep",
    rf"(?<!\w)\w{{{_LONGEST_WORD + 1}}}": f"that key or number is over {_LONGEST_WORD} characters long",
}

_HINTS = (
    ("[“”‘’]", 'Use straight quotes: "like this".'),
    (r"^\s*\[\[?\w+\]\]?\s*$", "A table comes once. Each of a list, such as [[units]], takes double brackets."),
    (r"^\s*\w+( \w+)+\s*=", "Write a key with _ for its spaces."),
    (r"^\s*[\w ]+:", "Write key = value."),
    (r"=\s*[^\W\d][^\"']*$", 'Put text in quotes: "like this".'),
)


class TooCostly(ValueError):
    """The text may be TOML, but reading it would take time or memory out of all proportion to its size."""


def read_toml(text: str) -> dict[str, Any]:
    """Parses TOML in which a switch may also be a bare on, off, yes or no, in any case."""
    _check_cost(text)
    return tomllib.loads(_BARE_WORD.sub(_as_boolean, text))


def _check_cost(text: str) -> None:
    """Raises `TooCostly` for a long dotted key or a huge number, each of which costs the square of its length."""
    # A string may be part of a key, so it counts as one word. Its line ends stay, to count lines by.
    bare = re.sub(_STRING_OR_COMMENT, lambda found: "x" + "\n" * found[0].count("\n"), text, flags=re.DOTALL)
    for pattern, fault in _COSTLY.items():
        if found := re.search(pattern, bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise TooCostly(f"Line {line}: {fault}, which no scenario needs.")


def _as_boolean(found: re.Match[str]) -> str:
    if not found["equals"]:
        return found[0]
    return "= true" if found["yes"] else "= false"


def looks_like(text: str) -> bool:
    """Says whether any line is written as TOML. Excel's `sep=;` above a CSV is not."""
    return bool(re.search(r"(?m)^[ \t]*+(?!sep=)(?:[\w -]++=|\[(?![ \t]*+(?:\{|$)))", text))


def explained(error: ValueError, text: str) -> str:
    """Puts tomllib's error in a person's words. Before Python 3.14 only its text tells the line."""
    if isinstance(error, TooCostly) and ("=" in text or "[" in text):
        return str(error)
    if not looks_like(text):
        return 'That is neither TOML, with lines such as name = "Mine", nor a sheet with a header over its columns.'
    place = re.fullmatch(r"(?P<fault>.*) \(at line (?P<line>\d+), column \d+\)", str(error), re.DOTALL)
    if place is None:
        return "That TOML cannot be read to its end. Look for a quote or a bracket that is never closed."
    line = text.split("\n")[int(place["line"]) - 1]
    fault = "That key is given twice." if "overwrite" in place["fault"] else f"{shortened(place['fault'], 80)}."
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:200])), fault)
    return f"Line {place['line']}, {quoted(line, 60)}: that is not TOML. {hint}"


def line_of(path: Path, text: str) -> int | None:
    """Finds the line of a place. tomllib keeps none, so each part of the path is looked for after the one before."""
    found_at: int | None = None
    end = len(text)
    key = ""
    for part, following in zip_longest(path, path[1:]):
        start = found_at or 0
        if isinstance(part, str):
            if len(part) > _LONGEST_WORD:
                break
            key = re.escape(part).replace("_", "[_-]")
            pattern = rf"(?:^[ \t]*+\[*+|[{{,.][ \t]*+)[\"']?{key}[\"']?[ \t]*[=\].]"
            header = rf"^[ \t]*\[\[[ \t]*{key}[ \t]*\]"
            if found_at is None and isinstance(following, int) and re.search(header, text, _ANY_LINE):
                pattern = header  # an earlier table may have a key of the same name
        elif re.match(rf"[ \t]*\[\[.*{key}", text[start:], re.IGNORECASE):
            pattern = rf"^[ \t]*\[\[.*{key}"  # a list of [[tables]]
        else:
            pattern = r"\{"  # a list of inline tables
        wanted = part if isinstance(part, int) else 0
        hits = list(islice(re.compile(pattern, _ANY_LINE).finditer(text, start, end), wanted + 2))
        if len(hits) <= wanted:
            break
        found_at = hits[wanted].start()
        if isinstance(part, int) and len(hits) > wanted + 1 and "[[" in hits[wanted][0]:
            end = hits[wanted + 1].start()  # a key that this table lacks must not be found in the next
    return None if found_at is None else text.count("\n", 0, found_at) + 1
