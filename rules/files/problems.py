"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.refusal import Refusal

Path = tuple[str | int, ...]
"""A place in a file's data, such as `("units", 0, "name")`."""

_MOST_PROBLEMS = 30


class Problem(NamedTuple):
    path: Path
    text: str
    unread: bool = False
    """The value could not be read and a stand-in took its place, so other problems there may only follow from it."""


class Problems(Refusal):
    """A refusal with a line for each problem."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = self.problems[:_MOST_PROBLEMS]
        if len(self.problems) > _MOST_PROBLEMS:
            lines.append(f"And {len(self.problems) - _MOST_PROBLEMS} more.")
        super().__init__("\n".join(lines))
