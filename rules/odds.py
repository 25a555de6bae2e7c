"""Reading a question for `/odds` from one line: about dice, or about any game's rules."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from rules.dice import distributions, notation
from rules.dice.requests import Request, roll_request
from rules.dice.throws import Dice
from rules.events import Event
from rules.forms import Form, Option
from rules.model import Frozen
from rules.orders import Order
from rules.questions import Hope, Question
from rules.refusal import Misread
from rules.registry import GAMES
from rules.text.english import listed


class DiceQuestion(Question):
    game = ""
    form = Form(
        "dice", "The chance of every total", (Option("dice", "Such as 2d6+1, 4d6kh3, 6d6 4+, d66", required=True),)
    )
    reading: str

    @classmethod
    def topic(cls) -> str:
        return "dice"

    @classmethod
    def read(cls, order: Order, tables: None = None) -> Self:
        request, *more = notation.read(order.need("dice", "3d6"))
        if more or request.repeats > 1:
            raise Misread("Odds are for one roll at a time. Leave out the ; or the repeats.")
        return cls(reading=str(request))

    @property
    def request(self) -> Request:
        return notation.read(self.reading)[0]

    @property
    def values(self) -> tuple[object, ...]:
        return (self.reading,)

    @property
    def query(self) -> str:
        return f"dice {self.reading}"

    @property
    def hope(self) -> Hope | None:
        return Hope(("pass",), "pass") if self.request.test else None

    def odds(self) -> dict[str, Fraction]:
        request = self.request
        if request.test:
            chance = distributions.chance_of_passing(request.expression, request.test)
            return {"pass": chance, "fail": 1 - chance}
        return {str(total): chance for total, chance in distributions.chances(request.expression).items()}

    def roll(self, dice: Dice) -> Event:
        return roll_request(self.request, dice)


def read_query(text: str, tables_by_game: Mapping[str, Frozen] | None = None) -> Question:
    """Reads `dice 3d` or just `3d`, or `sidney fire weapon:rifle range:8`, with or without Discord's `/odds`."""
    text = re.sub(r"(?i)^/?odds\s+", "", text.strip())
    if re.match(r"(?i)[\d(\[+-]|[dwкд][\d%]|df\b|dice(?:[:=\s]|$)", text):
        dice = re.sub(r"(?i)^(?:dice(?:\s+|$))?(?:dice[:=]\s*)?", "", text)
        return DiceQuestion.read(Order.of("dice", dice=" ".join(dice.split()).strip('"“”')))
    kind, options = _split_topic(text)
    options = re.sub(r"(?i)\barmor(?=\s*[:=])", "armour", options)  # the option, and never a card's name
    options = re.sub(r"(?i),(?=\s+\w+[:=])", "", options)  # a comma between two options
    return kind.from_line(options, (tables_by_game or {}).get(kind.game))


def _split_topic(text: str) -> tuple[type[Question], str]:
    """Finds the kind of question that `text` begins with, and gives it with the rest of the text."""
    words = text.split()
    for game in GAMES.values():
        for kind in game.questions:
            for topic in (kind.topic().split(), *([*name.lower().split(), kind.form.name] for name in game.names)):
                if [word.lower() for word in words[: len(topic)]] == topic:
                    return kind, " ".join(words[len(topic) :])
    topics = [kind.topic() for game in GAMES.values() for kind in game.questions]
    raise Misread(f"A query begins with {listed([DiceQuestion.topic(), *topics], 'or')}.")
