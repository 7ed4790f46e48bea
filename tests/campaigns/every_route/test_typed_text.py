"""Whatever people type stays text, wherever it is shown."""

import csv
import json
import logging
import re
import tomllib
from copy import deepcopy
from html.parser import HTMLParser
from io import BytesIO, StringIO
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from django import forms
from django.db import transaction
from django.test import Client
from pypdf import PdfReader

from campaigns.club.house_rules import drafts, publishing
from campaigns.club.services import start_campaign
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.models import Campaign
from posses.models import Posse
from rules.editing.shape import TABLES, default_data
from rules.editing.writing import write_rules
from rules.engine.rulebook import Rules
from rules.pages.topics import TOPICS
from rules.tools.registry import TOOLS
from tests.campaigns.every_route.routes_house_rules import Upload
from tests.campaigns.every_route.town import Town, filled_in
from tests.visitor import Visitor, stored
from trailboss.models import User
from trailboss.web.forms import Text

pytestmark = pytest.mark.database

# It leaves an attribute and an element, and is markup in Markdown, BBCode and a spreadsheet too.
MARK = "\"'><xmp>[u]*;=1 \U0001f996\u05e9\u05dc"
UNSEEN = "\u202e\u2067\x1b"
TYPED = f"{MARK}{UNSEEN}\r\n\x00"
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class Checked(HTMLParser):
    """Fails at anything that the policy would block, or that only typed text could have made."""

    def handle_starttag(self, tag, attributes):
        assert tag not in ("xmp", "style", "iframe"), tag
        assert tag != "script" or "src" in dict(attributes) or "json" in dict(attributes)["type"]
        for name, value in attributes:
            assert re.fullmatch(r"(?!on|style$|hx-on)[a-z][\w:-]*", name), name
            loads = name in ("src", "action", "hx-get", "hx-post") or (name, tag) == (
                "href",
                "link",
            )
            assert not (loads and re.match(r"\w+:|//", value)), value


def check(response):
    """Returns the text that the reply shows."""
    assert response.status_code < 500
    assert response["Content-Security-Policy"].startswith(POLICY)
    assert all(value.isascii() and value.isprintable() for value in response.headers.values())
    if named := response.get("Content-Disposition"):
        assert re.fullmatch(r"""attachment; filename(="[\w.-]+"|\*=utf-8''[\w%.-]+)""", named)
    kind, content = response["Content-Type"], response.getvalue()
    if kind.startswith("image/") and "svg" not in kind:
        text = ""
    elif "pdf" in kind:
        text = " ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages)
    elif "zip" in kind:
        text = json.dumps(json.loads(ZipFile(BytesIO(content)).read("account.json")))
    else:
        text = content.decode("utf-8-sig")
    if "html" in kind:
        Checked().feed(text)
    elif "csv" in kind:
        for cell in (cell for row in csv.reader(StringIO(text)) for cell in row):
            assert not re.search(r"(^|;)[=+@]", cell), cell
    elif "toml" in kind:
        tomllib.loads(text)
    elif "json" in kind:
        json.loads(text)
    assert not set(text) & {*UNSEEN, "\x00"}
    return text


def walk(visitor, urls):
    shown = {}
    for url in urls:
        try:
            shown[url] = check(visitor.client.get(url, follow=True))
        except AssertionError as error:
            raise AssertionError(url) from error
    return shown


def marked(data, mark):
    """Every name and note of a rulebook or an archive."""
    worded = ("name", "notes", "special", "reminder", "once_a_battle", "report", "reason", "text")
    if isinstance(data, list):
        return [marked(each, mark) for each in data]
    if not isinstance(data, dict):
        return data
    return {
        key: each[:30] + mark if key in worded and isinstance(each, str) else marked(each, mark)
        for key, each in data.items()
    }


def publish_marked_rules(gm, club):
    rules = default_data()
    content = write_rules(rules | marked({name: rules[name] for name in TABLES}, MARK + UNSEEN))
    values = {"file": Upload(content.encode()), "was": drafts.draft_of(club.world).version_hash()}
    assert not gm.post(f"{club.url}house-rules/draft/upload/", values).complaint
    publishing.publish(club.seat())


