"""Reading the rules that follow some dice: re-rolls, explosions, limits, keeping, counting and further rolls."""

import re

from rules.dice.comparisons import Comparison
from rules.dice.cursor import FLAGS, IN_WORDS, SPELT, Cursor
from rules.dice.pools import Pool, Stage

MOST_STAGES = 5

OR_MORE = r"\+(?!\s*(?:[\d(]|d[\d%]))"
"""The plus of `4+`, which has nothing after it to add."""
SIGN = r">=|<=|[<>=]"
BEYOND = r"(?:more|higher|better|over|less|lower|under)\b"
TARGET = rf"""(?: (?P<sign>{SIGN})\s*(?P<target>\d+)
    | (?P<bound>\d+)(?:{OR_MORE}|\s+or\s+(?P<beyond>{BEYOND})) )"""

_SAVES = r"(?:armou?r\s+|ward\s+|invuln?\s+)?sav(?:es?|ing)|ward|invuln?|fnp|feel\s+no\s+pain"
_NAME = rf"(?:to\s+)?(?P<name>hit(?:s|ting)?|wound(?:s|ing)?|{_SAVES})\b"
# The 3 of `hits on 3 goblins` is no target.
_BARE_ENDS = r"(?:['’]?s\b|(?=\s*(?:$|[,\#)]|(?:then|and|re-?roll[a-z]*)\b|(?:to\s+)?(?:wound|sav))))"
_NAMED_TARGET = rf"(?:{_NAME}\s*(?:on\s+)?(?:an?\s+)?)? (?:{TARGET}|(?<=on\s)(?P<bare>\d+){_BARE_ENDS})"
_REROLL_WORD = r"re-?\s?roll(?:ing|s)?\s+(?:(?:all|any|the)\s+)?"
_A_FACE = rf"(?:\d+['’]?s|(?:{IN_WORDS})e?s)\b"

_KEEP = re.compile(
    rf"""\s*(?P<word>k[hl]?(?=\s*\d)|[kd][hl](?![a-z])|(?:keep|drop)\s+(?:the\s+)?(?:highest|lowest|best|worst)\b
                |keep(?=\s+\d)) (?:\s*(?P<kept>\d+)|\s+(?P<spelt>{IN_WORDS})\b)?""",
    FLAGS,
)
# A ! that stands apart and has words after it starts another bot's comment. A lone e before a word may be a word.
_EXPLODE = re.compile(
    r"""!|\s+!(?=\s*(?:$|[-+*/)\#<>=]|\d+\+|x\s*(?:[\d(]|d[\d%])))
      | \s*e(?P<least>\d+) | \s*e(?=$|[+*/)\#]|-\d|\s++(?![<>=]|[^\x00-\x7f]|(?!vs\b)[a-z]+\b))
      | \s+explod(?:e|es|ing)(?=\s*(?:$|\#))""",
    FLAGS,
)
_LIMIT = re.compile(r"\s*(?:(?P<minimum>min?)|max?)(?P<limit>\d+)", FLAGS)
_REROLL = re.compile(
    rf"""\s*(?:ro?(?P<short_sign>{SIGN})|(?P<up_to>r)|ro)(?P<face>\d+)
      | ,?\s*{_REROLL_WORD} (?: (?P<faces>{_A_FACE}(?:\s*(?:,|and|&|or)\s*{_A_FACE})*) | {TARGET}
            | (?P<misses>misses|fails|failures|(?:failed|missed)\s+(?P<failed>hit|wound|save|roll)s)\b )""",
    FLAGS,
)
_COUNT = re.compile(rf"\s*t(?P<least>\d+) | (?:\s+|(?=[<>=])) {_NAMED_TARGET}", FLAGS)
_STAGE = re.compile(rf"(?P<link>(?:\s*,|\s*-?>(?=\s)|\s*→)?(?:\s*and\b)?(?:\s*then\b)?)\s* {_NAMED_TARGET}", FLAGS)
_NAME_AFTER = re.compile(rf"\s+{_NAME}", FLAGS)
_MORE = re.compile(rf",?\s*{_REROLL_WORD}", FLAGS)
_STRAY = re.compile(rf"\s*[-+]|[^\#]*?\b{_NAME}", FLAGS)
_HOW_OFTEN = re.compile(r"\s+(?:until|twice|forever|again|repeatedly|indefinitely|recursively)\b", FLAGS)
_ONCE = re.compile(r"\s+once\b", FLAGS)


