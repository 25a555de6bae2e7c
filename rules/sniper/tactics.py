"""Sniper!'s computer players, and how to tell each printed rule at work."""

from collections.abc import Callable

from rules.events import Event
from rules.sniper.computer.player import veteran
from rules.sniper.events import BlowStruck, DeedDone, KitRolled, ShotFired
from rules.sniper.melee import Blow
from rules.sniper.missions import Deed
from rules.sniper.tables import Weapon
from rules.tactics import Tactics

Sign = Callable[[Event], bool]
"""Says whether an event shows some rule at work."""


def _pistol_fire(least: int, most: int) -> Sign:
    def sign(event: Event) -> bool:
        if not isinstance(event, ShotFired):
            return False
        shot = event.fired.shot
        return shot.weapon is Weapon.HG and least <= shot.range <= most

    return sign


def _deed(*deeds: Deed) -> Sign:
    return lambda event: isinstance(event, DeedDone) and event.deed in deeds


def _blow(blow: Blow) -> Sign:
    return lambda event: isinstance(event, BlowStruck) and event.struck.blow == blow


TACTICS = Tactics(
    players={"veteran": veteran},
    printed_rules={
        "12.3 pistol fire at 1–10": _pistol_fire(1, 10),
        "12.3 pistol fire at 11–20": _pistol_fire(11, 20),
        "12.3 pistol fire at 21–30": _pistol_fire(21, 30),
        "12.3 pistol drawn as a second weapon": _deed(Deed.DRAW_PISTOL),
        "12.3 pistol in hand-to-hand": _blow(Blow(weapon=Weapon.HG)),
        "19.3 FB": _deed(Deed.FB, Deed.FB_TOOL),
        "19.3 PB": _deed(Deed.PB),
        "19.3 fixed bayonet's −1": _blow(Blow(weapon=Weapon.R, blade=True)),
        "19.3 blade in hand's −1": _blow(Blow(blade=True)),
        "19.4 tool in hand-to-hand": _blow(Blow(tool=True)),
        "32.7 partisans' dice": lambda event: isinstance(event, KitRolled),
    },
)
