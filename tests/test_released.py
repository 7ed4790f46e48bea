"""What commit afac1fa stored still opens whole. Its fixtures are never made anew."""

import gzip
import json
import tomllib

import pytest

from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.frontier.audit import audit_world
from posses.models import Posse
from rules.editing.reading import read_rules
from rules.engine.refusal import Refusal
from tests.campaigns.files.test_archives import assert_pages_open
from tests.trailboss.site import ROOT, Site, Visitor, query


def released(name):
    return gzip.decompress((ROOT / "tests" / "fixtures" / f"{name}.gz").read_bytes())


def assert_holds(new, old, where=""):
    """Every key and value of `old` is in `new`, which may have gained keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value, f"{where}.{key}")
    elif isinstance(old, list):
        for place, pair in enumerate(zip(new, old, strict=True)):
            assert_holds(*pair, f"{where}[{place}]")
    else:
        assert new == old, where


@pytest.mark.database
@pytest.mark.parametrize("name", ["archive-afac1fa.json", "posse-afac1fa.json"])
def test_an_archive_is_upgraded_and_keeps_every_key_and_value(club, name):
    old = json.loads(released(name))
    assert (old.pop("format"), "time_zone" in old["world"]) == (1, False)

    campaign = import_archive(released(name), club.gm)

    new = json.loads(as_file(archive_of(campaign.pk)))
    assert_holds(new, old)
    assert (new["format"], new["world"]["time_zone"]) == (2, "")
    assert audit_world(campaign.pk) == []
    assert_pages_open(campaign, club.gm)


@pytest.mark.database
def test_a_posse_is_exported_with_all_that_it_was(club):
    old = json.loads(released("posse-afac1fa.json"))
    del old["format"]
    campaign = import_archive(released("archive-afac1fa.json"), club.gm)
    posse = Posse.objects.get(world=campaign.pk, number=old["posses"][0]["number"])
    assert_holds(json.loads(as_file(archive_of_posse(posse))), old)


def test_a_rulebook_keeps_every_key_and_value():
    content = released("rulebook-afac1fa.toml")
    old = tomllib.loads(content.decode())
    assert (old.pop("format"), old["terrain"]["swamp"]["cost"]) == (1, 3)
    assert_holds(read_rules(content).model_dump(mode="json"), old)


@pytest.mark.slow
def test_a_database_is_migrated_with_every_row_and_is_served(tmp_path):
    site, old = Site(tmp_path / "data"), tmp_path / "old.sqlite3"
    site.data.mkdir()
    new = site.data / "trailboss.sqlite3"
    for path in (old, new):
        path.write_bytes(released("site-afac1fa.sqlite3"))

    assert "everything agrees" in site.run("audit").stdout

    for (table,) in query(old, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table.startswith(("campaigns_", "posses_", "rules_", "trailboss_")):
            columns = query(old, f"SELECT name FROM pragma_table_info('{table}')")
            rows = "SELECT {} FROM {}".format(", ".join(f'"{n}"' for (n,) in columns), table)
            assert set(query(new, rows)) == set(query(old, rows)), table
    with site.serving() as server:
        sheriff = Visitor(server.port)
        assert "Demo" in sheriff.fill_in("/accounts/login/", username="sheriff", password="x").text
        assert sheriff.get("/play/1/").status == 200


@pytest.mark.django_db
def test_only_what_was_added_since_may_be_missing_from_an_archive(club):
    old = json.loads(released("posse-afac1fa.json"))
    for member in old["members"]:
        del member["gender"]
    with pytest.raises(Refusal, match="members, row 1 lacks gender"):
        import_archive(json.dumps(old).encode(), club.gm)
