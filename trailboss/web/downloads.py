import unicodedata

from django.http import HttpResponse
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
    name = file_stem(title) or "trailboss"
    disposition = content_disposition_header(True, name + ending)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})
