import pytest
from playwright.sync_api import expect

FAILURES = {
    "cannot be reached": lambda route: route.abort(),
    "The server failed": lambda route: route.fulfill(status=500),
}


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
    expect(writer.section("The posse")).to_contain_text("Owes Bo a drink.")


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
