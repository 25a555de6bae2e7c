"""One roll of a test, with all that bears on it. Its odds and its outcome both come from here."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rules import lookup
from rules.dice.rolls import Modifier
from rules.lookup import Run
from rules.playsheet.parties import Party, Situation
from rules.playsheet.phrases import Die, key, number_in, plain, read_die, read_needs
from rules.playsheet.sheet import ABOVE, BELOW, FIRE, MELEE, MORALE, cells_of
from rules.playsheet.state import ids_of
from rules.playsheet.written import Test
from rules.refusal import Misread, Refusal
from rules.rulings import RollKind, Ruling, as_modifiers, bearing_on
from rules.text.english import quoted

MOST_ROLLS_EACH = 60
AUTOMATIC, NEVER = "automatic", "never"
_KINDS: dict[str, RollKind] = {FIRE: "fire", MELEE: "melee", MORALE: "morale"}


@dataclass(frozen=True)
class Hand:
    """What one side rolls, and adds."""

    die: Die
    modifiers: tuple[Modifier, ...] = ()

    @property
    def adds(self) -> int:
        return self.die.plus + sum(modifier.amount for modifier in self.modifiers)


@dataclass(frozen=True)
class Attempt:
    test: str
    outcomes: tuple[str, ...]
    hand: Hand
    times: int = 1
    to_dice: tuple[Modifier, ...] = ()
    certain: str | None = None
    """Its outcome, if no die is rolled."""
    needs: int | None = None
    or_under: bool = False
    to_need: tuple[Modifier, ...] = ()
    natural: tuple[tuple[int, str], ...] = ()
    rows: tuple[tuple[Run, str], ...] = ()
    column: str = ""
    against: Hand | None = None
    ties: str | None = None
    factors: tuple[tuple[Modifier, ...], ...] = ()
    """The roller's and the other side's, if one roll is made on their difference."""

    @property
    def faces_needed(self) -> int | None:
        """Gives what the faces themselves must read."""
        if self.needs is None:
            return None
        return self.needs + sum(modifier.amount for modifier in self.to_need) - self.hand.adds

    def outcome(self, read: int, other: int = 0) -> str:
        """Gives the outcome when the faces read `read`, and in an opposed roll the other side's `other`."""
        for face, outcome in self.natural:
            if face == read:
                return outcome
        total = read + self.hand.adds - (other + self.against.adds if self.against else 0)
        if self.rows:
            return self.rows[lookup.place_in([run for run, _ in self.rows], total)][1]
        if (needed := self.faces_needed) is not None:
            return self.outcomes[0] if (read <= needed if self.or_under else read >= needed) else self.outcomes[1]
        return "win" if total > 0 else "lose" if total < 0 else self.ties or "tie"


@lru_cache(maxsize=512)
def odds(attempt: Attempt) -> Mapping[str, Fraction]:
    """Gives the exact chance of each outcome of one roll."""
    ways = Counter({attempt.certain: 1} if attempt.certain else {})
    if attempt.against:
        leads: Counter[int] = Counter()
        for other, others_ways in attempt.against.die.ways():
            leads.update({read - other: own * others_ways for read, own in attempt.hand.die.ways()})
    else:
        leads = Counter(dict(attempt.hand.die.ways()))
    for read, count in () if attempt.certain else leads.items():
        ways[attempt.outcome(read)] += count
    del ways["roll again"]
    return {outcome: Fraction(ways[outcome], ways.total()) for outcome in attempt.outcomes}


def prepare(name: str, own: Party, target: Party | None, ruling: Ruling | None = None) -> tuple[Attempt, bool]:
    """Works out a test for two parties, and says whether it is the target that rolls. Refuses if the sheet cannot."""
    situation = Situation(own, target)
    test = situation.sheet.test(name)
    column, reckoned = _column(test, situation)
    attempt = _plain_attempt(name, test, situation)
    rows = [(lookup.read_run(run), cells_of(row, len(test.columns))[column]) for run, row in test.table.items()]
    low_is_good = attempt.or_under or test.best == "low"
    attempt = replace(
        attempt,
        hand=_hand(name, test, situation, ruling, low_is_good=low_is_good),
        rows=tuple(rows),
        column=f"{test.columns[column]}{reckoned}" if test.columns else "",
    )
    if not test.opposed:
        return attempt, False
    if target is None:
        raise Refusal(f"There is nobody for {own.name} to roll {name} against.")
    other = _hand(name, test, Situation(target, own), None, low_is_good=low_is_good)
    if test.opposed == "rolls":
        return replace(attempt, against=other, ties=test.ties), False
    lead = (attempt.hand.adds - attempt.hand.die.plus) - (other.adds - other.die.plus)
    higher, lower = (other, attempt.hand) if lead < 0 else (attempt.hand, other)
    hand = Hand(higher.die, (Modifier(abs(lead), "the difference"),) if lead else ())
    return replace(attempt, hand=hand, factors=(higher.modifiers, lower.modifiers)), lead < 0


