"""From a file that someone sent to a small, upright JPEG that holds nothing but its pixels."""

import io
import warnings
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from rules.refusal import Refusal

MOST_BYTES = 20 * 2**20
MOST_JPEG_MEGAPIXELS = 52
MOST_OTHER_MEGAPIXELS = 16
"""Only a JPEG can be decoded at a smaller size. Any other must fit in a worker's memory whole."""
LONGEST_SIDE = 1600
MOST_BYTES_KEPT = 500_000

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_JPEGS = ("JPEG", "MPO")
"""A phone's JPEG reads as an MPO if a depth or brightness map follows the picture."""
_WHAT_WORKS = "Send a JPEG, PNG, WebP or GIF."
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"mif1", b"msf1")
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file is over {MOST_BYTES // 2**20} MB, the most for a photo. Send a smaller copy.")


def copy_of(data: bytes) -> bytes:
    """Makes the copy that is kept, or refuses the file. It can take a second or two, so it is a job for a worker."""
    check_size(len(data))
    with warnings.catch_warnings(action="ignore"):  # Pillow warns of large pictures and of damaged metadata
        try:
            with Image.open(io.BytesIO(data), formats=_FORMATS) as sent:
                _check_header(sent)
                small = _scaled_down(sent)
                turn, profile = _turn_for(sent), sent.info.get("icc_profile")
        except UnidentifiedImageError:
            raise _unreadable(data) from None
        except Image.DecompressionBombError:
            raise _too_many_pixels() from None
        except (OSError, SyntaxError, ValueError, EOFError, IndexError):  # each decoder has its own for bad data
            raise Refusal("That picture is damaged or cut short. Send it again, or send a screenshot of it.") from None
    small = _in_srgb(small, profile)
    return _encoded(small if turn is None else small.transpose(turn))


def _unreadable(data: bytes) -> Refusal:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return Refusal(
            f"That is a HEIC photo, which I cannot read. {_WHAT_WORKS} A screenshot of it will do. "
            "An iPhone takes JPEGs once Settings, Camera, Formats is set to Most Compatible."
        )
    return Refusal(f"That file is not a picture that I can read, whatever its name. {_WHAT_WORKS}")


def _too_many_pixels() -> Refusal:
    return Refusal(
        f"That picture has too many pixels. A JPEG may have {MOST_JPEG_MEGAPIXELS} million, "
        f"and any other {MOST_OTHER_MEGAPIXELS} million. Send a smaller copy."
    )


def _check_header(sent: Image.Image) -> None:
    is_jpeg = sent.format in _JPEGS
    if sent.width * sent.height > (MOST_JPEG_MEGAPIXELS if is_jpeg else MOST_OTHER_MEGAPIXELS) * 10**6:
        raise _too_many_pixels()
    if not is_jpeg and getattr(sent, "is_animated", False):
        raise Refusal("That is an animation. Send a still picture.")


def _scaled_down(sent: Image.Image) -> Image.Image:
    scale = min(1, LONGEST_SIDE / max(sent.size))
    size = max(1, round(sent.width * scale)), max(1, round(sent.height * scale))
    sent.draft(None, size)
    picture = sent
    if sent.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        picture = sent.point(lambda level: level / 256).convert("L")
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    # A new image has none of the old one's metadata, some of which Pillow would otherwise write out again.
    paper = Image.new("RGB", size, "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return paper


def _turn_for(sent: Image.Image) -> Image.Transpose | None:
    """Gives what sets a picture upright. Damaged metadata is no reason to refuse a sound picture."""
    with suppress(Exception):
        return _TO_UPRIGHT.get(sent.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Applies a colour profile, since it is not kept and a phone's colours are dull without it."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
        picture.info.clear()
    return picture


def _encoded(picture: Image.Image) -> bytes:
    """Encodes a picture, giving up quality and then size until it is small enough."""
    while True:
        for quality in (85, 70):
            file = io.BytesIO()
            picture.save(file, "JPEG", quality=quality)
            if file.tell() <= MOST_BYTES_KEPT:
                return file.getvalue()
        picture = picture.resize((picture.width * 4 // 5, picture.height * 4 // 5), Image.Resampling.LANCZOS)
