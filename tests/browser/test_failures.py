import re
import sqlite3
from unittest.mock import patch

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import OperationalError
from playwright.sync_api import expect

from posses.models import JournalEntry
from tests.browser.phones import buy

FAILURES = {
    "cannot be reached": lambda route: route.abort(),
    "The server failed": lambda route: route.fulfill(status=500),
}


def disk_full():
    """Only what the page makes of it is at stake here, so the error is a copy of SQLite's."""
    error = OperationalError()
    error.__cause__ = sqlite3.OperationalError("database or disk is full")
    error.__cause__.sqlite_errorcode = sqlite3.SQLITE_FULL
    return patch("posses.core.acts.Act.record", side_effect=error)


@pytest.fixture
def writer(phone, club):
    ann = phone(club.regulars.owner, f"{club.regulars.get_absolute_url()}edit/")
    ann.allow_errors("Failed to load resource|htmx:|Response Status Error")
    ann.fill("Notes", "Owes Bo a drink.")
    return ann


@pytest.mark.parametrize("message", FAILURES)
def test_a_failed_request_says_so_and_keeps_what_was_typed(writer, message):
    writer.page.route("**/edit/", FAILURES[message], times=1)
    writer.tap("Save")
    writer.is_told(message)
    expect(writer.field("Notes")).to_have_value("Owes Bo a drink.")
    writer.wait_out_double_tap()
    writer.tap("Save")
    expect(writer.field("About the posse")).to_contain_text("Owes Bo a drink.")


def test_being_signed_out_says_so_and_keeps_what_was_typed(writer):
    writer.page.context.clear_cookies(name="sessionid")
    writer.tap("Save")
    writer.is_told("You are signed out")
    expect(writer.field("Notes")).to_have_value("Owes Bo a drink.")


def test_a_refused_form_keeps_what_was_typed(writer):
    writer.fill("Name", " ")
    writer.tap("Save")
    writer.sees("Fill this in")
    expect(writer.field("Notes")).to_have_value("Owes Bo a drink.")


def test_a_full_disk_is_named_and_what_was_typed_is_kept(writer):
    with disk_full():
        writer.tap("Save")
    writer.is_told("The server's disk is full, so that was not saved.")
    expect(writer.field("Notes")).to_have_value("Owes Bo a drink.")
    writer.wait_out_double_tap()
    writer.tap("Try again", writer.field("Messages"))
    expect(writer.field("About the posse")).to_contain_text("Owes Bo a drink.")


def test_without_javascript_a_page_holds_the_form_for_another_try(phone, club):
    url = f"{club.regulars.get_absolute_url()}edit/"
    ann = phone(club.regulars.owner, url, java_script_enabled=False)
    ann.allow_errors("Failed to load resource")
    ann.fill("Notes", "Owes Bo\na <drink>.")
    with disk_full():
        ann.tap("Save")
    ann.sees("The server's disk is full, so that was not saved.")
    ann.tap("What you sent")
    ann.sees("a <drink>.")
    ann.tap("Try again")
    club.regulars.refresh_from_db()
    assert club.regulars.notes == "Owes Bo\na <drink>."


def test_axe_finds_nothing_on_that_page(writer):
    with disk_full(), writer.page.expect_navigation():
        # Past htmx, as a browser without JavaScript sends it.
        writer.page.locator("main form").first.evaluate("form => form.submit()")
    writer.tap("What you sent")
    found = Axe().run(writer.page)
    assert found.violations_count == 0, found.generate_report()


def test_a_purchase_whose_reply_is_lost_is_made_once(phone, club):
    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        route.abort()

    ann = phone(club.regulars.owner, f"{club.regulars.get_absolute_url()}shop/?aisle=gear")
    ann.allow_errors("Failed to load resource|htmx:")
    ann.page.route("**/buy/", lose_the_reply, times=1)
    ann.tap(buy("Dino Treats"))
    ann.is_told("as far as this page can tell")
    ann.wait_out_double_tap()
    ann.tap("Try again", ann.field("Messages"))
    ann.is_told("Already done")
    assert JournalEntry.objects.filter(text__contains="bought Dino Treats").count() == 1


def test_signing_up_without_a_server_says_so_and_keeps_what_was_typed(phone):
    ada = phone(None, "/accounts/signup/")
    ada.allow_errors("ERR_INTERNET_DISCONNECTED")
    ada.fill("Name", "Ada")
    ada.fill("Password", "a long dusty trail")
    ada.page.context.set_offline(True)
    ada.tap(re.compile("^Sign up"))
    ada.is_told("was not saved")
    ada.page.context.set_offline(False)
    ada.tap(re.compile("^Sign up"))
    ada.sees("Howdy, Ada")


def test_a_refusal_leads_to_the_fields_at_fault(phone, club):
    ann = phone(club.regulars.owner, f"{club.seat.url}posses/new/")
    ann.allow_errors("422")
    ann.tap("Found it")
    links = ann.page.get_by_role("alert").get_by_role("link")
    expect(links).to_have_count(2)
    links.last.click()
    expect(ann.page.locator("[aria-invalid]").last).to_be_focused()
