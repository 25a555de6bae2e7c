"""The dice of one entry: open, sealed, or typed in by a referee."""

import re
import unicodedata
from collections.abc import Sequence

from referee.journal import proof
from rules.dice.throws import Source, Throw
from rules.model import Frozen
from rules.refusal import Misread
from rules.text.english import quoted
from rules.text.names import match_word

MOST_TYPED = 200
_DIE = r"[0-9]*[dD]([2-9]|[1-9][0-9]|100)\b"
_WORD = re.compile(rf"{_DIE}|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s,;:/\[\]()+]+")


class TypedFace(Frozen):
    face: int
    purpose: str | None = None
    """The roll that it was labelled for. Without one it goes to whichever roll comes next."""
    kept: bool = False
    """Nobody typed it: it was rolled for an order that has since been corrected."""
    sides: int = 6


def read_faces(text: str, purposes: Sequence[str]) -> list[TypedFace]:
    """Reads `6 4 4`, `hit 6 4 reserve 3`, or `d10 7 d6 3 4`. A face is a d6's until another die is named."""
    faces = []
    purpose, sides = None, 6
    words = [found[0] for found in _WORD.finditer(unicodedata.normalize("NFKC", text))]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if die := re.fullmatch(_DIE, word):
            sides = int(die[1])
        elif word[0].isalpha():
            spelt = {"defense": "defence", "move": "movement"}.get(word.lower(), word)
            purpose = match_word(spelt, purposes, "roll")
            if not (following[:1].isdigit() or re.fullmatch(_DIE, following)):
                raise Misread(f"No face follows {quoted(word)}. Write them like this: {purpose} 6 4")
        else:
            faces.append(TypedFace(face=_face(word, sides), purpose=purpose, sides=sides))
    if not 1 <= len(faces) <= MOST_TYPED:
        raise Misread(f"Give from 1 to {MOST_TYPED} faces, such as: 6 4 4")
    return faces


def _face(word: str, sides: int) -> int:
    if (word, sides) == ("0", 10):  # as most d10s are marked
        return 10
    if word not in map(str, range(1, sides + 1)):
        advice = "Put spaces between faces, 6 4 4, and name any other die first: d10 7"
        raise Misread(f"{quoted(word)} is not a face of a d{sides}. {advice}")
    return int(word)


class Stream:
    """The faces of one key and nonce, in order."""

    __slots__ = ("_key", "_nonce", "used")

    def __init__(self, key: str, nonce: str) -> None:
        self._key = key
        self._nonce = nonce
        self.used = 0

    def draw(self, count: int, sides: int) -> tuple[int, ...]:
        first = self.used
        self.used += count
        return proof.faces(bytes.fromhex(self._key), self._nonce, first, count, sides)


class EntryDice:
    def __init__(self, open_dice: Stream, sealed_dice: Stream, rolls: int, sealed_rolls: int) -> None:
        self._open = open_dice
        self._sealed = sealed_dice
        self._rolls = rolls
        self._sealed_rolls = sealed_rolls
        self.typed: list[TypedFace] = []
        self.throws: list[Throw] = []
        self.sealed_throws: list[Throw] = []

    @property
    def used_key(self) -> bool:
        return self._open.used > 0

    @property
    def thrown(self) -> int:
        return len(self.throws) + len(self.sealed_throws)

    def throw(self, purpose: str, count: int = 1, sides: int = 6, *, sealed: bool = False) -> list[Throw]:
        if sealed:
            number = self._sealed_rolls + len(self.sealed_throws) + 1
            faces = self._sealed.draw(count, sides)
            self.sealed_throws.append(Throw(number=number, source="sealed", purpose=purpose, sides=sides, faces=faces))
            return [self.sealed_throws[-1].but(number=0)]
        if not self.typed and count:
            return [self._record("open", purpose, sides, self._open.draw(count, sides))]
        source: Source = "kept" if self.typed and self.typed[0].kept else "typed"
        typed = self._take_typed(purpose, count, sides)
        throws = [self._record(source, purpose, sides, typed)] if typed else []
        if count > len(typed):
            throws.append(self._record("open", purpose, sides, self._open.draw(count - len(typed), sides)))
        return throws

    def _record(self, source: Source, purpose: str, sides: int, faces: tuple[int, ...]) -> Throw:
        number = self._rolls + len(self.throws) + 1
        self.throws.append(Throw(number=number, source=source, purpose=purpose, sides=sides, faces=faces))
        return self.throws[-1]

    def _take_typed(self, purpose: str, count: int, sides: int) -> tuple[int, ...]:
        fitting = [typed for typed in self.typed if typed.sides == sides]
        labelled = [typed for typed in fitting if typed.purpose == purpose]
        unlabelled = [typed for typed in fitting if typed.purpose is None]
        taken = (labelled or unlabelled)[:count]
        for typed in taken:
            self.typed.remove(typed)
        return tuple(typed.face for typed in taken)
