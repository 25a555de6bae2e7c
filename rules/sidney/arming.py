"""What a unit's figures carry, as a roster writes it: `rifle` for all, or `4 rifle, 4 pistol`."""

import re
import unicodedata
from functools import lru_cache

from rules.files.coercion import suggestion
from rules.refusal import Misread, UnknownName
from rules.sidney.firing import Weapon
from rules.text.english import quoted

_BETWEEN = re.compile(r"[,;+&]|\band\b|(?<=[a-z])\s+(?=[0-9])")
_COUNTED = re.compile(r"(?:(?P<count>[0-9]{1,3})\s*[x×]?\s*)?(?P<weapon>.+)", re.DOTALL)
_MOST_PARTS = 100


def _read(typed: str) -> Weapon:
    try:
        return Weapon.read(typed)
    except UnknownName:
        guns = [weapon for weapon in Weapon if weapon is not Weapon.BOMB]
        raise Misread(f"There is no weapon called {quoted(typed)}. {suggestion(typed, guns)}") from None


def tidied(typed: str) -> str:
    """Respells a unit's weapons as they are stored. In a list, a weapon with no number is one figure's."""
    parts = [part.strip() for part in _BETWEEN.split(unicodedata.normalize("NFKC", typed).lower())]
    found = list(filter(None, map(_COUNTED.fullmatch, parts)))
    if not 0 < len(found) <= _MOST_PARTS:
        raise Misread("Give one weapon for all, such as rifle, or a list such as 4 rifle, 4 pistol.")
    weapons = [_read(part["weapon"]) for part in found]
    if Weapon.BOMB in weapons:
        raise Misread("A bomb is carried as well as a rifle or pistol. Use bombs: for how many.")
    if len(found) == 1 and not found[0]["count"]:
        return weapons[0].value
    return ", ".join(f"{int(part['count'] or 1)} {weapon}" for part, weapon in zip(found, weapons, strict=True))


@lru_cache(maxsize=256)
def _counts(stored: str) -> tuple[tuple[int, Weapon], ...]:
    pairs = (part.split() for part in stored.split(", "))
    return tuple((int(count), Weapon(weapon)) for count, weapon in pairs)


def is_a_list(stored: str) -> bool:
    return stored[0].isdigit()


def as_written(stored: str, figures: int) -> list[Weapon]:
    """Gives a weapon for each figure. A list gives as many as it counts, which may be the wrong number."""
    if not is_a_list(stored):
        return [Weapon(stored)] * figures
    return [weapon for count, weapon in _counts(stored) for _ in range(count)]


def with_snipers(weapons: list[Weapon], snipers: int) -> list[Weapon]:
    """Makes the snipers up to that number, from the first riflemen, and only then from those with pistols."""
    others = [index for index, weapon in enumerate(weapons) if weapon is not Weapon.SNIPER]
    others.sort(key=lambda index: weapons[index] is Weapon.PISTOL)
    picked = others[: max(0, snipers - weapons.count(Weapon.SNIPER))]
    return [Weapon.SNIPER if index in picked else weapon for index, weapon in enumerate(weapons)]
