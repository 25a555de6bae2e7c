"""The copy of a photo that is kept, from the files that phones and people bring."""

import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin

from referee.photos import copying
from referee.photos.copying import copy_of
from rules.refusal import Refusal


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def table(size=(120, 80)):
    """Blue, with a red top left corner."""
    picture = Image.new("RGB", size, "blue")
    picture.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    return picture


def corners(picture):
    spots = [(x, y) for x in (5, picture.width - 5) for y in (5, picture.height - 5)]
    return picture.size, [picture.getpixel(spot)[0] > 128 for spot in spots]


def noise(size):
    return Image.frombytes("RGB", size, random.Random(0).randbytes(3 * size[0] * size[1]))


def png_that_claims(width, height):
    data = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_copy_is_upright(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    sent = saved(table(), kind, exif=exif)
    assert corners(opened(copy_of(sent))) == corners(ImageOps.exif_transpose(opened(sent)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_the_copy_holds_nothing_but_pixels(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "my home"
    text.add_text("comment", "my home")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = saved(table(), kind, exif=exif, xmp=b"my home", comment=b"my home", pnginfo=text, icc_profile=profile)
    copy = copy_of(sent + b"my home")
    assert b"my home" in sent and b"my home" not in copy
    assert [marker for marker, _ in opened(copy).applist] == ["APP0"]


@pytest.mark.parametrize(
    "sent",
    [
        saved(table().convert("CMYK")),
        saved(table(), progressive=True),
        saved(table(), "MPO", save_all=True, append_images=[Image.new("RGB", (12, 8))]),
        saved(table(), exif=b"Exif\0\0MM\0*\xff\xff\xff\xffdamaged", icc_profile=b"damaged"),
        saved(table().convert("P"), "PNG"),
        saved(table().convert("RGBA"), "WEBP"),
    ],
    ids=["cmyk", "progressive", "with a depth map", "damaged metadata", "palette", "alpha"],
)
def test_other_kinds_of_picture_look_the_same(sent):
    assert corners(opened(copy_of(sent))) == corners(table())


@pytest.mark.parametrize(
    ("mode", "colour", "level"), [("RGBA", (0, 0, 0, 0), 255), ("LA", 0, 255), ("I;16", 32768, 128)]
)
def test_clear_is_white_and_deep_grey_stays_grey(mode, colour, level):
    assert opened(copy_of(saved(Image.new(mode, (8, 8), colour), "PNG"))).getpixel((4, 4)) == (level,) * 3


@pytest.mark.parametrize(("size", "kept"), [((4032, 3024), (1600, 1200)), ((9000, 2), (1600, 1)), ((30, 20), (30, 20))])
def test_it_is_scaled_down_and_never_up(size, kept):
    assert opened(copy_of(saved(table(size)))).size == kept


def test_even_noise_fits_the_limit_on_bytes():
    assert len(copy_of(saved(noise((1600, 1600)), quality=95))) <= copying.MOST_BYTES_KEPT


_FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (120, 80))]}
REFUSED = {
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "HEIC"),
    "text": (b"Gang, anarchists, 8, pistol", "not a picture"),
    "empty": (b"", "not a picture"),
    "tiff": (saved(table(), "TIFF"), "not a picture"),
    "bomb": (png_that_claims(60_000, 60_000), "too many pixels"),
    "small bomb": (png_that_claims(10_000, 10_000), "too many pixels"),
    "just over": (png_that_claims(4001, 4000), "too many pixels"),
    "huge": (bytes(copying.MOST_BYTES + 1), "over 20 MB"),
    **{f"moving {kind}": (saved(table(), kind, **_FRAMES), "animation") for kind in ("GIF", "PNG", "WEBP")},
    **{f"cut {kind}": (saved(noise((99, 99)), kind)[:3000], "cut short") for kind in ("JPEG", "PNG", "WEBP", "GIF")},
}


@pytest.mark.parametrize("name", REFUSED)
def test_anything_else_is_refused_with_its_reason(name):
    sent, reason = REFUSED[name]
    with pytest.raises(Refusal, match=reason):
        copy_of(sent)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_file_that_is_cut_or_damaged_anywhere_is_copied_or_refused(kind):
    whole, outcomes = saved(noise((12, 12)), kind), set()
    for place in range(len(whole)):
        for sent in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x81]) + whole[place + 1 :], whole):
            try:
                outcomes.add(opened(copy_of(sent)).format)
            except Refusal:
                outcomes.add("refused")
    assert outcomes == {"JPEG", "refused"}