@pytest.fixture(scope="module")
def marked_town(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        town = Town(MARK)
        for user in User.objects.all():
            User.objects.filter(pk=user.pk).update(username=user.username + MARK)
        Campaign.objects.update(name=f"Tar Pits{MARK}")
        yield town
        transaction.set_rollback(True)


@pytest.fixture
def town(marked_town, db):
    return marked_town


@pytest.mark.slow
def test_what_is_typed_into_any_form_is_stored_and_shown_as_text(town, undone):
    gm, built, build, taken = Visitor(town.club.gm), [], forms.BaseForm.__init__, set()

    def building(form, *args, **options):
        built.append(form)
        build(form, *args, **options)

    for label, route in town.forms.items():
        built.clear()
        with undone(), patch.object(forms.BaseForm, "__init__", building):
            gm.send(route.url, route.values, back=route.back)
        texts = {
            name
            for name, field in (built[0].fields.items() if built else ())
            if isinstance(field, Text) and not field.widget.is_hidden
        }
        # Those that must name something that exists would refuse the whole form.
        free = texts - {"to", "via", "where", "hexes", "lines"}
        free = {name for name in free if name in route.values or "-" not in name}
        for names in {frozenset(texts), frozenset(free)}:
            typed = route._replace(values=route.values | dict.fromkeys(names, TYPED))
            with undone():
                response = gm.send(route.url, typed.values, back=route.back)
                if route.previewed and b'name="seal"' in response.content:
                    Checked().feed(response.content.decode())
                    response = gm.send(route.url, filled_in(typed, gm), back=route.back)
                if response.status_code == 303:
                    walk(gm, [response["Location"]])
                    if names:
                        taken.add(label)
                        walk(gm, [f"{town.club.url}journal/"])
                        assert not re.search(r"\\u202e|\\x1b|\\x00", ascii(stored())), label
                else:
                    Checked().feed(response.content.decode())
    assert {"start campaign", "edit member", "set up", "ask", "draft new entry"} <= taken


@pytest.mark.slow
def test_every_route_shows_it_as_text(town, caplog):
    club, gm = town.club, Visitor(town.club.gm)
    publish_marked_rules(gm, club)
    for label in ("edit posse", "edit member"):
        gm.post(town.routes[label].url, town.routes[label].values | {"notes": TYPED})
    urls = [route.url for route in town.routes.values()]
    urls += [f"{club.url}rules/{slug}/" for slug in TOPICS]
    urls += [f"{club.url}tools/{slug}/" for slug in TOOLS]
    with caplog.at_level(logging.INFO):
        shown = walk(gm, urls)
    assert "xmp" not in caplog.text
    for label in ("roster", "map", "campaign charts/", "shared", "print_pack", "shop", "table"):
        assert "&gt;&lt;xmp&gt;" in shown[town.routes[label].url], label
    for label in ("pdf_pack", "pdf_reference", "rosters as CSV", "export campaign"):
        assert "><xmp>" in shown[town.routes[label].url], label
    share = shown[town.routes["share battle"].url]
    texts = dict(re.findall(r'<textarea id="as-(\w+)"[^>]*>([^<]*)', share))
    assert r"\&lt;xmp\&gt;\[u\]\*" in texts["markdown"]
    assert "&gt;[u]" not in texts["bbcode"]


def test_an_archive_and_a_sheet_bring_only_text(town):
    gm, whole = Visitor(town.club.gm), archive_of(town.club.world_id)
    tables = ("posses", "members", "places", "journal", "ledger", "adjustments", "happenings")
    whole |= marked({name: whole[name] for name in tables}, f"{MARK}\u202e")
    copy = import_archive(as_file(whole), town.club.gm)
    sheet = StringIO()
    typed = MARK + UNSEEN
    csv.writer(sheet).writerows(
        [
            ["Kind", "Name", "Gender", "Notes", "Adjustments", typed],
            ["Posse", typed, "", f"{typed}\n{typed}"],
            ["Leader", typed, typed, typed, f"Movement +1: {typed}"],
        ]
    )
    url = f"{copy.get_absolute_url()}sheets/posse/"
    check(gm.send(url, {"pasted": sheet.getvalue()}))
    preview = gm.post(url, {"pasted": sheet.getvalue()})
    gm.post(url, {key: preview.value(key) for key in ("cells", "seal")})
    assert not re.search(r"\\u202e|\\x1b", ascii(stored()))
    own = [route.url for route in town.routes.values() if route.values is None]
    urls = [
        each.replace(town.club.url, copy.get_absolute_url()) for each in own if "/play/" in each
    ]
    walk(gm, [*urls, Posse.objects.get(world=copy.pk, name=MARK).get_absolute_url()])


def test_a_name_stays_out_of_a_mails_headers(db, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    values = {"username": f"{TYPED}Bcc: a@b.c", "password": "a dry summer", "email": "z@z.example"}
    check(Client().post("/accounts/signup/", values, follow=True))
    Client().post("/accounts/forgot/", {"username": "z@z.example"})
    (mail,) = mailoutbox
    assert mail.recipients() == ["z@z.example"]
    assert mail.body.startswith(f"Howdy, {MARK} Bcc: a@b.c.\n")
    assert "xmp" not in str(mail.message().items())


def test_an_address_cannot_forge_a_line_of_the_log(db, caplog):
    with caplog.at_level(logging.INFO, "django.request"):
        Client().get("/nowhere%0AERROR%1B%E2%80%AE/")
    assert caplog.messages
    assert all(message.isprintable() for message in caplog.messages)


def test_the_policy_is_on_replies_that_no_view_makes(db):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    with patch.object(User.objects, "exists", side_effect=RuntimeError):
        failure = client.get("/healthz")
    replies = {
        200: client.get("/static/art/sprite.svg"),
        301: client.get("/rules"),
        400: client.get("/", headers={"Host": "elsewhere.example"}),
        403: client.post("/accounts/login/"),
        404: client.get("/nowhere/"),
        500: failure,
    }
    for status, response in replies.items():
        assert response.status_code == status
        assert response["Content-Security-Policy"].startswith(POLICY), status
        assert "unsafe-" not in response["Content-Security-Policy"]
        Checked().feed(response.getvalue().decode())


def test_an_override_in_a_stored_rulebook_is_left_out_of_pages(town):
    data = deepcopy(default_data())
    data["terrain"]["swamp"] = {"name": "Bog\u202eland", "cost": 3}
    campaign = start_campaign(town.club.gm, "Bogs", Rules.model_validate(data))
    url = f"{campaign.get_absolute_url()}rules/travel/"
    assert "Bogland" in Visitor(town.club.gm).get(url).text
