"""From an upload to the copies that are stored, and the check that an archive's are such copies."""

import json
import logging
import re
import shutil
import subprocess
import threading
from base64 import b64decode
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from campaigns.files.photos import limits
from rules.engine.refusal import Refusal
from trailboss.processes import run_module

_log = logging.getLogger(__name__)
# One at a time, so that the cap on a process's memory is the cap on them all.
_RESIZING = threading.Lock()
_LONGEST_WAIT = 15
_START_OF_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\x00]")


class Copies(NamedTuple):
    thumbnail: bytes
    picture: bytes


def copies_of(upload: IO[bytes]) -> Copies:
    """In a process of its own, which gives its memory back. Call it outside any transaction."""
    if not _RESIZING.acquire(timeout=_LONGEST_WAIT):
        raise Refusal("The server is busy with other photos. Try again in a minute.")
    try:
        answer = _resize(upload)
    finally:
        _RESIZING.release()
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return Copies(b64decode(answer["thumbnail"]), b64decode(answer["picture"]))


def _resize(upload: IO[bytes]) -> dict[str, str]:
    # Through a file, so that the server never holds the whole of it.
    with TemporaryFile() as file:
        shutil.copyfileobj(upload, file)
        file.seek(0)
        try:
            ran = run_module("campaigns.files.photos.resizing", limits.LONGEST_SECONDS, stdin=file)
        except subprocess.TimeoutExpired:
            return {"refusal": limits.TOO_HEAVY}
    if ran.returncode:
        _log.warning("Resizing a photo ended with %s: %r", ran.returncode, ran.stderr[-500:])
        return {"refusal": "The server could not read that picture. Try a smaller copy, as a JPEG."}
    answer: dict[str, str] = json.loads(ran.stdout)
    return answer


def require_stored_copy(field: str, text: object) -> None:
    """Raises ValueError unless this is base64 of a small, whole JPEG with no metadata."""
    # Here, so that start-up does not wait for Pillow.
    from PIL.JpegImagePlugin import JpegImageFile

    side, most_bytes = limits.STORED[field]
    try:
        content = b64decode(text, validate=True) if isinstance(text, str) else b""
        image = JpegImageFile(BytesIO(content))
        if fits := max(image.size) <= side and len(content) <= most_bytes:
            image.load()
    except (OSError, SyntaxError, ValueError):
        raise ValueError("must be a whole JPEG file, in base64") from None
    if not fits:
        raise ValueError(f"must be at most {side:,} pixels a side, and {most_bytes:,} bytes")
    # The first segment is the 14 bytes that say JFIF. Metadata can also follow the pixels.
    segments = [(name, len(data)) for name, data in image.applist]
    scan = content.partition(_START_OF_SCAN)[2]
    if segments != [("APP0", 14)] or _MARKER.findall(scan) != [_END] or not scan.endswith(_END):
        raise ValueError("must be a baseline JPEG with no metadata")
