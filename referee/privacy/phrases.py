"""Words that people type into play: a ruling's reason, a marker's label, or a card played as text.

Unlike a note, a phrase is copied into states and later rolls, and the rules limit its length and tell markers apart by
it. So it is replaced whole, and in the same way wherever it stands.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from referee.game.rulings import LONGEST_REASON
from referee.journal.entry import Json
from referee.privacy.names import Swap, is_placeholder, objects_in, placeholders
from rules.text.english import shortened
from rules.text.names import fold, tidy

_OPTIONS = ("why", "label")


class Phrases:
    """Those of a trail's phrases that a person was the first to type, or that have their name in them."""

    def __init__(self, journal: Iterable[tuple[Json, Json]], record: Json, user_id: str, words: Swap) -> None:
        typed = list(_with_authors(journal, record))
        must_go: dict[str, bool] = {}
        for author, phrase in typed:
            key = _key(phrase)
            is_theirs = must_go.get(key, author in (user_id, None))
            must_go[key] = not is_placeholder(phrase) and (is_theirs or words(tidy(phrase)) != tidy(phrase))
        unused = placeholders(taken=must_go)
        self.new_phrases = {key: next(unused) for key, goes in must_go.items() if goes}
        self._in_refusals = Swap({tidy(old): new for _, old in typed if (new := self.new_phrases.get(_key(old)))})

    def erase(self, stored: Any) -> Any:
        """Gives some JSON without those phrases."""
        if not self.new_phrases:
            return stored
        if isinstance(stored, list):
            return [self.erase(part) for part in stored]
        if not isinstance(stored, dict):
            return stored
        erased = {field: self.erase(part) for field, part in stored.items()}
        match stored:
            case {"verb": _, "options": dict(options)}:
                erased["options"] = {option: self._option(option, value) for option, value in options.items()}
            case {"reasons": list(refusals)}:  # why some men were left out of an order, which may quote a ruling
                erased["reasons"] = list(map(self._in_refusals, refusals))
            case {"code": "unusable_weapon", "text": str(refusal)}:  # or why a camper did not fire
                erased["text"] = self._in_refusals(refusal)
            case _ if field := _field_with_a_phrase(stored):
                erased[field] = self.new_phrases.get(_key(stored[field]), stored[field])
        return erased

    def _option(self, option: str, value: str) -> str:
        if option in _OPTIONS:
            return self.new_phrases.get(_key(value), value)
        if option == "what":  # such as `card Lag`, or `Red card Lag`
            words = value.split()
            for end, word in enumerate(words, 1):
                if fold(word) == "card" and (new := self.new_phrases.get(_key(" ".join(words[end:])))):
                    return " ".join([*words[:end], new])
        return value


def _key(phrase: str) -> str:
    return fold(tidy(phrase))


def _field_with_a_phrase(stored: Json) -> str | None:
    """Knows an object by its shape, since elsewhere a `why` or a `reason` is a code."""
    match stored:
        case {"why": str(), "amount": _}:
            return "why"
        case {"reason": str(), "amount": _}:
            return "reason"
        case {"label": str(), "who": _}:
            return "label"
        case {"way": str(), "code": "ruled"}:
            return "way"
        case {"kind": "frag.text_played", "text": str()} if not stored.get("card"):
            return "text"
    return None


def _with_authors(journal: Iterable[tuple[Json, Json]], record: Json) -> Iterator[tuple[str | None, str]]:
    """Gives each phrase, oldest first, with the id of whoever typed it, or None where that is not on record."""
    for body, secret in journal:
        battles = [event for event in body["events"] if event["kind"] in ("battle_scored", "battle_decided")]
        scored = [event.get("result") or event.get("verdict") or {} for event in battles]
        yield from ((None, result["way"]) for result in scored if result.get("code") == "ruled")
        yield from ((None, phrase) for phrase in _typed_in(secret.get("edits")))
        author = body["action"].get("by", {}).get("id")
        yield from ((author, phrase) for phrase in _typed_in([body, secret]))
    yield from ((None, phrase) for phrase in _typed_in(record.get("edits")))


def _typed_in(stored: object) -> Iterator[str]:
    for found in objects_in(stored):
        match found:
            case {"verb": "winner", "options": {"why": str(why)}}:
                yield from (why, shortened(why, LONGEST_REASON))
            case {"verb": _, "options": dict(options)}:
                yield from (options[option] for option in _OPTIONS if option in options)
            case {"text": str(text)} if _field_with_a_phrase(found):
                yield text
