"""What a phone fetches besides the pages, from a real server."""

import json
import re
from io import BytesIO
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image

from tests.trailboss.site import ROOT, Site


@pytest.fixture(scope="module")
def fetch(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("assets") / "data").serving() as server:

        def get(path, encoding="identity"):
            url = urljoin(f"http://127.0.0.1:{server.port}", path)
            request = Request(url, headers={"Accept-Encoding": encoding})
            with build_opener(ProxyHandler({})).open(request) as reply:
                return reply.read()

        yield get


def linked(fetch, relation):
    return re.search(rf'<link rel="{relation}" href="([^"]+)"', fetch("/").decode())[1]


@pytest.mark.slow
def test_all_css_and_scripts_together_are_under_70_kb_as_sent(fetch):
    on_every_page = re.findall(r'"(/static/[^"]+\.(?:css|js))"', fetch("/").decode())
    ours = [path for kind in ("css", "js") for path in (ROOT / "static" / kind).iterdir()]
    apart = ("gazette", "map", "print", "table")
    on_some = [f"/static/{it.parent.name}/{it.name}" for it in ours if it.stem in apart]
    assert len(on_every_page) + len(on_some) == len(ours) + len(("htmx", "idiomorph"))
    assert sum(len(fetch(path, "gzip")) for path in (*on_every_page, *on_some)) < 70_000


def test_the_manifest_names_icons_of_the_sizes_that_it_says(fetch):
    url = linked(fetch, "manifest")
    manifest = json.loads(fetch(url))
    assert (manifest["name"], manifest["start_url"]) == ("Trailboss", "/")
    found = set()
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(fetch(urljoin(url, icon["src"]))))
        assert (picture.format, icon["sizes"]) == ("PNG", f"{picture.width}x{picture.height}")
        found.add((picture.width, icon.get("purpose", "any")))
    assert found == {(192, "any"), (512, "any"), (512, "maskable")}


def test_iphones_and_tabs_have_their_icons(fetch):
    apple = Image.open(BytesIO(fetch(linked(fetch, "apple-touch-icon")))).convert("RGBA")
    assert apple.size == (180, 180)
    # An iPhone fills in anything transparent with black.
    assert apple.getchannel("A").getextrema() == (255, 255)
    assert Image.open(BytesIO(fetch("/favicon.ico"))).format == "ICO"
