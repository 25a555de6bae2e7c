"""What a player has picked so far on a panel. It travels in the ids of the controls, and nothing else is kept."""

import hashlib
import re
from typing import NamedTuple

MENU_LENGTH = 25
"""The most choices that Discord takes in one menu."""

_SHORT = re.compile(r"[A-Za-z0-9/+-]{1,6}")


class Picks(NamedTuple):
    """Each is the key of a choice, or empty. A key that no choice has any more counts as empty.

    Posted panels spell them by position, so a new one goes at the end.
    """

    page: str = ""
    who: str = ""
    group: str = ""
    """Several figures, as the bits of a hexadecimal number."""
    target: str = ""
    range: str = ""
    cover: str = ""
    weapon: str = ""
    what: str = ""
    place: str = ""
    column: str = ""
    cell: str = ""
    face: str = ""
    own_cover: str = ""
    number: str = ""
    chance: str = ""
    modifier: str = ""
    stated_range: str = ""
    """A band that is picked in place of a measured range."""

    def __str__(self) -> str:
        return ",".join(self).rstrip(",")

    @classmethod
    def read(cls, text: str) -> "Picks":
        return cls(*text.split(",")[: len(cls._fields)])

    def but(self, **changes: str) -> "Picks":
        return self._replace(**changes)

    @property
    def lasting(self) -> "Picks":
        """Gives the picks that outlive an order, and so lead back to the first page."""
        return Picks(who=self.who, group=self.group, target=self.target, range=self.range, cover=self.cover)

    @property
    def ticked(self) -> int:
        return int(self.group, 16) if re.fullmatch("[0-9a-f]+", self.group) else 0

    def with_ticks(self, part: int, ticks: list[int]) -> "Picks":
        """Gives the picks after one of a group's menus has been used. `ticks` are places in that menu."""
        whole_menu = (1 << MENU_LENGTH) - 1
        own = sum({1 << tick for tick in ticks if 0 <= tick < MENU_LENGTH})
        bits = self.ticked & ~(whole_menu << part * MENU_LENGTH) | own << part * MENU_LENGTH
        return self.but(group=f"{bits:x}" if bits else "")


def key_of(value: object) -> str:
    """Gives a short key that stands for a value in any process."""
    text = str(value)
    return text if _SHORT.fullmatch(text) else digest(text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]
