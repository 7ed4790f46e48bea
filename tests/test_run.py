"""`run.py`, with the programs that it would start recorded instead."""

import os
import sys

import pytest

import run


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs `run.py` in an empty checkout, and returns what it started."""
    python, calls = tmp_path / ".venv" / "python", []
    for name in ("requirements.txt", run.POSTGRESQL_DRIVER, "requirements-dev.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Django")
    for name, path in {"ROOT": tmp_path, "VENV": python.parent, "PYTHON": python}.items():
        monkeypatch.setattr(run, name, path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def call(command, **options):
        python.parent.mkdir(exist_ok=True)
        python.touch()
        calls.append(" ".join(command[1:]).replace(f"{tmp_path}{os.sep}", ""))
        return 0

    monkeypatch.setattr("subprocess.call", call)
    monkeypatch.setattr("os.execv", lambda _, command: sys.exit(call(command)))

    def start(*arguments):
        calls.clear()
        with pytest.raises(SystemExit):
            run.main(list(arguments))
        return list(calls)

    return start


def test_it_installs_only_when_the_requirements_change(start, tmp_path):
    venv, pip, serve = start("--lan")
    assert venv.startswith("-m venv")
    assert pip.endswith("-r requirements.txt")
    assert serve == "manage.py serve --lan"
    assert start("audit") == ["manage.py audit"]
    (tmp_path / "requirements.txt").write_text("Django\nsegno")
    assert start() == [pip, "manage.py serve"]


def test_the_tests_get_the_development_requirements(start):
    _, pip, tests = start("test", "-k", "shop")
    assert pip.endswith("-r requirements-dev.txt")
    assert tests.startswith("-m pytest")
    assert tests.endswith("-k shop")
    assert start() == ["manage.py serve"]


def test_only_a_site_on_postgresql_installs_its_driver(start, monkeypatch):
    assert "postgresql" not in " ".join(start())
    monkeypatch.setenv("DATABASE_URL", "postgres://localhost/trailboss")
    assert start()[0].endswith("requirements-postgresql.txt")


def test_it_never_empties_a_venv_that_someone_else_made(start):
    run.VENV.mkdir()
    run.PYTHON.touch()
    assert not any("--clear" in call for call in start())
