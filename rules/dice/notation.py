"""Reading dice as people write them. docs/dice.md lists the forms."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from rules.dice.expressions import Bracket, Expression, Handful, Number, Operation, Pool
from rules.dice.throws import Dice
from rules.events import Event
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import tidy

LONGEST = 500
DEEPEST = 20
MOST_DICE = 1000
MOST_SIDES = 1_000_000
MOST_ROLLS = 50
LARGEST = 10**15
"""Every JSON reader holds whole numbers up to this exactly."""

_SIGNS = str.maketrans("−–—‐‑➖×·⋅∙∗✕✖⨯÷∕⁄➗➕", "------********////+")
_EMOJI_STYLE = "\ufe0f"
"""A phone's keyboard puts this after ✖ and ➕."""
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_WORDS = "|".join(_SPELT)
_A_NUMBER = rf"(?:\d+|{_IN_WORDS})(?:e?s)?\b"
_FLAGS = re.IGNORECASE | re.ASCII
_REPEATS = re.compile(r"\s*(\d+)\s*#\s*", _FLAGS)
_OR_MORE = r"\s+(\d+)\+(?!\s*(?:[\d(]|d[\d%]))"
_POOL = re.compile(
    rf"\s*(?:(?P<count>\d++)\s*)?d(?:(?!{_OR_MORE})\s*(?P<sides>\d+|%)|(?![a-z])|(?=(?:k|[kd][hl]|x)\d))", _FLAGS
)
_NUMBER = re.compile(r"\s*\d+", _FLAGS)
_SPACE = re.compile(r"\s*")
_SIGN = re.compile(r"\s*([-+*/]|x(?=\s*(?:[\d(]|d[\d%])))", _FLAGS)
_RULE = re.compile(
    rf"""\s*(?: (?P<explode>!)
             | (?P<keep>k[hl]?(?=\s*\d)|[kd][hl](?![a-z])|(?:keep|drop)\s+(?:the\s+)?(?:highest|lowest|best|worst)\b
                        |keep(?=\s+\d)) (?:\s*(?P<kept>\d+)|\s+(?P<spelt>{_IN_WORDS})\b)?
             | (?P<sign>>=|<=|[<>=])\s*(?P<target>\d+))
      | """
    + _OR_MORE,
    _FLAGS | re.VERBOSE,
)
_DICE_LIKE = re.compile(
    rf"""^(?:[\d+*/%^<>=!)]|[-(\[,.:&±\\]\s*[\d(¼-¾]|-\s*$|[a-z][a-z]?[<>=]?\d|dis\b|explod(?:e|es|ing)\s*$)
      | \b\d*d(?:\d|%) | \b\d+\s?d\b | [+*/<>=]\s*\d | (?<!\w)[-x]\s*\d
      | \b(?:adv|advantage|disadvantage)\b | (?:^|\b(?:take|drop|keep)\s+(?:the\s+)?)(?:highest|lowest)\b
      | \b(?:keep|drop|tak|ignor|discard|remov)(?:e|p?ing)?\s+(?:the\s+)?
        (?:(?:high|low)est\b|(?:(?:high|low)(?:er)?|best|worst|top|bottom)\s*(?:$|{_A_NUMBER}))
      | ^(?:best|worst|twice|thrice|doubled?|tripled?|half|halved?|{_A_NUMBER}\s+(?:times|explode))\s*$
      | ^(?:and|less|x|top|bottom|min|max)\s+{_A_NUMBER}\s*$
      | \b(?:plus|minus|times|(?:divided|multiplied)\s+by|re-?roll(?:ing)?|drop|keep|best|worst)\s+(?:the\s+)?
        (?:\d|(?:{_IN_WORDS})s?\b)""",
    _FLAGS | re.VERBOSE,
)


@dataclass(slots=True)
class Request:
    """One roll, perhaps repeated."""

    expression: Expression
    repeats: int = 1
    comment: str = ""
    pools: Sequence[Pool] = ()
    notes: tuple[str, ...] = ()
    """What is easy to mistake in how it was read."""

    def __str__(self) -> str:
        return f"{self.repeats}#{self.expression}" if self.repeats > 1 else str(self.expression)


