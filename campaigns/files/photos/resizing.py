"""A program that reads a photo on standard input, and writes its two copies as JSON.

It imports no Django, so it starts quickly. The server runs it, and never imports it.
"""

import json
import sys
from base64 import b64encode
from contextlib import suppress
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from campaigns.files.photos import limits
from trailboss.processes import cap_memory

# Pillow reads an MPO, which is a JPEG with more frames, as a JPEG.
_FORMATS = ["JPEG", "PNG", "WEBP", "HEIF"]
# By EXIF orientation. `ImageOps.exif_transpose` also rewrites the EXIF, which can fail.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class _Refused(Exception):
    pass


def _opened(content: bytes) -> Image.Image:
    """Only its header is read."""
    try:
        image = Image.open(BytesIO(content), formats=_FORMATS)
    except UnidentifiedImageError:
        raise _Refused(f"That file is not a picture. Send a {limits.FORMATS} file.") from None
    most = limits.JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else limits.OTHER_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise _Refused(
            f"That picture is {image.width:,} by {image.height:,} pixels. A JPEG may have "
            f"{limits.JPEG_MEGAPIXELS} megapixels, and any other {limits.OTHER_MEGAPIXELS}."
        )
    return image


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """Upright, in sRGB, and on a new canvas that knows nothing of the file."""
    image.draft(None, (side, side))
    image.load()
    profile, turn = image.info.get("icc_profile"), None
    with suppress(Exception):
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    if turn is not None:
        image = image.transpose(turn)
    mask = image.getchannel("A") if "A" in image.getbands() else None
    if profile:
        # Phones shoot in Display P3, which looks dull once its profile is dropped.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image.convert("RGB"), mask=mask)
    return canvas


def _jpeg(image: Image.Image, side: int, most_bytes: int) -> bytes:
    image = image.copy()
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    for quality in (78, 60, 40):
        file = BytesIO()
        image.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= most_bytes:
            return file.getvalue()
    raise _Refused(limits.TOO_HEAVY)


def _answer() -> dict[str, str]:
    try:
        image = _shrunk(_opened(sys.stdin.buffer.read()), limits.STORED["picture"][0])
        return {
            name: b64encode(_jpeg(image, *most)).decode() for name, most in limits.STORED.items()
        }
    except _Refused as refusal:
        return {"refusal": str(refusal)}
    except MemoryError:
        return {"refusal": limits.TOO_HEAVY}
    # Each decoder has its own ways to fail.
    except Exception:
        return {"refusal": "That picture is cut short or damaged. Take it or copy it again."}


def main() -> None:
    cap_memory(limits.MEMORY_MB)
    Image.MAX_IMAGE_PIXELS = None
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    json.dump(_answer(), sys.stdout)


if __name__ == "__main__":
    main()
