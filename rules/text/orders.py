"""Reading order lines."""

import re
from collections.abc import Iterator, Mapping

from rules.orders import VERBS, Order, Verb
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import match_word

LONGEST_ORDERS = 4000
MOST_LINES = 100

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
