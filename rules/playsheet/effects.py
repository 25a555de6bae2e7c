"""What a result does, as a playsheet writes it: `target casualty, +1 markers, test morale, (falls back 4 in)`."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from rules.files.coercion import suggestion
from rules.playsheet.phrases import key, plain, whose
from rules.refusal import Misread
from rules.text.english import quoted

_WORDS = re.compile(r"(?:\b(target|both) )?\(([^()]*)\)")
_ROLLED = re.compile(r"(?:^|[ +-])[0-9]*d[0-9]+ ")
_NOTHING = ("", "-", "nothing", "no effect")


class Effect(NamedTuple):
    kind: Literal["casualty", "destroyed", "add", "subtract", "set", "test", "words"]
    on_target: bool = False
    what: str = ""
    """The counter, the test, or the words."""
    amount: str = "1"
    """A number, or the name of something that has one."""


class Vocabulary(NamedTuple):
    """The names that an effect can use. Each mapping is by key."""

    counters: Mapping[str, str]
    states: Mapping[str, tuple[str, int, str]]
    """Its counter, its place there, and its name."""
    tests: Mapping[str, str]
    is_a_number: Callable[[str], bool]


def read_effects(text: str, vocabulary: Vocabulary) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for part in re.split("[,;]", _WORDS.sub("", text)):
        if plain(part) not in _NOTHING:
            read = list(_read_one(plain(part).removesuffix("."), vocabulary))
            if effects and effects[-1].on_target and not read[-1].on_target:
                advice = f'Write "target {plain(part)}", or put it first if it falls on whoever rolled.'
                raise Misread(f"{quoted(part.strip())} could be for either of them. {advice}")
            effects += read
    said = (f"{whom} {words.strip()}".strip() for whom, words in _WORDS.findall(text) if words.strip())
    return (*effects, *(Effect("words", what=words) for words in said))


def _read_one(text: str, vocabulary: Vocabulary) -> Iterator[Effect]:
    on_target, rest = whose(text.removeprefix("both "))
    effect = _meaning(rest, vocabulary)
    if effect is None and _ROLLED.search(rest):
        raise Misread(f"The amount in {quoted(text)} cannot be rolled. Set off a test whose table has each amount.")
    if effect is None:
        known = [*vocabulary.counters.values(), *(name for *_, name in vocabulary.states.values())]
        known += ["casualty", "destroyed", *(f"test {name}" for name in vocabulary.tests.values())]
        advice = suggestion(re.sub(r"^[+-]\S+ ", "", rest), known)
        raise Misread(f"{quoted(text)} has no meaning here. {advice} Words for the referee go in (brackets).")
    yield effect._replace(on_target=on_target)
    if text.startswith("both "):
        yield effect._replace(on_target=True)


def _meaning(text: str, vocabulary: Vocabulary) -> Effect | None:
    counters, states, tests, is_a_number = vocabulary
    if key(text) in states:
        counter, place, _ = states[key(text)]
        return Effect("set", what=counter, amount=str(place))
    if key(text) in counters:
        return Effect("set", what=counters[key(text)])
    if text == "destroyed":
        return Effect("destroyed")
    if found := re.fullmatch("(?:(.+) )?casualt(?:y|ies)", text):
        amount = found[1] if found[1] not in (None, "a") else "1"
        return Effect("casualty", amount=amount) if is_a_number(amount) else None
    if (found := re.fullmatch("(?:not|no) (.+)", text)) and key(found[1]) in counters:
        return Effect("set", what=counters[key(found[1])], amount="0")
    if (found := re.fullmatch("(?:then )?(?:tests?|rolls?|then) (.+)", text)) and key(found[1]) in tests:
        return Effect("test", what=tests[key(found[1])])
    words = text[1:].split() if text[0] in "+-" else []
    for split in range(1, len(words)):
        amount, counter = " ".join(words[:split]), key(" ".join(words[split:]))
        if counter in counters and is_a_number(amount):
            return Effect("add" if text[0] == "+" else "subtract", what=counters[counter], amount=amount)
    return None
