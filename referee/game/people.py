"""Who plays."""

from rules.model import Frozen


class Person(Frozen):
    id: str
    """A Discord user's, which is all digits, or a word for Umpire itself, a computer or the terminal's keyboard."""
    name: str

    @property
    def is_member(self) -> bool:
        """Says whether this is someone on Discord, who can be pinged and asked for consent."""
        return self.id.isdecimal()

    @property
    def audience(self) -> str:
        """Gives the audience of an event that is this person's own to know, whichever seats they hold."""
        return f"user {self.id}"


UMPIRE = Person(id="umpire", name="Umpire")
"""Who acts when no person does."""

COMPUTERS = {level: Person(id=level, name=f"the {level} computer") for level in ("veteran", "random")}
KEYBOARD = Person(id="you", name="you")
"""Whoever is at the terminal."""
