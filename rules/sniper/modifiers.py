"""Rulings as people state them, with a plus for the better, though most of Sniper!'s dice are best low."""

from collections.abc import Iterable

from rules.dice.rolls import Modifier
from rules.rulings import Ruling
from rules.text.english import signed


def in_words(rulings: Iterable[Ruling]) -> str:
    return ", ".join(f"{ruling.why} {signed(ruling.amount)}" for ruling in rulings)


def as_stated(modifiers: Iterable[Modifier]) -> list[Ruling]:
    """Gives back the rulings behind what was added to a roll on which low is good."""
    return [Ruling(amount=-modifier.amount, why=modifier.reason) for modifier in modifiers]