def comparison_in(found: re.Match[str]) -> Comparison:
    """Gives the comparison that `TARGET` matched."""
    if found["sign"]:
        return Comparison(found["sign"], int(found["target"]))
    under = (found["beyond"] or "").lower() in ("less", "lower", "under")
    return Comparison("<=" if under else ">=", int(found["bound"] or found["bare"]))


def _kind_of(name: str) -> str:
    return next((kind for kind in ("hit", "wound") if name.lower().startswith(kind)), "save")


class PoolReader:
    """Puts on a pool the rules that come next in the text."""

    __slots__ = ("cursor", "name", "named_after", "pool", "rerolls_misses")

    def __init__(self, cursor: Cursor, pool: Pool) -> None:
        self.cursor, self.pool = cursor, pool
        self.name = "hit"
        """What the roll being read is for."""
        self.named_after = False
        """Whether that was said after its number, as in `3+ to hit`."""
        self.rerolls_misses = False

    def read(self) -> Comparison | None:
        """Reads the rules. Gives back a comparison that can only have been meant for the total."""
        cursor, pool = self.cursor, self.pool
        # Most dice have a sign next, which spares the patterns.
        while cursor.at < cursor.end and cursor.text[cursor.at] not in "+-*/)" and self.rule():
            pass
        if not pool.counts:
            if self.rerolls_misses:
                cursor.refuse("a miss needs a number for each die to meet, as in 6d6 4+ reroll misses.")
            return None
        while self.stage():
            pass
        if pool.stages and cursor.sees(_STRAY):
            cursor.refuse(
                "that could belong to any of the rolls. Give each its final number and its own re-roll, as in "
                "10d6 3+ reroll 1s then 4+ save 5+, or put # before a comment."
            )
        if self.rerolls_misses:
            pool.reroll = self.misses(pool.counts)
        lowest, highest = pool.limited(pool.die.lowest), pool.limited(pool.die.highest)
        if not (pool.stages or pool.counts.divides(lowest, highest)) and pool.counts.target > lowest:
            test, pool.counts = pool.counts, None
            return test
        if pool.explodes and pool.keep:
            cursor.refuse("exploding dice can be kept or counted, but not both. To test their total, use vs.")
        return None

    def rule(self) -> bool:
        """Reads one rule, if one comes next."""
        cursor, pool = self.cursor, self.pool
        if found := cursor.take(_KEEP):
            self.only_once(pool.keep)
            pool.keep = self.kept(found)
        elif found := cursor.take(_EXPLODE):
            self.only_once(pool.explodes)
            pool.explodes = int(found["least"] or pool.die.highest)
            if pool.die.parts > 1 or pool.die.sides == 1:
                cursor.refuse("that die cannot be rolled again on its highest face.")
            if not 1 < pool.explodes <= pool.die.highest:
                cursor.refuse(f"a d{pool.die.name} can explode from 2 to {pool.die.highest}.")
        elif found := cursor.take(_LIMIT):
            self.limit(int(found["limit"]), is_minimum=bool(found["minimum"]))
        elif found := cursor.take(_REROLL):
            self.only_once(pool.reroll or self.rerolls_misses)
            pool.reroll = self.reroll(found)
            self.rerolls_misses = pool.reroll is None
        elif not pool.counts and (found := cursor.take(_COUNT)):
            pool.counts = Comparison(">=", int(found["least"])) if found["least"] else comparison_in(found)
            self.name_first_roll(found["name"])
        return bool(found)

    def only_once(self, already: object) -> None:
        if already:
            self.cursor.refuse("these dice already have a rule of that kind.")

    def kept(self, found: re.Match[str]) -> tuple[str, int]:
        word, digits, spelt = found.groups()
        word = word.lower()
        number = SPELT.index(spelt.lower()) + 1 if spelt else int(digits or 1)
        low, drops = word.endswith(("l", "lowest", "worst")), word[0] == "d"
        kept = self.pool.count - number if drops else number
        if not 1 <= kept <= self.pool.count:
            self.cursor.refuse(f"that would keep {kept} of {self.pool.count} dice.")
        return "kl" if low != drops else "kh", kept

    def limit(self, limit: int, *, is_minimum: bool) -> None:
        pool = self.pool
        self.only_once(pool.minimum if is_minimum else pool.maximum)
        lowest, highest = pool.limited(pool.die.lowest), pool.limited(pool.die.highest)
        if not lowest <= limit <= highest:
            self.cursor.refuse(f"that limit is for each die, so it must be from {lowest} to {highest}.")
        if is_minimum:
            pool.minimum = limit
        else:
            pool.maximum = limit

    def reroll(self, found: re.Match[str]) -> Comparison | None:
        """Gives the faces that are rolled again, or None for whichever miss."""
        cursor, die = self.cursor, self.pool.die
        cursor.take(_ONCE)
        if cursor.sees(_HOW_OFTEN):
            cursor.refuse("a die is re-rolled only once.")
        if found["misses"]:
            if found["failed"] and found["failed"].lower() not in ("roll", self.name):
                cursor.refuse("put a re-roll straight after its roll, as in 10d6 3+ reroll misses then 4+.")
            return None
        if found["face"]:
            reroll = Comparison(found["short_sign"] or ("<=" if found["up_to"] else "="), int(found["face"]))
        else:
            reroll = self.listed_faces(found["faces"]) if found["faces"] else comparison_in(found)
        if not reroll.divides(die.lowest, die.highest):
            cursor.refuse(f"a re-roll must be for some faces of a d{die.name}, and not for all.")
        return Comparison("=", 1) if reroll in (("<=", 1), ("<", 2)) else reroll

    def listed_faces(self, text: str) -> Comparison:
        """Reads `1s`, or `ones and twos`."""
        words = re.findall(rf"\d+|{IN_WORDS}", text.lower())
        faces = sorted({int(word) if word.isdigit() else SPELT.index(word) + 1 for word in words})
        if len(faces) == 1:
            return Comparison("=", faces[0])
        if faces != list(range(1, len(faces) + 1)):
            self.cursor.refuse("re-roll one face, or a run of them such as 1s and 2s, <3 or 5+.")
        return Comparison("<=", faces[-1])

    def misses(self, needs: Comparison) -> Comparison:
        die = self.pool.die
        if not needs.opposite or not needs.divides(die.lowest, die.highest):
            self.cursor.refuse(f"to re-roll misses, give a number such as 4+ that a d{die.name} may pass or fail.")
        return needs.opposite

    def name_first_roll(self, name: str | None) -> None:
        """Notes what the first roll is for. A name after its number is left as a comment, unless more rules follow."""
        cursor = self.cursor
        if not name and (after := cursor.sees(_NAME_AFTER)):
            following = _STAGE.match(cursor.text, after.end())
            # In `3+ save 5+` the name is the next roll's, but no later roll is to hit.
            is_ours = following and (following["link"] or following["name"] or _kind_of(after["name"]) == "hit")
            if is_ours or _MORE.match(cursor.text, after.end()):
                name, cursor.at, self.named_after = after["name"], after.end(), True
        self.name = _kind_of(name or "hit")
        if self.name == "save":
            cursor.refuse("a save follows another roll. By itself, 6d6 5+ counts saves made, and 6d6<5 those failed.")

    def stage(self) -> bool:
        """Reads one further roll with its re-roll, if one comes next."""
        cursor, pool = self.cursor, self.pool
        found = cursor.sees(_STAGE)
        if not found or not (found["link"] or found["name"] or self.named_after):
            return False
        cursor.at = found.end()
        if len(pool.stages) + 1 == MOST_STAGES:
            cursor.refuse(f"a chain has at most {MOST_STAGES} rolls.")
        name = found["name"] or self.name_after()
        self.name = _kind_of(name or "wound")
        stage = Stage(comparison_in(found), is_save=self.name == "save")
        if again := cursor.take(_REROLL):
            stage.reroll = self.reroll(again) or self.misses(stage.needs)
        pool.stages += (stage,)
        return True

    def name_after(self) -> str | None:
        """Takes a name that follows a further roll's number, unless it is the name of the roll after that."""
        after = self.cursor.sees(_NAME_AFTER)
        if not after:
            return None
        following = _STAGE.match(self.cursor.text, after.end())
        if following and not (following["link"] or following["name"]):
            # With a bare number next, the name is ours only if that number has a name after it too.
            tail = _NAME_AFTER.match(self.cursor.text, following.end())
            if not (self.named_after and tail):
                return None
        self.cursor.at, self.named_after = after.end(), True
        return after["name"]
