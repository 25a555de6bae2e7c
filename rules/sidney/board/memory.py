"""Keeping the answers to slow questions about maps, within a budget for the whole process.

A count of answers would be no bound, since one may cover ten squares or ninety thousand.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Question = TypeVar("Question", bound=Callable[..., Any])

_ITEMS_IN_A_KEY = 3


class Memory:
    """Answers by their questions. When the budget is spent it forgets them all, which needs no book-keeping.

    The budget is in items, such as a square with a number. Each takes up to about 80 bytes.
    """

    def __init__(self, budget: int, also_forgets: "Memory | None" = None) -> None:
        self.budget = budget
        self._also_forgets = also_forgets
        self._answers: dict[Hashable, Any] = {}
        self.items = 0

    def forget(self) -> None:
        self._answers.clear()
        self.items = 0
        if self._also_forgets:
            self._also_forgets.forget()

    def charge(self, items: int) -> None:
        """Counts items against the budget. An answer that is no plain collection must call it for itself."""
        if self.items + items > self.budget:
            self.forget()
        self.items += items

    def remembered(self, question: Question) -> Question:
        """Makes a function keep its answers. It must take no keywords, and nobody may change what it gives."""
        answers = self._answers

        @wraps(question)
        def ask(*args: Hashable) -> Any:
            key = (question, args)
            try:
                return answers[key]
            except KeyError:
                pass
            answer = question(*args)
            size = len(answer) if isinstance(answer, (dict, frozenset, tuple)) else 0
            self.charge(_ITEMS_IN_A_KEY + size)
            answers[key] = answer
            return answer

        return cast(Question, ask)


POSITIONS = Memory(600_000)
"""For what depends on where the figures stand, and so is soon of no use."""
MAPS = Memory(1_400_000, also_forgets=POSITIONS)
"""For what holds as long as a map does. It counts the maps themselves, so the other must not keep one for longer."""


@POSITIONS.remembered
def shared(items: frozenset[Any]) -> frozenset[Any]:
    """Gives the one copy of a set that questions are asked about, so that it is counted once and quick to compare."""
    return items
