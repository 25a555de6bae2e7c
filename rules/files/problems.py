"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.refusal import Refusal
from rules.text.spans import InDiscord, TextSpan

Path = tuple[str | int, ...]
"""A place in a file's data, such as `("units", 0, "name")`."""

MOST_PROBLEMS = 30
"""Any beyond these are only counted, so no work should go into wording them."""


class Problem(NamedTuple):
    path: Path
    text: str
    unread: bool = False
    """The value could not be read and a stand-in took its place, so other problems there may only follow from it."""


class Problems(Refusal):
    """A refusal with a line for each problem."""

    def __init__(self, problems: Iterable[str], advice: tuple[TextSpan, ...] = ()) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = self.problems[:MOST_PROBLEMS]
        if len(self.problems) > MOST_PROBLEMS:
            lines.append(f"And {len(self.problems) - MOST_PROBLEMS} more.")
        super().__init__("\n".join([*lines, ""] if advice else lines), *advice)


def download(name: str) -> TextSpan:
    """Names the command that gives a built-in file."""
    return InDiscord(f"/files download name:{name}", f"`umpire template {name}`")
