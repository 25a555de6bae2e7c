"""TOML as people type it, and what to tell them when it is not."""

import re
import tomllib
from typing import Any

from rules.files.problems import Path
from rules.text.english import quoted, shortened

_BARE_WORD = re.compile(
    r"""'''.*?''' | \"\"\".*?\"\"\" | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+
      | (?P<equals>=[ \t]*+) (?:(?P<yes>true|on|yes)|false|off|no) (?=[ \t]*+(?:[,}\#]|\n))""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
"""Strings and comments are matched only to be stepped over."""

_HINTS = (
    ("[“”‘’]", 'Use straight quotes: "like this".'),
    (r"^\s*\[\[?\w+\]\]?\s*$", "A table comes once. Each of a list, such as [[units]], takes double brackets."),
    (r"^\s*\w+( \w+)+\s*=", "Write a key with _ for its spaces."),
    (r"^\s*[\w ]+:", "Write key = value."),
    (r"=\s*[^\W\d][^\"']*$", 'Put text in quotes: "like this".'),
)


def read_toml(text: str) -> dict[str, Any]:
    """Parses TOML in which a switch may also be a bare on, off, yes or no, in any case."""
    return tomllib.loads(_BARE_WORD.sub(_as_boolean, text))


def _as_boolean(found: re.Match[str]) -> str:
    if not found["equals"]:
        return found[0]
    return "= true" if found["yes"] else "= false"


def explained(error: ValueError, text: str) -> str:
    """Puts tomllib's error in a person's words. Before Python 3.14 only its text tells the line."""
    if not re.search(r"(?m)^[ \t]*+(?:[\w -]++=|\[)", text):
        return 'That is neither TOML, with lines such as name = "Mine", nor a CSV with a header that I know.'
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
    key = ""
    for part in path:
        start = found_at or 0
        if isinstance(part, str):
            key = re.escape(part).replace("_", "[_-]")
            pattern = rf"(?:^[ \t]*\[*|[{{,.][ \t]*)[\"']?{key}[\"']?[ \t]*[=\].]"
        elif re.match(rf"[ \t]*\[\[.*{key}", text[start:], re.IGNORECASE):
            pattern = rf"^[ \t]*\[\[.*{key}"  # a list of [[tables]]
        else:
            pattern = r"\{"  # a list of inline tables
        wanted = part if isinstance(part, int) else 0
        hits = list(re.compile(pattern, re.IGNORECASE | re.MULTILINE).finditer(text, start))
        if len(hits) <= wanted:
            break
        found_at = hits[wanted].start()
    return None if found_at is None else text.count("\n", 0, found_at) + 1
