import unicodedata
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO, cast

from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

from trailboss.text.typed import straight

# File systems take 255 bytes, and a letter takes up to four.
_LONGEST = 56


def file_stem(title: str) -> str:
    # Not Django's `slugify`, which drops marks: the vowels of Hindi and Thai are marks.
    kept = (
        " " if each in " -" else each
        for each in unicodedata.normalize("NFC", straight(title)).lower()
        if each in " -_" or unicodedata.category(each)[0] in "LMN"
    )
    return "-".join("".join(kept).split())[:_LONGEST].strip("-_")


def download(content: bytes | str, kind: str, title: str, ending: str) -> HttpResponse:
    """A file named after the letters and figures of `title`, which people may have typed."""
    disposition = content_disposition_header(True, _file_name(title, ending))
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def large_download(
    write: Callable[[IO[bytes]], None], kind: str, title: str, ending: str
) -> HttpResponse:
    """Goes through the disk, so that it is never whole in memory."""
    file = TemporaryFile()  # noqa: SIM115 The reply closes it.
    write(file)
    file.seek(0)
    name = _file_name(title, ending)
    reply = FileResponse(file, as_attachment=True, filename=name, content_type=kind)
    # Views and middleware are typed for `HttpResponse`, and none reads a reply's content.
    return cast(HttpResponse, reply)


def _file_name(title: str, ending: str) -> str:
    return (file_stem(title) or "trailboss") + ending
