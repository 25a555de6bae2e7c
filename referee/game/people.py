"""Who plays."""

import secrets

from rules.model import Frozen

_FORGOTTEN = "forgotten-"


class Person(Frozen):
    id: str
    """A Discord user's, which is all digits, or a word for Umpire itself, a computer, the keyboard or a stand-in."""
    name: str

    @property
    def is_member(self) -> bool:
        """Says whether this is someone on Discord, who can be pinged and asked for consent."""
        return self.id.isdecimal()

    @property
    def is_forgotten(self) -> bool:
        return self.id.startswith(_FORGOTTEN)

    @property
    def audience(self) -> str:
        """Gives the audience of an event that is this person's own to know, whichever seats they hold."""
        return f"user {self.id}"


def new_stand_in() -> Person:
    """Makes an identity to take the place of someone who is forgotten. It is random, and so tells nothing of them."""
    tag = secrets.token_hex(8)
    return Person(id=f"{_FORGOTTEN}{tag}", name=f"Former player {tag[:4].upper()}")


UMPIRE = Person(id="umpire", name="Umpire")
"""Who acts when no person does."""

COMPUTERS = {level: Person(id=level, name=f"the {level} computer") for level in ("veteran", "random")}
KEYBOARD = Person(id="you", name="you")
"""Whoever is at the terminal."""
