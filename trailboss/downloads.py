from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

# File systems take 255 bytes, and a letter takes up to four.
_LONGEST = 56


def download(content: bytes | str, kind: str, title: str, ending: str) -> HttpResponse:
    """A file named after the letters and figures of `title`, which people may have typed."""
    name = slugify(title, allow_unicode=True)[:_LONGEST] or "trailboss"
    disposition = content_disposition_header(True, name + ending)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})
