"""Redraws the home-screen icons from static/art/icon.svg: `python -m docs.draw_icons`."""

import io
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.chromium import find_chromium, launch

ART = Path(__file__).parent.parent / "static" / "art"
SIZE = 512


def draw(page: Page, svg: str) -> Image.Image:
    page.set_content(f'<body style="margin: 0; display: grid">{svg}</body>')
    return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def save(picture: Image.Image, name: str, size: int) -> None:
    small = picture.resize((size, size), Image.Resampling.LANCZOS)
    small.quantize(64, Image.Quantize.FASTOCTREE).save(ART / name, optimize=True)


def squared(badge: str, margin: int) -> str:
    """With no corners, and with the neck carried on down through the margin."""
    rust, cream = re.findall(r'fill="(#\w+)"', badge)
    side = 64 + 2 * margin
    return (
        f'<svg viewBox="-{margin} -{margin} {side} {side}" style="background: {rust}">'
        f'<svg width="64" height="64">{badge}</svg>'
        f'<path fill="{cream}" d="M9.1 63.6 7 80H38L32.9 63.6z"/></svg>'
    )


def main() -> None:
    badge = (ART / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = launch(playwright, find_chromium()).new_page(
            viewport={"width": SIZE, "height": SIZE}
        )
        rounded = draw(page, badge)
        # Android cuts its own shape, and is sure to spare only a circle of 80% of the width.
        save(draw(page, squared(badge, margin=14)), "icon-maskable.png", 512)
        save(draw(page, squared(badge, margin=4)), "icon-apple.png", 180)
    save(rounded, "icon-192.png", 192)
    save(rounded, "icon-512.png", 512)
    rounded.save(ART / "favicon.ico", sizes=[(16, 16), (32, 32)])


if __name__ == "__main__":
    main()
