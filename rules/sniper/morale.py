"""Panic."""

from collections.abc import Sequence

from rules.dice.rolls import Check, Modifier
from rules.rulings import Ruling, as_modifiers
from rules.sniper.tables import Kind, Tables


def to_keep_calm(kind: Kind, broken: bool, tables: Tables, rulings: Sequence[Ruling] = ()) -> Check:
    """Gives the roll that a man needs to keep his order. He panics at or under his panic number, so it is one more."""
    modifiers = (Modifier(-2, "broken squad"),) if broken else ()
    return Check(
        "panic", "panic", tables.panic[kind] + 1, ("steady", "panics"), (*modifiers, *as_modifiers(rulings)), dice=2
    )
