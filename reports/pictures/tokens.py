"""Drawing a figure's token."""

from cachetools import cached
from PIL import Image

from reports.pictures import art
from reports.pictures.lettering import width_of, words
from reports.pictures.scene import Badge, Look, Token

_CANVAS = 1.6
_BADGE = 0.44
_CORNERS = ((0.42, 0.42), (-0.42, 0.42), (-0.42, -0.42))
"""Where badges go. The top right is kept for the floor."""


def token_sprite(token: Token, size: int, *, hollow: bool = False) -> Image.Image:
    """Draws a token `size` pixels wide. A hollow one is not really there: it was, or it will be."""
    facing = None if token.last_seen else token.facing
    return _drawn(token.label, token.look, size, facing, token.floor, token.badges, hollow or token.last_seen)


def plain_token(label: str, look: Look, size: int, *, hollow: bool = False) -> Image.Image:
    return _drawn(label, look, size, None, 1, (), hollow)


def floor_badge(floor: int, size: int) -> Image.Image:
    badge = art.sprite("markers/badge-floor", size).copy()
    _lay(badge, words(str(floor), round(size * 0.74), art.INK), 0, 0)
    return badge


@cached(art.byte_bounded(16))
def _drawn(
    label: str, look: Look, size: int, facing: int | None, floor: int, badges: tuple[Badge, ...], hollow: bool
) -> Image.Image:
    image = Image.new("RGBA", (round(size * _CANVAS), round(size * _CANVAS)))
    if facing is not None:
        _lay(image, art.sprite("markers/facing", round(size * 1.5), turned=facing), 0, 0)
    _lay(image, art.sprite(f"markers/{look.shape}", round(size * 1.25), look.colour), 0, 0)
    if hollow:
        _lay(image, art.sprite(f"markers/{look.shape}", round(size * 0.95), art.WHITE), 0, 0)
    if label:
        letters = round(size * (0.5 if hollow else 0.6))
        letters = max(1, min(letters, round(letters * size * 0.72 / width_of(label, letters))))
        _lay(image, words(label, letters, look.colour if hollow else art.WHITE), 0, 0)
    small = max(1, round(size * _BADGE))
    for badge, (x, y) in zip(badges, _CORNERS, strict=False):
        _lay(image, art.sprite(f"markers/badge-{badge.art}", small), x * size, y * size)
    if floor > 1:
        _lay(image, floor_badge(floor, small), 0.42 * size, -0.42 * size)
    if hollow:
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 0.85))
    return image


def _lay(image: Image.Image, what: Image.Image, x: float, y: float) -> None:
    """Lays one sprite on another, some way from its middle."""
    image.alpha_composite(
        what, (round((image.width - what.width) / 2 + x), round((image.height - what.height) / 2 + y))
    )
