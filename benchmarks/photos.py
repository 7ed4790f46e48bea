from functools import cache
from io import BytesIO

from PIL import Image


@cache
def photo(width: int) -> bytes:
    """A JPEG of noise, which compresses as badly as a camera's picture."""
    file = BytesIO()
    Image.effect_noise((width, width * 3 // 4), 20).convert("RGB").save(file, "JPEG")
    return file.getvalue()