def _plain_attempt(name: str, test: Test, situation: Situation) -> Attempt:
    """Gives a test's number of rolls, and what it needs."""
    outcomes, to_dice = tuple(situation.sheet.outcomes(name)), tuple(_modifiers(test.modifiers_to_dice, situation))
    times = situation.number(test.dice) + sum(modifier.amount for modifier in to_dice)
    natural = [(read_natural(text), outcome) for text, outcome in test.natural.items()]
    attempt = Attempt(
        test=name,
        outcomes=outcomes,
        hand=Hand(Die(1, 6)),
        times=max(0, min(times, MOST_ROLLS_EACH)),
        to_dice=to_dice,
        natural=tuple((face, outcome) for (face, condition), outcome in natural if situation.count(condition)),
    )
    if test.needs is None:
        return attempt if test.table or test.opposed else replace(attempt, certain=outcomes[0])
    written = str(situation.look_up(test.needs))
    if plain(written) in (AUTOMATIC, NEVER):
        return replace(attempt, certain=outcomes[plain(written) == NEVER])
    what, or_under, beyond = read_needs(written) or (written, False, 0)
    to_need = tuple(_modifiers(test.modifiers_to_need, situation))
    return replace(attempt, needs=situation.number(what) + beyond, or_under=or_under, to_need=to_need)


def read_natural(text: str) -> tuple[int, str]:
    """Reads `1`, or `9 if Gatling`, as what the faces read and a condition."""
    face, _, condition = text.partition(" if ")
    if (number := number_in(face)) is None:
        raise Misread(f'{quoted(text)} is not a face. Write what the dice add up to, 2, or "9 if Gatling".')
    return number, condition


def _modifiers(amounts: Mapping[str, int], situation: Situation) -> Iterator[Modifier]:
    for condition, amount in amounts.items():
        if times := situation.count(condition):
            reason = condition.removeprefix("each ").removeprefix("per ")
            yield Modifier(amount * times, reason if 1 in (times, abs(amount)) else f"{reason} ×{times}")


def _hand(name: str, test: Test, situation: Situation, ruling: Ruling | None, *, low_is_good: bool) -> Hand:
    modifiers = list(_modifiers(test.modifiers, situation))
    net = sum(modifier.amount for modifier in modifiers)
    if test.cap and abs(net) > test.cap:
        modifiers.append(Modifier((test.cap if net > 0 else -test.cap) - net, f"capped at {test.cap}"))
    own, target, kind = situation.own, situation.target, _KINDS.get(key(name))
    rulings: tuple[Ruling, ...] = (ruling,) if ruling else ()
    if kind and own.books.markers:
        at = target.members[0].id if target else None
        rulings = bearing_on(own.books.markers, kind, ids_of(own.members), at, ruling)
    modifiers += as_modifiers(rulings, low_is_good=low_is_good)
    return Hand(read_die(str(situation.look_up(test.roll))), tuple(modifiers))


def read_odds(heading: str) -> Fraction:
    """Reads an odds column such as `3-1` or `1:2`."""
    first, second, *more = [*map(number_in, plain(heading).replace(":", "-").split("-")), None]
    if not first or not second or len(more) > 1 or first < 0:
        raise Misread(f'{quoted(heading)} is not an odds column. Write "3-1" or "1-2".')
    return Fraction(first, second)


def _column(test: Test, situation: Situation) -> tuple[int, str]:
    """Gives the place of the table's column, and its working. It notes among the facts if the table runs out first."""
    if not test.columns:
        return 0, ""
    if not test.columns_by:
        place = next((place for place, condition in enumerate(test.columns) if situation.count(condition)), None)
        if place is None:
            raise Refusal(f"Say which column with with: {', '.join(test.columns)}.")
        return place, ""
    measure = plain(test.columns_by).removeprefix("odds of ")
    value = Fraction(_total(measure, situation))
    reckoned = f"{measure} {value}"
    if measure == plain(test.columns_by):
        runs = [lookup.read_run(heading) for heading in test.columns]
        place = lookup.place_in(runs, int(value))
        is_above, is_below = value > max(runs).high, value < min(runs).low
    else:
        if situation.target is None:
            raise Refusal(f"There is nobody for {situation.own.name} to work out the odds against.")
        against = _total(measure, Situation(situation.target, situation.own))
        reckoned += f" to {against}"
        value /= against or Fraction(1, 10**6)
        ratios = [read_odds(heading) for heading in test.columns]
        place = ratios.index(max((ratio for ratio in ratios if ratio <= value), default=min(ratios)))
        is_above, is_below = value >= max(ratios) + 1, value < min(ratios)
    situation.own_facts |= {key(ABOVE): int(is_above), key(BELOW): int(is_below)}
    return place, f" ({reckoned})"


def _total(measure: str, situation: Situation) -> int:
    """Adds up a column over all who take part, or counts them, or gives any other number."""
    own = situation.own
    if key(measure) == key("figures"):
        return len(own.members)
    if key(measure) in situation.sheet.stats:
        return sum(number_in(own.stat(key(measure), figure)) or 0 for figure in own.members)
    return situation.number(measure)
