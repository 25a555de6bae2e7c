"""Reading order lines."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.orders import VERBS, Order, Verb
from rules.refusal import Misread, UnknownName
from rules.text.english import quoted
from rules.text.likeness import begun
from rules.text.names import match_word

LONGEST_ORDERS = 4000
MOST_LINES = 100


def _in_single_quotes(opening: str, closing: str) -> str:
    """Gives the pattern of a quotation that no apostrophe ends early, as in ‘Léon’s café’ or ‘the boys’ club’."""
    after_a_plural = rf"""(?<=s){closing}(?:[ ][^\s;:='‘"“„][^\s;:=]*){{1,6}}?"""
    return rf"{opening}.*?(?:{after_a_plural})?{closing}(?=[.,!]?(?:[\s;]|$))"


_QUOTED = "|".join(
    [
        '"[^"]*"',
        "[“„][^“”]*[”“]",
        _in_single_quotes("'", "'"),
        _in_single_quotes("‘", "’"),
        '["“„”][^"“”]*["“”]',  # a phone curls some marks and not others
        _in_single_quotes("['‘‚]", "['’‘]"),
        "«[^»]*»",
    ]
)
# A quote opens only at the start of a value, so that the inch mark of range:10" is not one.
_TOKEN = re.compile(
    rf"""(?P<end>;)
      | (?:(?P<name>[^\W\d][\w-]*)[:=][ \t]*)?
        (?:(?P<quoted>{_QUOTED})(?:[.,!](?![^\s;]))? | (?P<word>[^\s;]+))""",
    re.VERBOSE,
)


class UnknownOrder(Misread):
    """A line starts with a word that is no verb."""

    def __init__(self, typed: str, refusal: Misread) -> None:
        super().__init__(*refusal.spans)
        self.typed = typed


class _Token(NamedTuple):
    option: str | None
    value: str


def parse(text: str, verbs: Mapping[str, Verb] = VERBS) -> list[Order]:
    """Reads every order in `text`: one a line, or split by semicolons. A refusal names the line."""
    _check_length(text)
    orders = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            orders += _orders_on(line, verbs)
        except Misread as refusal:
            raise Misread(f"Line {number}, {quoted(line)}: ", *refusal.spans) from None
    return _counted(orders)


def parse_line(line: str, verbs: Mapping[str, Verb] = VERBS) -> list[Order]:
    """Reads the orders on a line that stands alone, and so needs no number in a refusal."""
    _check_length(line)
    return _counted(_orders_on(line, verbs))


def _check_length(text: str) -> None:
    if len(text) > LONGEST_ORDERS:
        raise Misread(f"Orders are at most {LONGEST_ORDERS} characters. Send them in two parts.")


def _counted(orders: list[Order]) -> list[Order]:
    if not orders:
        raise Misread("There is no order there. Write one a line, such as: fire 3 1 range:10")
    if len(orders) > MOST_LINES:
        raise Misread(f"That is {len(orders)} orders, and {MOST_LINES} is the most at once.")
    return orders


def _orders_on(line: str, verbs: Mapping[str, Verb]) -> list[Order]:
    return [_order(tokens, verbs) for tokens in _statements(line) if tokens]


def _statements(line: str) -> Iterator[list[_Token]]:
    if line.lstrip().startswith("#"):
        return
    tokens: list[_Token] = []
    for token in _TOKEN.finditer(line):
        if token["end"]:
            yield tokens
            tokens = []
            continue
        word = token["word"]
        if word and word[0] in '"“„' and len(word) > 1:
            raise Misread("A quotation mark is never closed.")
        if word and word.endswith(":") and not token["name"]:
            raise Misread(f"Nothing follows {quoted(word)}.")
        tokens.append(_Token(token["name"], word or token["quoted"][1:-1]))
    yield tokens


def _verb_called(typed: str, verbs: Mapping[str, Verb]) -> str:
    try:
        return match_word(typed, verbs, "order")
    except UnknownName as refusal:
        raise UnknownOrder(typed, refusal) from None


def _order(tokens: list[_Token], verbs: Mapping[str, Verb]) -> Order:
    first, *rest = tokens
    name = _verb_called(first.option or first.value.removeprefix("/"), verbs)
    verb = verbs[name]
    words, options = _words_and_options(name, verb, rest)
    if first.option:  # as in `fire: 3`
        words.insert(0, first.value)
    lacks_who = verb.takes_who and "who" not in options
    unnamed = tuple(words) if lacks_who and verb.main not in options else ()
    if words and lacks_who and (verb.main is None or verb.main in options) and not words[0][:1].isdigit():
        words = [" ".join(words)]  # they can only be a name
    if words and lacks_who and (verb.main in options or _starts_with_who(name, verb, words)):
        options["who"] = words.pop(0)
    if not words:
        return Order.of(name, **options)
    if verb.main is None:
        raise Misread(f"{quoted(' '.join(words))} is left over. Options are written name:value.")
    _put(options, verb.main, " ".join(words))
    return Order.of(name, **options).but(bare="who" not in options, words=unnamed)


def _words_and_options(name: str, verb: Verb, tokens: list[_Token]) -> tuple[list[str], dict[str, str]]:
    """Parts the words that come before any option from the options."""
    words: list[str] = []
    options: dict[str, str] = {}
    last = None
    for option, value in tokens:
        if option and not verb.options:
            raise Misread(f"{name} takes no options.")
        if option:
            usual = begun(option, (each for each in verb.options if each not in verb.rarer))
            last = match_word(option, usual or verb.options, f"option of {name}")
            _put(options, last, value)
        elif last:  # as in `range:10 in` or `weapon:head shot`
            options[last] += f" {value}"
        else:
            words.append(value)
    return words, options


def _starts_with_who(name: str, verb: Verb, words: list[str]) -> bool:
    starts_with_id = words[0][:1].isdigit()
    if verb.main is None or (name == "interrupt" and len(words) == 1):
        return True
    if len(words) == 1:
        return name == "camp" and starts_with_id
    # The main option of these may itself be several words, so only an id is taken for `who`.
    return name not in {"do", "camp", "move"} or starts_with_id


def _put(options: dict[str, str], name: str, value: str) -> None:
    if name in options:
        raise Misread(f"{name} is given twice.")
    options[name] = value