@dataclass(slots=True)
class Total:
    value: int
    handfuls: tuple[Handful, ...]


class DiceRolled(Event, kind="dice_rolled"):
    reading: str
    totals: tuple[Total, ...]
    comment: str = ""
    notes: tuple[str, ...] = ()


def roll(request: Request, dice: Dice) -> DiceRolled:
    totals = []
    for _ in range(request.repeats):
        thrown: list[Handful] = []
        value = request.expression.roll(dice, thrown)
        totals.append(Total(value, tuple(thrown)))
    return DiceRolled(reading=str(request), totals=tuple(totals), comment=request.comment, notes=request.notes)


def reading(requests: Sequence[Request]) -> str:
    return "; ".join(map(str, requests))


def read(text: str) -> list[Request]:
    if len(text) > LONGEST:
        raise Misread(f"Dice are at most {LONGEST} characters long, and that is {len(text)}.")
    requests = []
    rolls = dice = 0
    for part in text.replace("\n", ";").replace("；", ";").split(";"):
        if part.strip():
            request = _Reader(part).request()
            requests.append(request)
            rolls += request.repeats
            for pool in request.pools:
                dice += request.repeats * pool.count
    if not requests:
        raise Misread("There are no dice there. Try 2d6+1.")
    if rolls > MOST_ROLLS:
        raise Misread(f"That is {rolls} rolls, and {MOST_ROLLS} is the most at once.")
    if dice > MOST_DICE:
        raise Misread(f"That is {dice:,} dice, and {MOST_DICE:,} is the most at once.")
    return requests


def _plainly(character: str) -> str:
    """Turns full-width letters and typographic signs into ASCII. A superscript is no digit: 2d6² is not 2d62."""
    if character.isascii():
        return character
    wide = unicodedata.decomposition(character).startswith(("<wide>", "<noBreak>"))
    return (unicodedata.normalize("NFKC", character) if wide else character).translate(_SIGNS)


