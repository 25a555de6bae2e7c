"""How a game's campaign maps look."""

from typing import NamedTuple

from reports.pictures.scene import LOOKS, Look


class MapStyle(NamedTuple):
    ground: str
    """A tile in `art/campaign/`."""
    paper: str
    ink: str
    road: str
    roofs: str
    """The `currentColor` of the areas' drawings."""
    contours: str | None = None
    """Their colour. A map that has them has a grid too."""
    looks: tuple[Look, ...] = LOOKS[:2]
    """By side, as on the game's boards."""


STREET_PLAN = MapStyle("ground-streets", paper="#F6ECD4", ink="#4A3524", road="#FFF3C4", roofs="#66728A")
STAFF_MAP = MapStyle("ground-fields", "#EEEBD3", ink="#3B3A2C", road="#F2C14E", roofs="#B5573A", contours="#B98A55")
