"""Plays the next release, which has one more table and one more setting, on an old site.

The schema is read as modules are imported, so `test_upgrading` runs this in a process of its own.
"""

import hashlib
import json
import os
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

import django
from pydantic import Field

from rules import upgrading
from rules.engine import rulebook
from rules.engine.schema.base import Entry, number
from rules.engine.schema.settings import PayRules

DEFAULT = tomllib.loads(files("rules").joinpath("default.toml").read_text("utf-8"))
NEXT = DEFAULT["format"] + 1


class Weather(Entry):
    miles: int = number("Miles lost", 0, 20)


class Pay(PayRules):
    for_rain: int = number("For fighting in rain ($)", 0, 100, "house")


class Rules(rulebook.Rules):
    format: Literal[NEXT]
    pay: Pay = Field(title="Pay and standings")
    weather: rulebook.Table[Weather] = Field({}, title="Weather")
    __hash__ = rulebook.Rules.__hash__


def release():
    DEFAULT.update(format=NEXT, weather={"storm": {"name": "Storm", "miles": 6}})
    DEFAULT["pay"]["for_rain"] = 2
    rulebook.Rules, rulebook.default_rules = Rules, cache(lambda: Rules.model_validate(DEFAULT))
    upgrading.ADDITIONS[NEXT - 1] = {"weather": {}, "pay": {"for_rain": 0}}
    os.environ["DJANGO_SETTINGS_MODULE"] = "trailboss.settings"
    django.setup()


def check():
    from django.test.utils import override_settings

    from campaigns.club.house_rules import drafts
    from campaigns.files.archives.importing import import_archive
    from campaigns.frontier.audit import audit_world
    from campaigns.models.house_rules import RulesDraft
    from posses.models import World
    from rules.editing.reading import read_rules
    from rules.models import Rulebook
    from tests.test_released import assert_holds, released
    from tests.visitor import Visitor
    from trailboss.models import User

    def assert_plays_as(rules, old):
        assert (rules.format, rules.weather, rules.pay.for_rain) == (NEXT, {}, 0)
        assert_holds(rules.model_dump(mode="json"), old | {"format": NEXT})

    sheriff, world = User.objects.get(username="sheriff"), World.objects.get(pk=1)
    for each in (world, import_archive(released("archive-afac1fa.json"), sheriff).world):
        assert_plays_as(each.rules, json.loads(Rulebook.objects.get(pk=each.rulebook_id).content))
        assert audit_world(each.pk) == []
    file = released("rulebook-afac1fa.toml")
    assert_plays_as(read_rules(file), tomllib.loads(file.decode()))

    old_draft = json.loads(Rulebook.objects.get(pk=world.rulebook_id).content)
    old_draft["pay"]["win"] = 77
    RulesDraft.objects.update_or_create(world=world, defaults={"content": json.dumps(old_draft)})
    assert [each.key for each in drafts.draft_of(world).differences] == ["win"]

    with override_settings(ALLOWED_HOSTS=["testserver"]):
        gm, url = Visitor(sheriff), "/play/1/house-rules/"
        overview = gm.get(url).text
        assert "For fighting in rain ($): from 2 to 0." in overview
        assert "Storm" not in overview
        assert "For fighting in rain ($)" in gm.get(f"{url}draft/settings/pay/").text
        gm.post(f"{url}draft/tables/weather/new/", {"name": "Fog", "miles": 3, "was": "new"})
        assert "Fog is new: Miles lost 3." in gm.get(f"{url}draft/").text
        assert read_rules(gm.get(f"{url}draft/download/").html.encode()).weather["fog"].miles == 3
        assert World.objects.get(pk=1).rulebook_id == world.rulebook_id
        gm.confirm(f"{url}draft/publish/")
    rules = World.objects.get(pk=1).rules
    assert (list(rules.weather), rules.pay.win, audit_world(1)) == (["fog"], 77, [])
    for book in Rulebook.objects.all():
        assert hashlib.sha256(book.content.encode()).hexdigest() == book.digest


if __name__ == "__main__":
    release()
    check()
