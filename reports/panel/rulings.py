"""Stating a one-off modifier on the tabletop's panel."""

from reports.panel.screen import Choice, Screen
from rules.text.english import signed

_CHOICES = [
    Choice("none", 0),
    *(Choice(signed(amount), amount, "Easier" if amount > 0 else "Harder") for amount in (3, 2, 1, -1, -2, -3)),
]


def stated_modifier(screen: Screen) -> int | None:
    """Adds the menu, and gives the value for an order's `modifier`. It is never remembered."""
    return screen.menu("modifier", "Modifier", _CHOICES, 0) or None
