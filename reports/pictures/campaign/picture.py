"""A campaign's map as a whole picture, with its strip and its key."""

from collections.abc import Iterator

from PIL import Image

from reports.card import CampaignMap
from reports.pictures import art, frame
from reports.pictures.campaign import signs
from reports.pictures.campaign.painter import MapPainter
from reports.pictures.campaign.style import MapStyle
from reports.pictures.lettering import readable
from reports.pictures.renderer import stack
from reports.pictures.scene import Side
from reports.pictures.tokens import plain_token
from rules.campaigns.theatre import side_of
from rules.text.english import counted

_SMALL = (816, 680)
"""As tall as the tallest board on a panel."""
_ICON = 42


def map_picture(shown: CampaignMap, style: MapStyle) -> Image.Image:
    image = MapPainter(shown, style).paint()
    if shown.small:
        return image.resize(_SMALL, Image.Resampling.HAMMING)
    sides = tuple(
        Side(side.name, look, counted(points, "point"))
        for side, look, points in zip(shown.plan.sides, style.looks, shown.theatre.points, strict=True)
    )
    strip = frame.strip(shown.caption, shown.plan.name, sides, image.width)
    return stack(strip, image, frame.key([list(_forces(shown, style)), list(_marks(shown, style))], image.width))


def _forces(shown: CampaignMap, style: MapStyle) -> Iterator[tuple[Image.Image, str]]:
    for force, (name, men) in enumerate(shown.forces):
        token = plain_token(str(force + 1), style.looks[side_of(shown.plan, force)], _ICON)
        yield token.crop((9, 9, token.width - 9, token.height - 9)), f"{name}, {counted(men, 'man', 'men')}"


def _marks(shown: CampaignMap, style: MapStyle) -> Iterator[tuple[Image.Image, str]]:
    """Gives a key to the marks that are on the map, and in full any name that its plate cuts short."""
    yield signs.value_mark("", _ICON), "value"
    yield signs.value_mark("", _ICON, home=True), "home"
    for side, look in zip(shown.plan.sides, style.looks, strict=True):
        if side.goal:
            yield signs.value_mark("", _ICON, wanted_by=[look]), f"goal: {side.name}"
    if shown.battles:
        yield art.sprite("campaign/battle", _ICON), "battle"
    for area in shown.plan.areas:
        if signs.lettered(area.name)[0] != readable(area.name):
            yield art.sprite(f"campaign/{area.scenery}", _ICON, style.roofs), area.name
