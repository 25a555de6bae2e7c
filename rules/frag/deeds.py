"""Reading `/do` in Frag."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from rules.frag.state import Arena
from rules.refusal import Misread
from rules.text.names import fold, match, match_word


class DeedKind(StrEnum):
    PLAY = auto()
    DISCARD = auto()
    DROP = auto()
    PICK_UP = auto()
    BLOOD = auto()
    POWER_UP = auto()
    ACID = auto()
    JUMP = auto()
    TELEPORT = auto()
    WAIT = auto()
    LET_GO = auto()
    FOLLOW_ORDER = auto()


class TypedDeed(NamedTuple):
    kind: DeedKind
    subject: str | None = None
    """A card's full name, or for a deed that takes no card, whatever followed it."""
    on: str | None = None
    """The weapon that a gadget goes on."""


WORDS = {
    DeedKind.PLAY: "play",
    DeedKind.DISCARD: "discard",
    DeedKind.DROP: "drop",
    DeedKind.PICK_UP: "pick up",
    DeedKind.BLOOD: "blood",
    DeedKind.POWER_UP: "power-up",
    DeedKind.ACID: "acid",
    DeedKind.JUMP: "jump",
    DeedKind.TELEPORT: "teleport",
    DeedKind.WAIT: "wait",
    DeedKind.LET_GO: "let them go",
    DeedKind.FOLLOW_ORDER: "standing order",
}
"""What a player types for each."""
_SYNONYMS = {
    "use": DeedKind.PLAY,
    "drop": DeedKind.DISCARD,  # on the tabletop, where Umpire holds no hand to discard from
    "take": DeedKind.PICK_UP,
    "heal": DeedKind.BLOOD,
    "draw": DeedKind.POWER_UP,
    "let him go": DeedKind.LET_GO,  # released buttons and exports spell it so
}
_WITH_A_CARD = (DeedKind.PLAY, DeedKind.DISCARD, DeedKind.DROP, DeedKind.PICK_UP)
_MOST_WORDS = 3


def read_deed(arena: Arena, what: str, kinds: Sequence[DeedKind], examples: Iterable[str] = ()) -> TypedDeed:
    """Reads text such as `play scope on carbine` as one of `kinds`. A card's name alone plays it.

    `examples` are deeds that would be accepted now, for a refusal to suggest.
    """
    # A refusal lists the first spelling of each kind, so the synonyms come last.
    spellings = {WORDS[kind]: kind for kind in kinds}
    spellings |= {word: kind for word, kind in _SYNONYMS.items() if kind in kinds and word not in spellings}
    weapons = arena.weapon_names()
    cards = weapons + [card.name for card in arena.cards.gadgets if card.name not in weapons]

    kind, rest = _split_deed(re.sub("(?i)armor", "armour", what), spellings)
    subject, on = _split_at_on(rest)
    if kind is None:
        meanings: dict[str, DeedKind | str] = {**spellings, **{card: card for card in cards}}
        meant = match(subject, meanings, "action")
        if isinstance(meant, DeedKind):
            kind = meant
            subject = ""
        else:
            kind = DeedKind.PLAY
            subject = meant

    if kind is DeedKind.PICK_UP and fold(subject) == WORDS[DeedKind.BLOOD]:
        return TypedDeed(DeedKind.BLOOD)
    if kind not in _WITH_A_CARD:
        return TypedDeed(kind, subject or None)
    if not subject and kind is not DeedKind.PICK_UP:
        example = next((deed for deed in examples if deed.startswith(WORDS[kind])), None)
        if example is None:
            raise Misread(f"Name the card too, after “{WORDS[kind]}”.")
        raise Misread(f"Name the card too, such as: {example}")
    card = match_word(subject, cards, "card") if subject else None
    weapon = match_word(on, weapons, "weapon") if on else None
    return TypedDeed(kind, card, weapon)


def _split_deed(text: str, spellings: Mapping[str, DeedKind]) -> tuple[DeedKind | None, str]:
    """Gives the deed that `text` begins with, if one is spelt in full, and the words after it."""
    kinds = {fold(word): kind for word, kind in spellings.items()}
    words = text.split()
    for length in range(_MOST_WORDS, 0, -1):
        start = fold(" ".join(words[:length]))
        if start in kinds:
            return kinds[start], " ".join(words[length:])
    return None, " ".join(words)


def _split_at_on(text: str) -> tuple[str, str]:
    """Splits `scope on carbine` into the card and the weapon, which is empty if none is named."""
    on = re.search(r"\son\s", text, re.IGNORECASE)
    if on is None:
        return text, ""
    return text[: on.start()], text[on.end() :]
