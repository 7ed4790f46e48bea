import pytest
from playwright.sync_api import expect

from campaigns.map.hex_map import require_map
from tests.club import Club


def test_the_map_is_opened_tapped_moved_and_painted(phone):
    club = Club()
    club.found("Reds", club.owner, "Ada")
    gm = phone(club.gm, f"{club.url}map/", has_touch=True)
    page, window = gm.page, gm.page.get_by_role("application")
    gm.tap("Yellowstone")
    gm.tap("Open the map")
    gm.sees("At Old Faithful")
    touch = page.context.new_cdp_session(page)

    def view():
        expect(page.locator(".atlas.live .window:not(.moving)")).to_be_visible()
        return [float(n) for n in page.locator(".sheet > svg").get_attribute("viewBox").split()]

    def swipe(*fingers):
        """Each finger goes from one (x, y) to another, measured from the window's middle."""
        box = window.bounding_box()
        left, top = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for step in range(9):
            points = [
                {"x": left + x + (to_x - x) * step / 8, "y": top + y + (to_y - y) * step / 8}
                for x, y, to_x, to_y in fingers
            ]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    window.tap()
    expect(gm.field("Town or hex")).to_have_value("Old Faithful")
    gm.sees("Reds here now")
    window.press("ArrowLeft")
    window.press("Enter")
    expect(page.get_by_role("link", name="Plan a ride: Reds")).to_be_visible()

    left, _, width, _ = view()
    swipe((60, 0, -60, 0))
    assert view()[0] > left + 40
    swipe((-30, 0, -60, 0), (30, 0, 60, 0))
    assert view()[2] == pytest.approx(width / 2, rel=0.05)
    gm.tap("Zoom out")
    assert view()[2] == pytest.approx(width * 0.75, rel=0.05)

    gm.tap("Paint terrain")
    for x in (60, 120, 180, 180):
        window.click(position={"x": x, "y": 100})
    names, before = gm.field("Hexes").input_value().split(", "), view()
    gm.tap("Swamp")
    page.get_by_role("button", name="Paint", exact=True).click()
    gm.is_told("Painted 2 hexes as swamp")
    hex_map = require_map(club.world)
    assert [hex_map.terrain(hex_map.find(name)).name for name in names] == ["Swamp", "Swamp"]
    expect(gm.field("Hexes")).to_have_value("")
    assert view() == before

    page.evaluate("scrollTo(0, 0)")
    swipe((0, 80, 0, -80))
    assert page.evaluate("scrollY") > 50
