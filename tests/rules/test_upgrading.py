import json
import sys
import tomllib
from dataclasses import replace

import pytest

from rules.editing.reading import read_rules
from rules.editing.shape import FORMAT, PARTS, SECTIONS
from rules.upgrading import ADDITIONS, upgraded
from rules.versions import parse_rules, store_rules
from tests.test_released import released
from tests.trailboss.site import Site


def test_every_table_and_setting_added_since_the_first_format_is_listed():
    old = upgraded(tomllib.loads(released("rulebook-afac1fa.toml").decode()))
    assert old.pop("format") == FORMAT
    assert set(old) == set(PARTS)
    for name, model in SECTIONS.items():
        assert {*old[name], "max_level"} == {*model.model_fields, "max_level"}
    assert read_rules(released("rulebook-afac1fa.toml")).format == FORMAT


def test_steps_run_in_order_from_a_rulebooks_own_format_and_overwrite_nothing(monkeypatch):
    monkeypatch.setitem(ADDITIONS, 91, {"pay": {"for_fog": 1}})
    monkeypatch.setitem(ADDITIONS, 90, {"weather": {}, "pay": {"for_rain": 0}})
    old = {"format": 90, "pay": {"for_rain": 4}}
    assert upgraded(old) == {"format": 92, "weather": {}, "pay": {"for_rain": 4, "for_fog": 1}}
    assert old == {"format": 90, "pay": {"for_rain": 4}}
    assert upgraded({"format": 91}) == {"format": 92, "pay": {"for_fog": 1}}
    assert upgraded({"format": 91, "pay": "much"}) == {"format": 92, "pay": "much"}
    assert upgraded({"format": [90]}) == {"format": [90]}


def test_a_released_rulebook_of_the_current_format_is_stored_under_the_same_digest(db):
    for book in json.loads(released("archive-afac1fa.json"))["rulebooks"]:
        current = json.loads(book["content"])["format"] == FORMAT
        assert (store_rules(parse_rules(book["content"])) == book["digest"]) == current


@pytest.mark.slow
def test_old_rulebooks_open_and_play_as_they_did_once_a_table_and_a_setting_are_added(tmp_path):
    site = Site(tmp_path)
    (tmp_path / "trailboss.sqlite3").write_bytes(released("site-afac1fa.sqlite3"))
    assert site.run("migrate").returncode == 0
    assert site.run("collectstatic", "--no-input").returncode == 0
    done = replace(site, command=(sys.executable, "-m", "tests.rules.next_format")).run()
    assert done.returncode == 0, done.stderr
