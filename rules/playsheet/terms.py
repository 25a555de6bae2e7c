"""The working of a roll, in words."""

from collections.abc import Iterable

from rules.dice.rolls import Modifier
from rules.playsheet.attempts import Attempt, Hand
from rules.playsheet.parties import Party
from rules.playsheet.written import Counter
from rules.text.english import listed, sentence, signed


def _sums(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{modifier.reason} {signed(modifier.amount)}" for modifier in modifiers)


def _hand(hand: Hand) -> str:
    return f"{hand.die} ({_sums(hand.modifiers)})" if hand.modifiers else str(hand.die)


def _number(number: int, *, or_under: bool) -> str:
    return f"{number} or less" if or_under else f"{number}+"


def in_words(attempt: Attempt, own: Party) -> str:
    """Says what is rolled, what it needs, and why."""
    bands = own.books.sheet.rules.bands
    means = listed(own.weapons_in_use) if own.books.sheet.weapon_kind(attempt.test) else ""
    if means and own.range is not None and own.weapon:
        band = f", {bands[own.band]}" if own.band < len(bands) and len(own.weapon.ranges) > 1 else ""
        means += f" at {own.range.normalize():f} in{band}"
    parts = [means, *_the_roll(attempt)]
    if attempt.to_dice:
        parts.append(f"Dice: {_sums(attempt.to_dice)}, so {attempt.times}")
    return " ".join(f"{part if part.startswith(str(attempt.hand.die)) else sentence(part)}." for part in parts if part)


def _the_roll(attempt: Attempt) -> list[str]:
    hand, column = attempt.hand, f", column {attempt.column}" if attempt.column else ""
    if attempt.certain:
        return ["no roll"]
    naturals = ", ".join(f"{face} is {outcome}" for face, outcome in attempt.natural)
    naturals = naturals and f"a natural {naturals}"
    if attempt.factors:
        higher, lower = (_sums(side) or "none" for side in attempt.factors)
        return [f"factors: {higher}; against: {lower}", f"{_hand(hand)}{column}", naturals]
    if attempt.against:
        return [f"{_hand(hand)} against {_hand(attempt.against)}{column}"]
    if attempt.needs is None or attempt.faces_needed is None:
        return [f"{_hand(hand)}{column}", naturals]
    needed = f"{hand.die}, needing {_number(attempt.needs, or_under=attempt.or_under)}"
    sums = [_sums(hand.modifiers), attempt.to_need and f"to the number needed, {_sums(attempt.to_need)}"]
    working = "; ".join(str(each) for each in sums if each)
    so = _number(attempt.faces_needed + hand.die.plus, or_under=attempt.or_under)
    return [needed, working and f"{working}, so {so}", naturals]


def counter_in_words(name: str, counter: Counter, count: int) -> str:
    if count < len(counter.states):
        return counter.states[count]
    if counter.limit == 1:
        return name if count else f"not {name}"
    return f"{name} {count}"
