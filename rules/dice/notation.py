"""Reading dice as people write them. docs/dice.md lists the forms."""

import re

from rules.dice.comments import looks_like_notation
from rules.dice.comparisons import Comparison
from rules.dice.cursor import FLAGS, Cursor
from rules.dice.expressions import ARITHMETIC, Bracket, Expression, Number, Operation
from rules.dice.kinds import FATE, die_named
from rules.dice.pool_notation import BEYOND, OR_MORE, SIGN, TARGET, PoolReader, comparison_in
from rules.dice.pools import Pool
from rules.dice.requests import Request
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

_PART = re.compile(r"([;；\n]*)([^;；\n]+)")
# German and Russian write the d as w, к or д.
_DIE = rf"""(?: [wкКдД](?=\d) | d(?=f(?![a-z])|\s*[\d%]|(?![a-z])|(?:k|[kd][hl]|x)\d) )
    (?:(?!\s+\d+{OR_MORE})(?P<sides>\s*(?:\d+|%)|f))?"""
_OPERAND = re.compile(rf"\s*+(?:(?P<count>\d*+)\s*+{_DIE}|(?P<number>\d+))", FLAGS)
_OPENS_WITH_DICE = re.compile(rf"[-+*/(\s\d\#]*{_DIE}", FLAGS)
_OPENING = re.compile(
    r"""(?!\d*+d|\(\d)  # most rolls have no opening
        (?:(?P<label>\([^\W\d][^()]*\)|\([^\x00-\x7f][^()]*\)|\[[^][]+\])\s*(?=\S))?
        (?:(?P<repeats>\d++)(?:\s*\#\s*|\s+(?=\d+[dwкКдД])))?
        (?P<signed_die>[-+]d(?:20|%)(?!\d))? (?<!^)""",
    FLAGS,
)
_SIGN = re.compile(r"\s*(?:([-+*/])|x(?=\s*(?:[\d(]|d[\d%])))", FLAGS)
_TAG = re.compile(r"\s*(\[[^][]+\])(?P<more>(?=\s*(?:[-+*/x]\s*(?:[\d(]|d[\d%])|[)<>=]|(?:vs|adv|dis)\b)))?", FLAGS)
_ADVANTAGE = re.compile(r"\s*(?:with\s+)?(?:adv(?:antage)?|(?P<lower>dis(?:adv(?:antage)?)?))(?![\w'’])", FLAGS)
_VERSUS = re.compile(
    rf"""\s*(?:vs\.?|versus|against(?=\s*\d+\+?\s*(?:$|\#)))\s*
        (?:(?P<sign>{SIGN})?\s*(?P<number>-?\d+)\b(?!\+|\s+or\s+{BEYOND})|(?=\d+(?:{OR_MORE}|\s+or\s+{BEYOND})))""",
    FLAGS,
)
_TARGET = re.compile(rf"\s*{TARGET}", FLAGS)
_BANG = re.compile(r"\s+!\s*(?=[^\s!])")
"""Another bot's mark for a comment."""


def read(text: str) -> list[Request]:
    if len(text) > LONGEST:
        raise Misread(f"Dice are at most {LONGEST} characters long, and that is {len(text)}.")
    is_several = ";" in text or "；" in text or "\n" in text
    requests = [_Reader(text).request()] if text.strip() and not is_several else _requests_in(text)
    if not requests:
        raise Misread("There are no dice there. Try 2d6+1.")
    rolls = dice = 0
    for request in requests:
        rolls += request.repeats
        for pool in request.pools:
            dice += request.repeats * pool.count * (1 + len(pool.stages))
    if rolls > MOST_ROLLS:
        raise Misread(f"That is {rolls} rolls, and {MOST_ROLLS} is the most at once.")
    if dice > MOST_DICE:
        raise Misread(f"That is up to {dice:,} dice, and {MOST_DICE:,} is the most at once.")
    return requests


