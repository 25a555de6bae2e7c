"""Reading `/do` in Frag."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from rules.frag.cards import by_spelling
from rules.frag.state import Arena
from rules.refusal import Misread, UnknownName
from rules.text.names import fold, match
from rules.text.spans import TextSpan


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
    """The weapon that a gadget goes on, or the id of the fighter whose stat it changes."""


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


def words_of_card(arena: Arena, what: str) -> str | None:
    """Gives what follows `card`, which counts only in full and where it begins no card's name.

    So `car` is still the carbine, and `card shark` a card of that name.
    """
    first, _, rest = " ".join(what.split()).partition(" ")
    names = [card.name for card in arena.cards.all]
    subject, _ = _split_at_on(what, names)
    begins_a_name = any(fold(name).startswith(fold(subject)) for name in names)
    return rest if fold(first) == "card" and not begins_a_name else None


def read_deed(
    arena: Arena,
    what: str,
    kinds: Sequence[DeedKind],
    examples: Iterable[str] = (),
    if_unknown: Sequence[TextSpan] = (),
) -> TypedDeed:
    """Reads text such as `play scope on carbine` as one of `kinds`. A card's name alone plays it.

    `examples` are deeds that would be accepted now, for a refusal to suggest. `if_unknown` ends the refusal to play
    a card that there is not.
    """
    # A refusal lists the first spelling of each kind, so the synonyms come last.
    spellings = {WORDS[kind]: kind for kind in kinds}
    spellings |= {word: kind for word, kind in _SYNONYMS.items() if kind in kinds and word not in spellings}
    weapons = arena.weapon_names()
    cards = weapons + [card.name for card in arena.cards.gadgets if card.name not in weapons]

    kind, rest = _split_deed(what, spellings)
    subject, on = _split_at_on(rest, cards)
    if kind is None:
        meanings: dict[str, DeedKind | str] = {**spellings, **by_spelling(cards)}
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
    card = _card_meant(subject, cards, if_unknown if kind is DeedKind.PLAY else ()) if subject else None
    return TypedDeed(kind, card, _played_on(arena, card, on) if on else None)


def _card_meant(typed: str, cards: Iterable[str], if_unknown: Sequence[TextSpan]) -> str:
    try:
        return match(typed, by_spelling(cards), "card")
    except UnknownName as refusal:
        raise UnknownName(*refusal.spans, *if_unknown) from None


def _played_on(arena: Arena, card: str | None, typed: str) -> str:
    gadget = arena.cards.gadget(card)
    if gadget and gadget.effect == "text":
        raise Misread(f"The {card} is played by its name alone. Tell the referee the rest.")
    if gadget and gadget.stat:
        return arena.called(typed).id
    return match(typed, by_spelling(arena.weapon_names()), "weapon")


def _split_deed(text: str, spellings: Mapping[str, DeedKind]) -> tuple[DeedKind | None, str]:
    """Gives the deed that `text` begins with, if one is spelt in full, and the words after it."""
    kinds = {fold(word): kind for word, kind in spellings.items()}
    words = text.split()
    for length in range(_MOST_WORDS, 0, -1):
        start = fold(" ".join(words[:length]))
        if start in kinds:
            return kinds[start], " ".join(words[length:])
    return None, " ".join(words)


def _split_at_on(text: str, cards: Iterable[str]) -> tuple[str, str]:
    """Splits `scope on carbine` into the card and what it goes on, if anything. A card's name may hold `on` too."""
    splits = [(text[: on.start()], text[on.end() :]) for on in re.finditer(r"\son(?=\s)", text, re.IGNORECASE)]
    splits.append((text, ""))
    names = set(map(fold, cards))
    card, on = next((split for split in reversed(splits) if fold(split[0]) in names), splits[0])
    return card, on.strip()
