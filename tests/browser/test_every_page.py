"""Opening a page on a `Phone` checks its width and its console, so this only has to open them."""

import re
from io import StringIO
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command

from trailboss.models import User


def kind_of(path):
    """A campaign's rule pages are the open ones again. Battles differ by their status."""
    path = re.sub(r"^/play/\d+(/(rules|tools)/.)", r"\1", path)
    path = re.sub(r"/entries/[\w-]+/", "/entries/SLUG/", path)
    return path if re.search(r"/battles/\d+/$", path) else re.sub(r"\d+", "N", path)


def test_no_page_scrolls_sideways_logs_an_error_or_fails_axe(phone):
    call_command("demo", posses=3, battles=4, stdout=StringIO())
    sheriff = phone(User.objects.get(username="sheriff"))
    waiting, seen, found = ["/"], {"/"}, []
    while waiting:
        sheriff.open(waiting.pop())
        faults = Axe().run(sheriff.page).response["violations"]
        found += [(sheriff.page.url, each["id"], each["nodes"][0]["html"]) for each in faults]
        for link in sheriff.page.evaluate("[...document.links].map((link) => link.href)"):
            parts = urlsplit(link)
            if (
                parts.netloc == urlsplit(sheriff.page.url).netloc
                # Pages end in a slash, and downloads do not.
                and parts.path.endswith("/")
                and kind_of(parts.path) not in seen
            ):
                seen.add(kind_of(parts.path))
                waiting.append(link)
    assert len(seen) > 40
    assert found == []
