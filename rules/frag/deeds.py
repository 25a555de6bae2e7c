"""Reading `/do` in Frag."""

import re
from collections.abc import Sequence

from rules.frag.state import Arena
from rules.refusal import Misread
from rules.text.names import fold, match, match_word

_SPELLINGS = {"use": "play", "drop": "discard", "take": "pick up", "heal": "blood", "draw": "power-up"}
_WITH_A_CARD = ("play", "discard", "drop", "pick up")


def read_deed(arena: Arena, what: str, deeds: Sequence[str]) -> tuple[str, str | None, str | None]:
    """`play scope on carbine` as (deed, card, weapon). A card's name alone plays it."""
    spellings = {word: deed for word, deed in _SPELLINGS.items() if deed in deeds} | {deed: deed for deed in deeds}
    by_fold = {fold(word): deed for word, deed in spellings.items()}
    cards = dict.fromkeys([*arena.weapon_names(), *(card.name for card in arena.cards.gadgets)])
    words = re.sub("(?i)armor", "armour", what).split()
    length = next((n for n in (3, 2, 1) if fold(" ".join(words[:n])) in by_fold), 0)
    deed, rest = by_fold.get(fold(" ".join(words[:length]))), " ".join(words[length:])
    name, _, on = re.sub(r"(?i) on ", " on ", rest).partition(" on ")
    if deed is None:
        chosen = match(name, {**spellings, **{card: card for card in cards}}, "action")
        deed, name = (chosen, "") if chosen in deeds else ("play", chosen)
    if deed == "pick up" and fold(name) == "blood":
        return "blood", None, None
    if deed not in _WITH_A_CARD:
        return deed, name or None, None
    if not name and deed != "pick up":
        raise Misread(f"Name the card too, such as: {deed} {next(reversed(cards))}")
    card = match_word(name, cards, "card") if name else None
    return deed, card, match_word(on, dict.fromkeys(arena.weapon_names()), "weapon") if on else None
