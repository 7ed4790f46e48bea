import os
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.trailboss.accounts.signing_in import PASSWORD
from tests.trailboss.site import Site, Visitor, query
from trailboss.web.addresses import lan_addresses


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


def one_line_reason(finished):
    assert finished.returncode == 1
    (reason,) = finished.stderr.splitlines()
    return reason


@pytest.mark.slow
def test_a_first_start_needs_no_step_by_hand_and_a_second_keeps_everything(site):
    with site.serving() as server:
        visitor = Visitor(server.port)
        assert visitor.get("/healthz").status == 200
        home = visitor.fill_in("/accounts/signup/", username="Ada", password=PASSWORD)
        assert "Howdy, Ada" in home.text

        files = re.findall(r'"(/static/[^"#]+)', home.text)
        assert files
        for path in files:
            assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
            assert "immutable" in visitor.get(path).headers["Cache-Control"]

        lost = visitor.get("/nowhere/")
        assert lost.status == 404
        assert "The trail ends here" in lost.text
        link = urlsplit(site.run("reset_link", "ADA").stdout.strip())
        assert link.netloc == f"localhost:{server.port}"

    with site.serving() as server:
        # The link outlives the restart only if the secret key does.
        new = {"new_password1": "tumbleweed-9", "new_password2": "tumbleweed-9"}
        assert "Howdy, Ada" in Visitor(server.port).fill_in(link.path, **new).text


@pytest.mark.slow
def test_lan_prints_an_address_that_invitations_use_even_from_localhost(site):
    if not lan_addresses():
        pytest.skip("This computer is on no network.")
    with site.serving("--lan") as server:
        host = f"{lan_addresses()[0].ip}:{server.port}"
        assert f"Phones on this network open http://{host}/" in server.printed
        assert server.printed.count("█") > 50, "no QR code"

        visitor = Visitor(server.port)
        assert visitor.get("/", Host=host).status == 200
        visitor.fill_in("/accounts/signup/", username="Ada", password=PASSWORD)
        started = visitor.fill_in(
            "/campaigns/new/", name="Dust", start="2285-04-01", season="default"
        )
        players = visitor.get(f"{urlsplit(started.url).path}players/")
        assert f'value="http://{host}/join/' in players.text


def test_a_busy_port_gets_a_one_line_reason(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        reason = one_line_reason(site.run("serve", "--port", str(port)))
    assert f"Port {port} is already in use" in reason


def test_an_unwritable_data_folder_gets_a_one_line_reason(tmp_path):
    # Under a file, since permissions do not stop an administrator.
    (tmp_path / "file").touch()
    reason = one_line_reason(Site(tmp_path / "file" / "data").run("serve", "--port", "0"))
    assert "Cannot write to the data folder" in reason


def test_a_lock_that_cannot_be_opened_gets_a_one_line_reason(site):
    (site.data / "migrate.lock").mkdir(parents=True)
    assert "migrate.lock: unable to open" in one_line_reason(site.run("audit"))


def test_a_broken_database_gets_a_one_line_reason(site):
    site.data.mkdir()
    (site.data / "trailboss.sqlite3").write_text("Not a database. " * 20)
    assert "Cannot use the database" in one_line_reason(site.run("serve", "--port", "0"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TRAILBOSS_URL", "club.example"),
        ("TRAILBOSS_URL", "http://[club"),
        ("TRAILBOSS_EMAIL_PORT", "many"),
        ("TRAILBOSS_EMAIL_TLS", "maybe"),
        ("TRAILBOSS_SIGN_UP", "friends"),
        ("TRAILBOSS_HOSTS", "*"),
        ("TRAILBOSS_PROXY", "nginx"),
        ("TRAILBOSS_SECRET_KEY", "short"),
        ("DATABASE_URL", "mysql://ada:s3cret@localhost/club"),
        ("DATABASE_URL", "postgres://ada:s3cret/@localhost:x/club"),
        ("DATABASE_URL", "postgres://ada:s3cret@localhost"),
    ],
)
def test_a_bad_setting_gets_a_one_line_reason(site, name, value):
    site.variables[name] = value
    reason = one_line_reason(site.run("audit"))
    assert reason.startswith(f"{name} must")
    assert "s3cret" not in reason


@pytest.mark.database
def test_a_postgresql_that_is_not_there_gets_a_one_line_reason(site, tmp_path):
    site.variables["DATABASE_URL"] = f"postgres://ada:s3cret@/club?host={tmp_path}"
    reason = one_line_reason(site.run("serve", "--port", "0"))
    assert "Cannot use the database that DATABASE_URL names" in reason
    assert "s3cret" not in reason


@pytest.mark.slow
def test_servers_that_start_together_on_a_new_folder_make_one_site(site):
    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(stack.enter_context, [site.serving() for _ in range(3)])
        visitor = Visitor(first.port)
        home = visitor.fill_in("/accounts/signup/", username="Ada", password=PASSWORD)
        style = re.search(r"/static/css/[^\"]+", home.text)[0]
        for server in others:
            assert "Howdy, Ada" in visitor.at(server.port).get("/").text
            assert visitor.at(server.port).get(style).status == 200


@pytest.mark.slow
def test_a_start_with_nothing_to_do_loads_nothing_that_it_does_not_need(site):
    with site.serving():
        site.variables["PYTHONPROFILEIMPORTTIME"] = "1"
    with site.serving() as server:
        loaded = set(re.findall(r"\| +(\S+)$", server.printed, re.M))
    assert "waitress" in loaded
    assert not loaded & {"psycopg", "dj_database_url", "django.db.migrations.loader", "ifaddr"}


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal.")
@pytest.mark.slow
def test_a_stopped_site_is_whole_in_its_one_file(site, tmp_path):
    with site.serving() as server:
        Visitor(server.port).fill_in("/accounts/signup/", username="Ada", password=PASSWORD)

    copy = shutil.copy(site.data / "trailboss.sqlite3", tmp_path / "copy.sqlite3")
    assert query(copy, "SELECT username FROM trailboss_user") == [("Ada",)]
