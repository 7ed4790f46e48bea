"""Retakes the README's pictures from a fresh demo: `python -m docs.take_screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import find_chromium, launch
from tests.browser.phones import WIDTH, Phone
from tests.trailboss.site import Site

FOLDER = Path(__file__).parent / "screenshots"
PASSWORD = "only-for-pictures"


def save(phone: Phone, name: str) -> None:
    phone.page.mouse.move(0, 0)
    phone.page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
    picture = Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size.
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def sign_in(phone: Phone, name: str) -> None:
    phone.page.context.clear_cookies()
    phone.open("/accounts/login/")
    phone.fill("Name", name)
    phone.fill("Password", PASSWORD)
    phone.tap("Sign in")
    phone.tap("Demo")


def tour(phone: Phone) -> None:
    sign_in(phone, "player1")
    save(phone, "campaign")
    home = phone.page.url
    phone.tap("The gazette")
    save(phone, "gazette")
    phone.open(home)
    phone.page.locator("#own a").first.click()
    phone.rest()
    save(phone, "roster")
    sign_in(phone, "sheriff")
    phone.page.emulate_media(color_scheme="dark")
    phone.go("Battles")
    phone.tap("started")
    phone.tap("table")
    phone.tap("Roll for all")
    save(phone, "table")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder, "data"))
        site.run("demo", "--password", PASSWORD).check_returncode()
        with site.serving() as server:
            page = launch(playwright, find_chromium()).new_page(
                base_url=f"http://127.0.0.1:{server.port}",
                viewport={"width": WIDTH, "height": 740},
                device_scale_factor=1.5,
                reduced_motion="reduce",
            )
            tour(Phone(page))


if __name__ == "__main__":
    main()
