"""Orders, and the lines of text that spell them.

Slash commands, buttons and order lines all come down to an `Order`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.model import Frozen
from rules.names import fold, match_word
from rules.prose import listed, quoted
from rules.refusal import Misread

LONGEST_ORDERS = 4000
MOST_LINES = 100


@dataclass(frozen=True)
class Verb:
    """What may follow a verb. `main` and `who` may be written without their names."""

    main: str | None = None
    named: tuple[str, ...] = ()
    takes_who: bool = True

    @property
    def options(self) -> tuple[str, ...]:
        return (*(["who"] if self.takes_who else []), *([self.main] if self.main else []), *self.named)


VERBS: Mapping[str, Verb] = {
    "fire": Verb("target", ("weapon", "figures", "range", "cover", "own_cover", "building")),
    "melee": Verb("target"),
    "morale": Verb(None, ("cover",)),
    "camp": Verb("order", ("min_chance", "weapon", "shots", "target", "face", "range")),
    "interrupt": Verb("target", ("weapon", "range", "after", "cover", "own_cover")),
    "move": Verb("to", ("face", "points", "cover")),
    "do": Verb("what"),
    "done": Verb("seat", takes_who=False),
    "give": Verb("item", ("damage", "ammo")),
}


class Order(Frozen):
    verb: str
    options: dict[str, str] = {}
    bare: bool = False
    """The main option was written without its name, so its first word may really be `who`."""

    @classmethod
    def of(cls, verb: str, /, **options: object) -> "Order":
        given = {name: str(value).strip() for name, value in options.items() if value is not None}
        return cls(verb=verb, options={name: value for name, value in given.items() if value})

    def get(self, option: str) -> str | None:
        return self.options.get(option)

    def need(self, option: str, example: str) -> str:
        if option not in self.options:
            raise Misread(f"That needs {option} too, such as {option}:{example}.")
        return self.options[option]

    def takes(self, *options: str) -> None:
        """Refuses options that mean nothing here, so that none is silently ignored."""
        if extra := [name for name in self.options if name not in options]:
            useful = f" It takes {listed(options)}." if options else ""
            raise Misread(f"Here, {self.verb} has no use for {listed(extra)}.{useful}")

    def with_who(self, names: Iterable[str]) -> "Order":
        """Reads `move Guards` and `do Red reload`, which take knowing whose names those are."""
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
        """The order as a line, without the option names that a line may leave out."""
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
    if not re.search(r"""[\s;:=]|^["“„'‘]""", value):
        return value
    marks = next((pair for pair in ('""', "''", "“”") if not set(pair) & set(value)), "‘’")
    return f"{marks[0]}{value}{marks[1]}"


# A quote opens only at the start of a value, so that the inch mark of range:10" is not one.
_TOKEN = re.compile(
    r"""(?P<end>;)
      | (?:(?P<name>[^\W\d][\w-]*)[:=][ \t]*)?
        (?:"(?P<a>[^"]*)" | [“„](?P<b>[^“”]*)[”“] | '(?P<c>[^']*)' | ‘(?P<d>[^’]*)’ | (?P<word>[^\s;]+))""",
    re.VERBOSE,
)

_Token = tuple[str | None, str]


def parse(text: str, verbs: Mapping[str, Verb] = VERBS) -> list[Order]:
    """Every order in `text`: one a line, or split by semicolons. A refusal names the line."""
    if len(text) > LONGEST_ORDERS:
        raise Misread(f"Orders are at most {LONGEST_ORDERS} characters. Send them in two parts.")
    orders = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            orders += [_order(tokens, verbs) for tokens in _statements(line) if tokens]
        except Misread as refusal:
            raise Misread(f"Line {number}, {quoted(line)}: {refusal}") from None
    if not orders:
        raise Misread("There is no order there. Write one a line, such as: fire 3 1 range:10")
    if len(orders) > MOST_LINES:
        raise Misread(f"That is {len(orders)} orders, and {MOST_LINES} is the most at once.")
    return orders


def _statements(line: str) -> Iterator[list[_Token]]:
    if line.lstrip().startswith("#"):
        return
    tokens: list[_Token] = []
    for token in _TOKEN.finditer(line):
        if token["end"]:
            yield tokens
            tokens = []
            continue
        if token["word"] and token["word"][0] in '"“„' and len(token["word"]) > 1:
            raise Misread("A quotation mark is never closed.")
        if token["word"] and token["word"].endswith(":") and not token["name"]:
            raise Misread(f"Nothing follows {quoted(token['word'])}.")
        tokens.append((token["name"], next(v for v in token.group(*"abcd", "word") if v is not None)))
    yield tokens


def _order(tokens: list[_Token], verbs: Mapping[str, Verb]) -> Order:
    (label, first), *rest = tokens
    name = match_word(label or first.removeprefix("/"), verbs, "order")
    verb = verbs[name]
    words = [first] if label else []
    options: dict[str, str] = {}
    last = None
    for option, value in rest:
        if option and not verb.options:
            raise Misread(f"{name} takes no options.")
        if option:
            last = match_word(option, verb.options, f"option of {name}")
            _put(options, last, value)
        elif last:  # as in `range:10 in` or `weapon:head shot`
            options[last] += f" {value}"
        else:
            words.append(value)
    if (
        words
        and verb.takes_who
        and "who" not in options
        and (verb.main in options or _starts_with_who(name, verb, words))
    ):
        options["who"] = words.pop(0)
    if words and verb.main is None:
        raise Misread(f"{quoted(' '.join(words))} is left over. Options are written name:value.")
    if words and verb.main:
        _put(options, verb.main, " ".join(words))
    order = Order.of(name, **options)
    return order.but(bare=True) if words and "who" not in options else order


def _starts_with_who(name: str, verb: Verb, words: list[str]) -> bool:
    if verb.main is None or (name == "interrupt" and len(words) == 1):
        return True
    if len(words) == 1:
        return name == "camp" and words[0][:1].isdigit()
    # The main option of these may itself be several words, so only an id is taken for `who`.
    return name not in {"do", "camp", "move"} or words[0][:1].isdigit()


def _put(options: dict[str, str], name: str, value: str) -> None:
    if name in options:
        raise Misread(f"{name} is given twice.")
    options[name] = value
