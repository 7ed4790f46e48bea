"""A page that cannot update says so where the eye is, with the true cause."""

import pytest
from playwright.sync_api import expect

from campaigns.club.house_rules.draft_views import UploadForm
from campaigns.club.services import part
from tests.club import Club

FAILED = "Failed to load resource|htmx:|Response Status Error"


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def olive(phone, club):
    olive = phone(club.owner, f"{club.url}players/")
    olive.allow_errors(FAILED)
    return olive


def warning_after_a_poll(person):
    person.page.evaluate("""() => {
        scrollTo(0, document.body.scrollHeight);
        dispatchEvent(new Event("online"));
    }""")
    warning = person.page.locator("#not-updating")
    expect(warning).to_be_in_viewport(ratio=1)
    return warning


def test_a_poll_says_that_one_is_signed_out(olive):
    olive.page.context.clear_cookies(name="sessionid")
    warning = warning_after_a_poll(olive)
    expect(warning).to_contain_text("You are signed out")
    expect(warning.get_by_role("link", name="Sign in")).to_be_visible()


def test_a_poll_says_that_one_is_no_longer_in_the_campaign(olive, club):
    part(club.seat(), club.owner.pk)
    expect(warning_after_a_poll(olive)).to_contain_text("no longer in its campaign")


@pytest.mark.parametrize(("status", "told"), [(200, "Wi-Fi"), (400, "refused")])
def test_a_reply_that_is_not_our_page_leaves_the_page_standing(olive, status, told):
    body = '<title>Hotel</title><div id="page">Accept our terms</div>'
    olive.page.route("**/players/", lambda route: route.fulfill(status=status, body=body))
    expect(warning_after_a_poll(olive)).to_contain_text(told)
    olive.sees("At the table")
    olive.page.unroute_all()
    olive.page.evaluate("dispatchEvent(new Event('online'))")
    expect(olive.page.locator("#not-updating")).to_be_hidden()


def choose_file(person, size):
    file = {"name": "rules.toml", "mimeType": "text/plain", "buffer": b"#" * size}
    person.page.locator("[type=file]").set_input_files(file)


def test_a_file_past_the_limit_is_refused_before_it_is_sent(phone, club):
    field = UploadForm.base_fields["file"]
    master = phone(club.gm, f"{club.url}house-rules/draft/upload/")
    sent = []
    master.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    choose_file(master, field.limit + 1)
    master.is_told(field.too_big)
    master.page.locator("#form .primary").click()
    master.rest()
    assert sent == []


def test_an_upload_outlasts_the_timeout_of_other_requests(phone, club):
    master = phone(club.gm, "/campaigns/import/")
    master.allow_errors("422")
    master.page.evaluate("htmx.config.timeout = 50")
    choose_file(master, 100)
    with master.slow_reply("**/import/"):
        master.page.locator("#form .primary").click()
        master.page.wait_for_timeout(200)
    expect(master.page.locator("main [data-refused]")).to_be_visible()
    expect(master.field("Messages")).to_have_text("")
