"""What becomes of the files that people send."""

import struct
import zlib
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from campaigns.files.photos import limits
from campaigns.files.photos.pictures import copies_of, require_stored_copy
from tests.club import refused
from tests.pictures import copies, shot


def stored(content):
    both = copies_of(BytesIO(content))
    for field, jpeg in both._asdict().items():
        require_stored_copy(field, b64encode(jpeg).decode())
        assert b"Telltale" not in jpeg and b"Exif" not in jpeg
    return Image.open(BytesIO(both.picture))


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def red_corner(image):
    corners = [(x, y) for x in (0, 1) for y in (0, 1)]
    at = {(x, y): (x * (image.width - 1), y * (image.height - 1)) for x, y in corners}
    [corner] = [each for each in corners if image.getpixel(at[each])[0] > 200]
    return corner


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "HEIF"])
def test_a_phone_held_upright_gives_an_upright_copy_with_no_metadata(kind):
    frames = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
    image = stored(shot(kind, orientation=6, **frames if kind == "MPO" else {}))
    assert (image.size, red_corner(image)) == ((200, 400), (1, 0))


@pytest.mark.parametrize(
    ("orientation", "corner"),
    [(2, (1, 0)), (3, (1, 1)), (4, (0, 1)), (5, (0, 0)), (7, (1, 1)), (8, (0, 1)), (99, (0, 0))],
)
def test_every_orientation(orientation, corner):
    assert red_corner(stored(shot(orientation=orientation))) == corner


def test_a_large_motion_photo_is_shrunk_and_loses_its_video():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    content = shot(size=(4000, 3000), comment="Telltale", xmp=b"Telltale", icc_profile=profile)
    assert stored(content + b"ftypmp42 Telltale").size == (1280, 960)


@pytest.mark.parametrize(
    ("content", "grey"),
    [
        (saved(Image.new("RGBA", (9, 9), (0, 0, 0, 0))), 255),
        (saved(Image.new("P", (9, 9)), transparency=0), 255),
        (saved(Image.new("I;16", (9, 9), 2**15)), 128),
        (saved(Image.new("CMYK", (9, 9), (0, 0, 0, 255)), "JPEG"), 0),
        (saved(Image.new("L", (9000, 1), 90), "JPEG", exif=b"Exif\0\0broken"), 90),
        (saved(Image.new("RGB", (9, 9), "white"), icc_profile=b"broken"), 255),
    ],
    ids=["clear", "palette", "16 bits", "CMYK", "broken EXIF", "broken profile"],
)
def test_rarer_pictures(content, grey):
    assert stored(content).getpixel((0, 0)) == pytest.approx((grey,) * 3, abs=3)


def claiming(width, height):
    png = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (shot()[:-400], "cut short or damaged"),
        (saved(Image.effect_noise((99, 99), 50), "HEIF")[:-400], "cut short or damaged"),
        (claiming(60_000, 60_000), "60,000 by 60,000 pixels"),
    ],
    ids=["SVG", "short JPEG", "short HEIC", "huge"],
)
def test_refusals(content, reason):
    with refused(reason):
        copies_of(BytesIO(content))


def test_one_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_SECONDS", 0.001)
    with refused("too much memory or time"):
        copies_of(BytesIO(shot()))


def test_an_archive_takes_only_what_an_upload_would_have_stored():
    good, large = copies().thumbnail, copies().picture
    wrongs = [b"", b"Howdy", good[:-200], good + b"Telltale", large, shot(size=(9, 9)), shot("PNG")]
    for wrong in [*(b64encode(each).decode() for each in wrongs), "é", "!", 5, []]:
        with pytest.raises(ValueError, match="must be"):
            require_stored_copy("thumbnail", wrong)
