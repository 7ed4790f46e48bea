"""What a browser without JavaScript gets when the database or the disk fails."""

import errno
import sqlite3
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser
from unittest.mock import patch

import pytest
from django.contrib.auth.signals import user_logged_in
from django.contrib.messages.storage.base import BaseStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models.signals import post_save
from django.test import Client, RequestFactory

from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.models import Campaign
from posses.models import Posse
from tests.trailboss import troubles
from tests.visitor import Page, stored
from trailboss.models import User
from trailboss.web.db_errors.causes import Cause, cause_of
from trailboss.web.db_errors.replies import error_reply

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.database]

# Long enough to need pages of its own in SQLite.
NOTES = 'Owes <b>Bo</b> a "drink" & more.\r\nŁódź ' + "🦖" * 1500
PASSWORD = "a long dusty trail"


class _Inputs(HTMLParser):
    """The hidden values of the page's first form."""

    def __init__(self, html):
        super().__init__()
        self.hidden = {}
        self.feed(html.partition("<main")[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and given.get("type") == "hidden":
            self.hidden.setdefault(given["name"], []).append(given.get("value", ""))


class Browser:
    def __init__(self, user, url):
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        if user:
            self.client.force_login(user)
        self.url, self.page = url, Page(self.client.get(url))

    def press(self, **typed):
        """Sends the form that is showing."""
        values = _Inputs(self.page.html).hidden | typed
        self.page = Page(self.client.post(self.url, values, follow=True))
        return self.page


@pytest.fixture
def writer(reds):
    return Browser(reds.posse.owner, f"{reds.url}edit/")


def write(writer):
    return writer.press(name="Reds", notes=NOTES)


def assert_another_try_saves_once(writer, club, entries):
    kept = writer.page
    assert writer.press().status == 200
    writer.page = kept
    assert "Already done" in writer.press().text
    assert Posse.objects.get().notes == NOTES.replace("\r\n", "\n")
    assert len(club.journal) == entries + 1


@contextmanager
def locked_after(signal, **sender):
    with ExitStack() as stack:

        def lock(**_):
            signal.disconnect(lock, **sender)
            stack.enter_context(troubles.lock_held())

        signal.connect(lock, **sender)
        stack.enter_context(troubles.impatient())
        yield


def sqlite_error(code):
    error = sqlite3.OperationalError("as SQLite words it")
    error.sqlite_errorcode = code
    wrapped = OperationalError()
    wrapped.__cause__ = error
    return wrapped


@pytest.mark.parametrize(
    ("trouble", "why"),
    [
        (troubles.database_locked, "The database is locked by other work"),
        pytest.param(troubles.database_full, "The server's disk is full", marks=pytest.mark.sqlite),
        *(
            pytest.param(
                lambda words=words: troubles.dropped_before(words),
                "The server lost its connection to the database",
                marks=pytest.mark.postgresql,
            )
            for words in ("django_session", 'INSERT INTO "posses_journalentry"')
        ),
    ],
)
def test_a_failed_write_says_why_and_keeps_the_form(club, writer, trouble, why):
    before, entries, key = stored(), len(club.journal), writer.page.value("once")
    with trouble():
        page = write(writer)
    assert page.status == 503
    assert f"{why}, so that was not saved." in page.text
    assert page.value("once") == key
    assert page.value("notes") == NOTES
    assert "<b>Bo</b>" not in page.html
    assert stored() == before
    assert_another_try_saves_once(writer, club, entries)


def test_the_form_lasts_through_failure_after_failure(club, writer):
    entries = len(club.journal)
    with troubles.database_locked():
        write(writer)
        assert "That was not saved" in writer.press().text
    assert_another_try_saves_once(writer, club, entries)


def test_a_bug_keeps_the_form_too_and_tells_no_secret(club, writer):
    entries = len(club.journal)
    with patch("posses.core.acts.Act.record", side_effect=RuntimeError("a secret")):
        page = write(writer)
    assert page.status == 500
    assert "The server failed, so that was not saved." in page.text
    assert "a secret" not in page.html
    assert_another_try_saves_once(writer, club, entries)


def test_a_failure_after_the_commit_says_that_it_was_saved(club, writer):
    entries = len(club.journal)
    with patch.object(BaseStorage, "add", side_effect=sqlite_error(sqlite3.SQLITE_FULL)):
        page = write(writer)
    assert "That was saved" in page.text
    assert "not saved" not in page.text
    assert "Already done" in writer.press().text
    assert len(club.journal) == entries + 1


def test_a_preview_that_was_rolled_back_does_not_count_as_saved(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    master = Browser(club.gm, fight.sheet_url)
    master.url += "settle/"
    with patch(
        "posses.core.submitting.preview_hash", side_effect=sqlite_error(sqlite3.SQLITE_FULL)
    ):
        assert "That was not saved" in master.press().text


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("arrives", "told"), [(False, "That may not have been saved"), (True, "Already done")]
)
def test_a_commit_that_gets_no_answer_is_never_called_unsaved(club, writer, arrives, told):
    entries, commit = len(club.journal), connection._commit

    def unanswered():
        if arrives:
            commit()
        troubles.drop_connection()
        with connection.wrap_database_errors:
            connection.connection.execute("COMMIT")

    form = writer.page
    with patch.object(connection, "_commit", unanswered):
        assert told in write(writer).text
    assert len(club.journal) == entries + arrives
    writer.page = form
    assert write(writer).status == 200
    assert len(club.journal) == entries + 1


def test_pages_can_be_read_while_nothing_can_be_written(club, reds):
    reader = Browser(club.owner, club.url)
    with troubles.database_locked():
        for url in (club.url, reds.url, f"{reds.url}shop/", "/healthz"):
            assert reader.client.get(url).status_code == 200


@pytest.mark.postgresql
def test_a_page_that_cannot_be_read_says_nothing_of_an_action(club):
    reader = Browser(club.owner, club.url)
    with troubles.dropped_before("SELECT"):
        page = Page(reader.client.get(f"{club.url}journal/?page=1"))
    assert page.status == 503
    assert "so this page cannot be shown" in page.text
    assert "not saved" not in page.text
    assert 'href="?page=1"' in page.html


def test_the_reply_needs_no_database_and_no_session(django_assert_num_queries):
    sent = {"csrfmiddlewaretoken": "token", "posses": ["3", "5"], "back": "//elsewhere.example/"}
    with django_assert_num_queries(0):
        reply = error_reply(RequestFactory().post("/", sent), Cause.LOST)
    assert _Inputs(reply.text).hidden["posses"] == ["3", "5"]
    assert 'href="//' not in reply.text
    assert "so that was not saved" in reply["X-Error-Message"]


def test_signing_up_asks_for_the_password_again_and_never_shows_it():
    newcomer = Browser(None, "/accounts/signup/")
    with troubles.database_locked():
        page = newcomer.press(username="Ada", password=PASSWORD)
    assert "That was not saved" in page.text
    assert "dusty" not in page.html
    assert 'type="password" name="password"' in page.html
    assert newcomer.press(password=PASSWORD).path == "/"
    assert User.objects.get().check_password(PASSWORD)


def test_an_account_that_was_made_is_not_called_unsaved():
    newcomer = Browser(None, "/accounts/signup/")
    with locked_after(post_save, sender=User):
        page = newcomer.press(username="Ada", password=PASSWORD)
    assert "That may not have been saved" in page.text
    assert "saved after all: sign in" in page.text
    assert "or sign in" in newcomer.press(password=PASSWORD).complaint
    assert User.objects.count() == 1


def test_a_session_that_cannot_be_saved_is_no_bad_request():
    User.objects.create_user("Ada", PASSWORD)
    ada = Browser(None, "/accounts/login/")
    with locked_after(user_logged_in):
        page = ada.press(username="Ada", password=PASSWORD)
    assert page.status == 503
    assert "The database is locked" in page.text
    assert ada.press(password=PASSWORD).path == "/"


def test_a_file_must_be_chosen_again(club):
    def file():
        return SimpleUploadedFile("tar <pits>.json", content)

    content, master = as_file(archive_of(club.world_id)), Browser(club.gm, "/campaigns/import/")
    with troubles.database_locked():
        page = master.press(file=file())
    assert "choose tar <pits>.json again" in page.text
    assert 'enctype="multipart/form-data"' in page.html
    assert "is imported" in master.press(file=file()).text
    assert Campaign.objects.count() == 2


def test_an_upload_with_no_room_to_land_says_so(club, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    master = Browser(club.gm, "/campaigns/import/")
    with patch("django.core.files.temp.NamedTemporaryFile", side_effect=OSError(errno.ENOSPC, "")):
        page = master.press(file=SimpleUploadedFile("club.json", b"{}"))
    assert page.status == 503
    assert "That was not saved The server's disk is full" in page.text
    assert "choose that again" in page.text


@pytest.mark.sqlite
def test_after_one_wait_in_vain_writes_wait_briefly_until_one_is_saved(writer):
    def patience():
        return connection.connection.execute("PRAGMA busy_timeout").fetchone()[0]

    def note(execute, sql, *more):
        if sql == "BEGIN IMMEDIATE":
            waits.append(patience())
        return execute(sql, *more)

    waits = []
    with patch("trailboss.web.db_errors.middleware._BRIEF_FOR_SECONDS", 3600):
        with troubles.database_locked():
            write(writer)
        connection.ensure_connection()
        usual = patience()
        with connection.execute_wrapper(note):
            writer.press()
            writer.page = Page(writer.client.get(writer.url))
            writer.press(name="Rubies")
    assert waits == [250, usual]


def test_an_io_error_is_put_down_to_a_full_disk_only_if_it_is_full():
    error = sqlite_error(sqlite3.SQLITE_IOERR_SHMSIZE)
    for free, cause in ((0, Cause.FULL), (2**30, Cause.DISK)):
        with patch("shutil.disk_usage") as usage:
            usage.return_value.free = free
            assert cause_of(error) is cause


def test_a_mistake_in_a_query_is_a_bug():
    with pytest.raises(Exception, match="nowhere") as raised, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")
    assert cause_of(raised.value) is Cause.BUG