def _requests_in(text: str) -> list[Request]:
    """Reads each roll. After a # comment, a semicolon starts another only if dice come next."""
    requests: list[Request] = []
    in_comment = False
    for separator, part in _PART.findall(text):
        if part.isspace():
            continue
        reader = _Reader(part)
        try:
            requests.append(reader.request())
            in_comment = reader.has_marked_comment
        except Misread:
            if not in_comment or reader.pools or _OPENS_WITH_DICE.match(reader.text):
                raise
            requests[-1].comment = tidy(requests[-1].comment + separator + part)
    return requests


class _Reader(Cursor):
    test: Comparison | None = None
    test_ends = 0
    has_marked_comment = False

    def __init__(self, typed: str) -> None:
        Cursor.__init__(self, typed)
        self.pools: list[Pool] = []
        self.notes: list[str] = []
        self.labels: list[str] = []
        """The pieces of the comment, which may come before the dice, among them and after them."""

    def request(self) -> Request:
        opening = _OPENING.match(self.text)
        repeats = self.opening(opening) if opening else 1
        expression = self.sum(0)
        if self.test and self.at != self.test_ends:
            self.at = self.test_ends
            self.refuse("every die would count alike, so that tests the total. A test comes last, as in 2d6+1>=8.")
        if self.at < self.end:
            self.ending()
        if not self.pools:
            raise Misread(f"There are no dice in {quoted(self.typed)}. Try 2d6+1.")
        for pool in self.pools:
            if not pool.is_plain:
                self.note(pool.note)
        if self.test:
            self.note(f"a total of {self.test.words} passes")
        return Request(expression, repeats, ", ".join(self.labels), self.pools, tuple(self.notes), self.test)

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def opening(self, found: re.Match[str]) -> int:
        """Reads what may come before the dice, and gives the number of times that they are rolled."""
        if label := found["label"]:
            if _OPERAND.match(label, 1) or looks_like_notation(label[1:-1].strip()):
                return 1
            self.labels.append(self.typed[1 : len(label) - 1].strip())
        if found["signed_die"]:
            self.at = found.start("signed_die")
            self.refuse("some bots take that sign for advantage or disadvantage. Write d20 adv, d20 dis or -1d20.")
        self.at = found.end()
        repeats = int(found["repeats"] or 1)
        if repeats < 1:
            self.refuse("a roll is made at least once.")
        return repeats

    def ending(self) -> None:
        """Reads what may follow the arithmetic: a test, advantage on either side of it, and a comment."""
        self.advantage(self.pools)
        self.test = self.test or self.total_test()
        self.advantage(self.pools)
        if self.at < self.end:
            self.comment()

    def total_test(self) -> Comparison | None:
        versus = self.take(_VERSUS)
        if versus and versus["number"]:
            return Comparison(versus["sign"] or ">=", int(versus["number"]))
        # After a count, a bare second number could as well be a further roll.
        if (versus or not any(pool.counts for pool in self.pools)) and (found := self.take(_TARGET)):
            return comparison_in(found)
        return None

    def advantage(self, pools: list[Pool]) -> None:
        """Reads `adv` or `dis`, if it comes next, for the one d20 among some pools or else the only pool."""
        if not (found := self.take(_ADVANTAGE)):
            return
        meant = [pool for pool in pools if pool.die.sides == 20] or pools
        pool = meant[0] if len(meant) == 1 else None
        if not pool or pool.count != 1 or pool.keep or pool.die is FATE or (pool.explodes and pool.counts):
            self.refuse("advantage is for one die. Say which dice to keep, as in 2d20kh1 or 3d6kl2.")
        pool.count, pool.keep = 2, ("kl" if found["lower"] else "kh", 1)

    def comment(self) -> None:
        glued = self.text[self.at].isalnum()
        self.take(_BANG)
        self.skip_spaces()
        unmarked, mark, _ = self.text[self.at :].partition("#")
        if unmarked and (glued or looks_like_notation(unmarked)):
            self.refuse(
                "what is left looks like dice or arithmetic. Join dice with +, split rolls with ;, put rules "
                "straight after their dice (4d6 reroll 1s, 2d20kh1, 6d6 4+), or put # before a comment."
            )
        self.has_marked_comment = bool(mark)
        if comment := self.typed[self.at :].removeprefix("#").strip():
            self.labels.append(comment)

    def sum(self, depth: int) -> Expression:
        """Reads a sum. Products are gathered in the same loop, so that each sign is looked for once."""
        before: Expression | None = None
        before_sign = ""
        term = self.factor(depth)
        while self.at < self.end:
            sign = self.text[self.at]
            # Most signs come with no space before them, which spares the pattern.
            if sign in "+-*/":
                self.at += 1
            elif sign != ")" and (found := self.take(_SIGN)):
                sign = found[1] or "*"
            else:
                break
            if sign in "+-":
                before = self.joined(before, before_sign, term) if before else term
                before_sign = sign
                term = self.factor(depth)
            else:
                term = self.joined(term, sign, self.factor(depth))
        return self.joined(before, before_sign, term) if before else term

    def joined(self, left: Expression, sign: str, right: Expression) -> Expression:
        """Joins two expressions. They are judged before any die is thrown, so that no refusal depends on one."""
        (a, b), (c, d) = left.bounds, right.bounds
        if sign == "+":
            least, most = a + c, b + d
        elif sign == "-":
            least, most = a - d, b - c
        else:
            if sign == "/":
                self.note("/ rounds down")
                if c <= 0 <= d:
                    self.refuse("that could divide by zero.")
            operate = ARITHMETIC[sign]
            least, _, _, most = sorted((operate(a, c), operate(a, d), operate(b, c), operate(b, d)))
        if least < -LARGEST or most > LARGEST:
            self.refuse(f"the total could pass {LARGEST:,}.")
        return Operation(left, sign, right, (least, most))

    def factor(self, depth: int) -> Expression:
        if depth > DEEPEST:
            self.refuse(f"brackets go at most {DEEPEST} deep.")
        factor: Expression
        if found := _OPERAND.match(self.text, self.at):
            self.at = found.end()
            count, sides, number = found.groups()
            if count is None:
                factor = Number(int(number))
                if factor.value > LARGEST:
                    self.refuse(f"a number is at most {LARGEST:,}.")
            else:
                factor = self.pool(count, sides)
        else:
            factor = self.bracket(depth)
        if "[" in self.text:
            self.tag(factor)
        return factor

    def tag(self, tagged: Expression) -> None:
        """Reads a tag such as `[cold]` into the comment. The only one, at the very end, is a comment already."""
        found = self.sees(_TAG)
        if found and (found["more"] is not None or self.labels) and not looks_like_notation(found[1][1:-1].strip()):
            self.labels.append(f"{tagged} {self.typed[found.start(1) : found.end(1)]}")
            self.at = found.end()

    def bracket(self, depth: int) -> Expression:
        self.skip_spaces()
        opening = self.text[self.at : self.at + 1]
        if opening not in ("(", "-", "+"):
            self.refuse("a number or some dice, such as 2d6, should come here.")
        self.at += 1
        if opening != "(":
            inner = self.factor(depth + 1)
            return Bracket(inner, negated=True) if opening == "-" else inner
        inner = self.sum(depth + 1)
        self.skip_spaces()
        if not self.text.startswith(")", self.at):
            self.refuse("a closing bracket should come here.")
        self.at += 1
        return Bracket(inner)

    def pool(self, count: str, sides: str | None) -> Pool:
        number = int(count or 1)
        if not 1 <= number <= MOST_DICE:
            self.refuse(f"roll from 1 to {MOST_DICE:,} dice.")
        die = die_named(sides or "6")
        if not 1 <= die.sides <= MOST_SIDES:
            self.refuse(f"a die has from 1 to {MOST_SIDES:,} sides.")
        pool = Pool(number, die)
        self.pools.append(pool)
        # Most dice have a sign next, which spares looking for rules.
        if self.at == self.end or self.text[self.at] in "+-*/)" or die is FATE:
            return pool
        if "[" in self.text:
            self.tag(pool)
        # In d20+d4 adv, the advantage is left for the d20.
        if number == 1 and (die.sides == 20 or len(self.pools) == 1):
            self.advantage([pool])
        if test := PoolReader(self, pool).read():
            if self.test:
                self.refuse("a roll has one test. Split rolls with a semicolon.")
            self.test, self.test_ends = test, self.at
        return pool