class _Reader:
    def __init__(self, typed: str) -> None:
        if typed.isascii() and typed.isprintable():
            self.text = self.typed = typed.strip()
        else:
            self.typed = tidy(re.sub(f"(?<=[✖➕➖➗]){_EMOJI_STYLE}", "", typed)).replace("≥", ">=").replace("≤", "<=")
            # Character for character, so that a place in one is a place in the other.
            self.text = "".join(_plainly(c)[0] for c in self.typed)
        self.at, self.end = 0, len(self.text)
        self.pools: list[Pool] = []
        self.notes: dict[str, None] = {}

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def refuse(self, reason: str) -> NoReturn:
        marked = f"{self.typed[max(0, self.at - 25) : self.at]}▸{self.typed[self.at : self.at + 25]}"
        raise Misread(f"I cannot read {quoted(marked, 60)} at the ▸: {reason}")

    def request(self) -> Request:
        repeated = self.take(_REPEATS) if "#" in self.text else None
        repeats = int(repeated[1]) if repeated else 1
        if repeats < 1:
            self.refuse("a roll is made at least once.")
        expression = self.sum(0)
        comment = self.comment() if self.at < self.end else ""
        if not self.pools:
            raise Misread(f"There are no dice in {quoted(self.typed)}. Try 2d6+1.")
        return Request(expression, repeats, comment, self.pools, tuple(self.notes))

    def comment(self) -> str:
        glued = self.text[self.at].isalnum()
        self.take(_SPACE)
        unmarked = self.text[self.at :].partition("#")[0]
        if unmarked and (glued or unmarked[0].isnumeric() or _DICE_LIKE.search(unmarked)):
            self.refuse(
                "what is left looks like dice or arithmetic. Join dice with +, split rolls with ;, write "
                "advantage as 2d20kh1, or put # before a comment."
            )
        return self.typed[self.at :].removeprefix("#").strip()

    def sum(self, depth: int) -> Expression:
        """Reads a sum. Products are gathered in the same loop, so that each sign is looked for once."""
        before: tuple[Expression, str] | None = None
        term = self.factor(depth)
        while self.at < self.end and (found := _SIGN.match(self.text, self.at)):
            sign = found[1]
            if sign in "+-":
                so_far = self.joined(*before, term) if before else term
                before = so_far, sign
                self.at = found.end()
                term = self.factor(depth)
            else:
                self.at = found.end()
                term = self.joined(term, "/" if sign == "/" else "*", self.factor(depth))
        return self.joined(*before, term) if before else term

    def joined(self, left: Expression, sign: str, right: Expression) -> Expression:
        # Judged before any die is thrown, so that no refusal depends on one.
        if sign == "/":
            self.notes["/ rounds down"] = None
            if right.bounds[0] <= 0 <= right.bounds[1]:
                self.refuse("that could divide by zero.")
        operation = Operation.of(left, sign, right)
        if operation.bounds[0] < -LARGEST or operation.bounds[1] > LARGEST:
            self.refuse(f"the total could pass {LARGEST:,}.")
        return operation

    def factor(self, depth: int) -> Expression:
        if depth > DEEPEST:
            self.refuse(f"brackets go at most {DEEPEST} deep.")
        if found := _POOL.match(self.text, self.at):
            self.at = found.end()
            pool = self.pool(found)
            if note := pool.note:
                self.notes[f"{pool} {note}"] = None
            return pool
        if found := _NUMBER.match(self.text, self.at):
            self.at = found.end()
            if (value := int(found[0])) > LARGEST:
                self.refuse(f"a number is at most {LARGEST:,}.")
            return Number(value)
        self.take(_SPACE)
        opening = self.text[self.at : self.at + 1]
        if opening not in ("(", "-", "+"):
            self.refuse("a number or some dice, such as 2d6, should come here.")
        self.at += 1
        if opening != "(":
            inner = self.factor(depth + 1)
            return Bracket(inner, negated=True) if opening == "-" else inner
        inner = self.sum(depth + 1)
        self.take(_SPACE)
        if not self.text.startswith(")", self.at):
            self.refuse("a closing bracket should come here.")
        self.at += 1
        return Bracket(inner)

    def pool(self, found: re.Match[str]) -> Pool:
        count, sides = found.group("count", "sides")
        pool = Pool(int(count or 1), 100 if sides == "%" else int(sides or 6))
        if not 1 <= pool.count <= MOST_DICE:
            self.refuse(f"roll from 1 to {MOST_DICE:,} dice.")
        if not 1 <= pool.sides <= MOST_SIDES:
            self.refuse(f"a die has from 1 to {MOST_SIDES:,} sides.")
        pool.d66 = pool.sides == 66
        self.pools.append(pool)
        # Most dice have a sign next, which spares the slow pattern.
        if self.at == self.end or self.text[self.at] in "+-*/)" or not (rule := self.take(_RULE)):
            return pool
        if rule["explode"]:
            if pool.sides == 1 or pool.d66:
                self.refuse("that die cannot be rolled again on its highest face.")
            pool.explodes = True
        elif rule["keep"]:
            number = _SPELT.index(rule["spelt"].lower()) + 1 if rule["spelt"] else int(rule["kept"] or 1)
            pool.keep = self.kept(pool, rule["keep"].lower(), number)
        else:
            pool.counts = rule["sign"] or ">=", int(rule[rule.lastindex or 0])
        if _RULE.match(self.text, self.at):
            self.refuse("dice take only one of keeping, counting and rolling again.")
        return pool

    def kept(self, pool: Pool, word: str, number: int) -> tuple[str, int]:
        low, drops = word.endswith(("l", "lowest", "worst")), word[0] == "d"
        kept = pool.count - number if drops else number
        if not 1 <= kept <= pool.count:
            self.refuse(f"that would keep {kept} of {pool.count} dice.")
        return "kl" if low != drops else "kh", kept
