"""Keeps the README and docs/ true."""

import json
import re
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from rules.tools.registry import TOOLS

ROOT = Path(__file__).resolve().parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EVERYTHING = "\n".join(PAGES.values())
REFERENCE = PAGES[ROOT / "docs/reference.md"]
PACKAGES = ("campaigns", "posses", "rules", "trailboss")


def source(*patterns):
    return "".join(path.read_text("utf-8") for each in patterns for path in ROOT.glob(each))


def parser_of(command):
    return load_command_class(get_commands()[command], command).create_parser("manage.py", command)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', PAGES[page]):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", PAGES[target], re.M)
            assert anchor in [each.lower().replace(" ", "-") for each in headings], link


def test_the_readme_lists_every_page():
    for page in ROOT.glob("docs/*.md"):
        assert f"](docs/{page.name})" in PAGES[ROOT / "README.md"]


def test_named_files_exist():
    for path in re.findall(r"`(\w+/[\w/.]*)`", EVERYTHING):
        assert (ROOT / path).exists(), path


def test_every_command_shown_is_one_that_runs():
    shown = re.findall(r"(?:python run\.py|`manage\.py|`trailboss) ([^`#\n]+)", EVERYTHING)
    assert shown
    for line in shown:
        words = re.sub(r"[\[\]]|OPTIONS|COMMAND", "", line).split()
        if not words or words[0].startswith("-"):
            words.insert(0, "serve")
        if words[0] != "test":
            parser_of(words[0]).parse_args(words[1:])


def test_the_reference_has_every_command_with_its_true_defaults():
    for command in (name for name, app in get_commands().items() if app in PACKAGES):
        (usage,) = re.findall(rf"^\| `manage\.py {command}\b([^`]*)`", REFERENCE, re.M)
        for option, default in re.findall(r"--(\w+) (\d+)", usage):
            assert parser_of(command).get_default(option) == int(default)


def test_the_docs_name_exactly_the_variables_that_are_read():
    code = source("trailboss/**/*.py", "tests/browser/chromium.py")
    read, in_reference, in_docs = (
        set(re.findall(r"TRAILBOSS_[A-Z_]+", text)) for text in (code, REFERENCE, EVERYTHING)
    )
    assert read == in_reference == in_docs


def test_buttons_are_called_what_the_docs_call_them():
    product = source("templates/**/*.html", "campaigns/**/*.py", "posses/**/*.py")
    for label in re.findall(r"\*\*([A-Z][^*]+)\*\*", EVERYTHING):
        assert label in product, label


@pytest.mark.django_db
def test_every_address_shown_answers(client):
    for path in set(re.findall(r"`(/[\w/]+)`", EVERYTHING)):
        assert client.get(path).status_code == 200, path


def test_the_reference_has_every_tool_with_its_parameters():
    for slug, tool in TOOLS.items():
        (cell,) = re.findall(rf"^\| `/tools/{slug}/` \|([^|]+)", REFERENCE, re.M)
        assert set(re.findall(r"`(\w+)`", cell)) == set(tool.base_fields)


@pytest.mark.parametrize(("url", "reply"), re.findall(r"^GET (\S+)\n(.+)", REFERENCE, re.M))
def test_the_examples_give_the_replies_shown(client, url, reply):
    assert client.get(url).json() == json.loads(reply)
