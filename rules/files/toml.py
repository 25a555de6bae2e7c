"""TOML as people type it, and what to tell them when it is not."""

import re
import tomllib
from typing import Any

from rules.text.english import quoted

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
    """A switch may also be a bare on, off, yes or no, in any case."""
    return tomllib.loads(
        _BARE_WORD.sub(lambda found: f"= {'true' if found['yes'] else 'false'}" if found["equals"] else found[0], text)
    )


def explained(error: ValueError, text: str) -> str:
    if not re.search(r"(?m)^[ \t]*+(?:[\w -]++=|\[)", text):
        return 'That is neither TOML, with lines such as name = "Mine", nor a CSV with a header that I know.'
    if not (place := re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)):
        return "That TOML cannot be read to its end. Look for a quote or a bracket that is never closed."
    line = text.split("\n")[int(place[2]) - 1]
    fault = "That key is given twice." if "overwrite" in place[1] else f"{quoted(place[1], 80)[1:-1]}."
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line[:200])), fault)
    return f"Line {place[2]}, {quoted(line, 60)}: that is not TOML. {hint}"
