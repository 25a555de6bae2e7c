"""The six questions that `/odds` answers, and their spelling as one line."""

import re
from fractions import Fraction
from typing import Self

from rules.dice import distributions, notation
from rules.dice.throws import Dice
from rules.events import Event
from rules.frag import questions as frag
from rules.orders import Order, Verb
from rules.questions import Question
from rules.refusal import Misread
from rules.sidney import questions as sidney
from rules.sniper import questions as sniper
from rules.text.english import listed
from rules.text.orders import parse


class DiceQuestion(Question):
    topic = "dice"
    options = ("dice",)
    reading: str

    @classmethod
    def read(cls, order: Order) -> Self:
        request, *more = notation.read(order.need("dice", "3d6"))
        if more or request.repeats > 1:
            raise Misread("Odds are for one roll at a time. Leave out the ; or the repeats.")
        return cls(reading=str(request))

    @property
    def request(self) -> notation.Request:
        return notation.read(self.reading)[0]

    @property
    def values(self) -> tuple[object, ...]:
        return (self.reading,)

    def odds(self) -> dict[str, Fraction]:
        return {str(total): chance for total, chance in distributions.chances(self.request.expression).items()}

    def roll(self, dice: Dice) -> Event:
        return notation.roll(self.request, dice)


_KINDS: tuple[type[Question], ...] = (
    DiceQuestion,
    sidney.FireQuestion,
    sidney.MoraleQuestion,
    frag.FireQuestion,
    sniper.FireQuestion,
    sniper.MeleeQuestion,
)
QUESTIONS = {kind.topic: kind for kind in _KINDS}


def ask(topic: str, **options: object) -> Question:
    return QUESTIONS[topic].read(Order.of(topic, **options))


def read_query(text: str) -> Question:
    """`dice 3d` or just `3d`, or `sidney fire weapon:rifle range:8`. It may be copied from Discord, with its /odds."""
    text = re.sub(r"(?i)^/?odds\s+", "", text.strip())
    text = re.sub(r"(?i)^(sidney|sniper)(?:\s+street|!)", r"\1", text)
    if re.match(r"(?i)[\d(+-]|d[\d%]|dice[:=]", text):
        text = f"dice {text}"
    first, second, rest = [*text.split(None, 2), "", "", ""][:3]
    if first.lower() == "dice":
        return ask("dice", dice=re.sub(r"(?i)^dice[:=]\s*", "", f"{second} {rest}".strip()).strip('"“”'))
    if not (kind := QUESTIONS.get(f"{first} {second}".lower())):
        raise Misread(f"A query begins with {listed(QUESTIONS, 'or')}.")
    rest = re.sub(r"(?i),(?=\s+\w+[:=])", "", re.sub(r"(?i)\barmor\b", "armour", rest))
    try:
        order, *more = parse(f"{second} {rest}", {second.lower(): Verb(None, kind.options, takes_who=False)})
    except Misread as error:
        raise Misread(str(error).removeprefix("Line 1, ")) from None
    if more:
        raise Misread("Ask one query at a time.")
    return kind.read(order)


def query_of(question: Question) -> str:
    """What `read_query` reads back. Options at their defaults are left out, so that it fits a button."""
    if isinstance(question, DiceQuestion):
        return f"dice {question.reading}"
    values = ("yes" if value is True else value or None for value in question.values)
    options = {name: value for name, value in zip(question.options, values, strict=True) if value or name == "range"}
    return str(Order.of(question.topic, **{name: value or 0 for name, value in options.items()}))
