"""Keeps the README and docs/ true."""

import json
import re
from pathlib import Path

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from rules.editing.injury_forms import LinesForm
from rules.editing.reading import read_rules
from rules.editing.shape import default_data
from rules.editing.writing import write_rules
from rules.tools.registry import TOOLS

ROOT = Path(__file__).resolve().parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EVERYTHING = "\n".join(PAGES.values())
REFERENCE = PAGES[ROOT / "docs/reference.md"]
HOUSE_RULES = PAGES[ROOT / "docs/house-rules.md"]
EXAMPLES = re.findall(r"^GET (\S+)\n(.+)", REFERENCE, re.M)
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
        (row,) = re.findall(rf"^\| `manage\.py {command}\b.*", REFERENCE, re.M)
        options = set(re.findall(r"--[\w-]+", parser_of(command).format_usage()))
        stock = set(re.findall(r"--[\w-]+", BaseCommand().create_parser("", "").format_usage()))
        assert set(re.findall(r"--[\w-]+", row)) == options - stock, command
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
    labels = {" ".join(each.split()) for each in re.findall(r"\*\*([A-Z][^*]+)\*\*", EVERYTHING)}
    assert "Preview and publish" in labels
    # The whole of an element's text or of a string, not some words of a comment or a sentence.
    whole = r"""[>}}"',]\s*{}\s*[<{{"',]"""
    assert [each for each in labels if not re.search(whole.format(re.escape(each)), product)] == []


@pytest.mark.django_db
def test_every_address_shown_answers(client):
    paths = set(re.findall(r"`(/[\w/]+)`", EVERYTHING))
    assert {"/healthz", "/accounts/login/", "/tools/odds/"} <= paths
    for path in paths:
        assert client.get(path).status_code == 200, path


def test_the_reference_has_every_tool_with_its_parameters():
    for slug, tool in TOOLS.items():
        (cell,) = re.findall(rf"^\| `/tools/{slug}/` \|([^|]+)", REFERENCE, re.M)
        assert set(re.findall(r"`(\w+)`", cell)) == set(tool.base_fields)


@pytest.mark.parametrize(("url", "reply"), EXAMPLES)
def test_the_examples_give_the_replies_shown(client, url, reply):
    assert client.get(url).json() == json.loads(reply)


@pytest.mark.parametrize("slug", TOOLS)
def test_each_tool_has_an_example_whose_keys_are_those_that_the_reference_lists(slug):
    reply = next(reply for url, reply in EXAMPLES if url.startswith(f"/tools/{slug}/"))
    (cell,) = re.findall(rf"^\| `/tools/{slug}/` \|[^|]+\|([^|]+)", REFERENCE, re.M)
    assert set(re.findall(r"`(\w+)`", cell)) == set(json.loads(reply))


def test_the_sample_entries_can_be_added_to_a_rulebook():
    (sample,) = re.findall(r"```toml\n(.*?)```", HOUSE_RULES, re.S)
    rules = read_rules((write_rules(default_data()) + sample).encode())
    assert (rules.weapons["boomstick"].reload, rules.gear["lucky-hat"].effects.courage) == (2, 1)


def test_the_sample_injury_table_can_be_typed():
    lines = re.findall(r"```text\n(.*?)```", HOUSE_RULES, re.S)[0]
    form = LinesForm({"lines": lines, "was": "new"}, {}, "new")
    assert form.is_valid(), form.errors
    assert list(form.cleaned_data["rows"]) == ["crushed-foot", "punctured-lung", "dazed"]
