"""An order, and how to spell it as a line. `rules/text/orders.py` reads one back.

Slash commands, buttons and order lines all come down to an `Order`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import Field

from rules.model import Frozen
from rules.refusal import Misread, MissingOption
from rules.text.english import listed
from rules.text.names import fold


@dataclass(frozen=True)
class Verb:
    """What may follow a verb. `main` and `who` may be written without their names."""

    main: str | None = None
    named: tuple[str, ...] = ()
    takes_who: bool = True
    rarer: tuple[str, ...] = ()
    """More named options. A shortened name means one of these only if it fits no other, so `wh:` stays `who:`."""

    @property
    def options(self) -> tuple[str, ...]:
        options = [*self.named, *self.rarer]
        if self.main:
            options.insert(0, self.main)
        if self.takes_who:
            options.insert(0, "who")
        return tuple(options)


_RULING = ("modifier", "why")
_OF_A_PLAYSHEET = ("weapon", "cover", "own_cover", "with", *_RULING)

VERBS: Mapping[str, Verb] = {
    "fire": Verb("target", ("weapon", "figures", "range", "cover", "own_cover", "building"), rarer=("with", *_RULING)),
    "melee": Verb("target", rarer=_OF_A_PLAYSHEET),
    "morale": Verb(None, ("cover",), rarer=("with", *_RULING)),
    "camp": Verb("order", ("min_chance", "weapon", "shots", "target", "face", "range")),
    "interrupt": Verb("target", ("weapon", "range", "after", "cover", "own_cover"), rarer=_RULING),
    "move": Verb("to", ("face", "points", "cover")),
    "do": Verb("what", rarer=("target", "range", *_OF_A_PLAYSHEET)),
    "done": Verb("seat", takes_who=False),
    "give": Verb("item", ("damage", "ammo")),
}


class Order(Frozen):  # noqa: PLW1641  # its options are a dict, so it never had a hash
    verb: str
    options: dict[str, str] = {}
    bare: bool = False
    """The main option was written without its name, so its first word may really be `who`."""
    words: tuple[str, ...] = Field(default=(), exclude=True, repr=False)
    """A line's unnamed words, in case they were parted wrongly. They are neither stored nor compared."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Order):
            return NotImplemented
        return (self.verb, self.options, self.bare) == (other.verb, other.options, other.bare)

    @classmethod
    def of(cls, verb: str, /, **options: object) -> "Order":
        """Makes an order, leaving out the options that are None or blank."""
        given = {name: str(value).strip() for name, value in options.items() if value is not None}
        return cls(verb=verb, options={name: value for name, value in given.items() if value})

    def get(self, option: str) -> str | None:
        return self.options.get(option)

    def need(self, option: str, example: str) -> str:
        """Gives an option's value, or refuses with an example of one."""
        if option not in self.options:
            raise MissingOption(option, example)
        return self.options[option]

    def takes(self, *options: str) -> None:
        """Refuses options that mean nothing here, so that none is silently ignored."""
        if extra := [name for name in self.options if name not in options]:
            useful = f" It takes {listed(options)}." if options else ""
            raise Misread(f"Here, {self.verb} has no use for {listed(extra)}.{useful}")

    def with_who(self, names: Iterable[str]) -> "Order":
        """Reads `move Guards` and `do Red reload`, in which only the roster tells where the name ends."""
        main = VERBS[self.verb].main if self.verb in VERBS else None
        if not self.bare or "who" in self.options or main not in self.options:
            return self
        known = {fold(name) for name in names}
        words = self.options[main].split()
        for end in range(len(words), 0, -1):
            who = " ".join(words[:end])
            unit = re.match(r"\d+(?=[a-z,])", who.lower()) if end == 1 else None
            if fold(unit[0] if unit else who) in known:
                return Order.of(self.verb, **{**self.options, "who": who, main: " ".join(words[end:])})
        return self

    def __str__(self) -> str:
        """Spells the order as a line, without the option names that a line may leave out."""
        options = dict(self.options)
        words = [self.verb]
        if verb := VERBS.get(self.verb):
            who = options.get("who", "")
            if who[:1].isdigit() and (verb.main is None or verb.main in options):
                words.append(_quote(options.pop("who")))
            if verb.main in options and (len(words) == 2 or not options[verb.main][0].isdigit()):
                words.append(_quote(options.pop(verb.main)))
        return " ".join(words + [f"{name}:{_quote(value)}" for name, value in options.items()])


def _quote(value: str) -> str:
    if not re.search(r"""[\s;:=]|^["“„”'‘‚«]""", value):
        return value
    marks = next((pair for pair in ('""', "''", "“”") if not set(pair) & set(value)), "‘’")
    return f"{marks[0]}{value}{marks[1]}"
