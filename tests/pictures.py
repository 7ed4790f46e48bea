"""Pictures as phones send them."""

from functools import cache
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image

from campaigns.files.photos.pictures import Copies, copies_of
from campaigns.files.photos.services import add_photo
from posses.models import Photo

pillow_heif.register_heif_opener()


def shot(kind="JPEG", size=(400, 200), orientation=1, mode="RGB", **options) -> bytes:
    """Red in its top left quarter and blue elsewhere, with the camera's name and where it was."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "Telltale"
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (44.0, 25.0, 40.0)}
    file = BytesIO()
    image.convert(mode).save(file, kind, exif=exif.tobytes(), **options)
    return file.getvalue()


class Sent:
    """A file that the test client can send again and again."""

    name = "IMG_0001.jpg"

    def __init__(self, content: bytes) -> None:
        self.content = content

    def read(self) -> bytes:
        return self.content


@cache
def copies() -> Copies:
    return copies_of(BytesIO(shot()))


def snap(club, subject: int, by=None) -> int:
    """Adds a photo, and returns its number."""
    add_photo(club.seat(by), subject, copies())
    return Photo.objects.filter(world=club.world_id).latest("number").number
