import json

import pytest

from campaigns.club.house_rules import drafts, publishing
from campaigns.models import Campaign
from campaigns.models.house_rules import RulesDraft
from posses.core.acts import Stale
from posses.shop import services as shop
from rules.editing.shape import SECTIONS, TABLES, bounds_of, plain
from rules.engine.ready import legal_posses
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, default_rules, offered
from rules.pages.topics import TOPICS
from tests.campaigns.every_route.routes_house_rules import Upload
from tests.club import LIMP, Club, LoneClub, house_rules, refused
from tests.rules.club import BARE, CHANGED
from tests.rules.making import edited
from tests.visitor import Visitor, stored

ONE_ROW = {"ouch": {"name": "Ouch", "roll": "3-36", "location": "legs", "effects": {"hp": -3}}}


def draft(club):
    return drafts.draft_of(club.world)


def edit(club, part, slug="", **values):
    if slug:
        drafts.save_entry(club.seat(), part, slug, draft(club).data[part][slug] | values)
    else:
        drafts.save_section(club.seat(), part, draft(club).data[part] | values)


def publish(club, rules=None):
    if rules:
        drafts.replace_draft(club.seat(), rules)
    return publishing.publish(club.seat())


def test_a_preview_tells_the_rules_and_then_the_cards(club, reds, blues):
    reds.upgrade(reds.buy("Ada", "laser-revolver"), "damage")
    reds.award("Ada", 5)
    edit(club, "levels", kills_per_level=5)
    edit(club, "weapons", "laser-revolver", damage=4, level=3)
    gm, url = Visitor(club.gm), f"{club.url}house-rules/draft/publish/"
    before = stored()
    text = gm.post(url).text
    assert stored() == before
    told = [
        "Kills for each level: from 10 to 5.",
        "Laser Revolver: Damage from 2 to 4; Level from 1 to 3.",
        "Ada's Laser Revolver +1D: Damage from 3 to 5",
        "Ada rises to level 2",
        "Ada is below level 3",
    ]
    assert sorted(told, key=text.index) == told
    assert "Blues" not in text
    assert club.card("Ada").level == 1
    assert "Version 2 is in force" in gm.confirm(url).text
    assert club.card("Ada").level == 2
    assert not draft(club).differences


def test_new_points_warn_that_they_count_for_past_battles(club, reds, blues):
    def warns():
        return any("Past battles" in each for each in publish(club).data["warnings"])

    edit(club, "pay", win_points=4)
    assert not warns()
    club.fight(reds, blues)
    edit(club, "levels", kills_per_level=5)
    assert not warns()
    edit(club, "pay", win_points=5)
    assert warns()


def test_a_draft_edited_after_its_preview_is_not_published_unseen(club):
    gm, url = Visitor(club.gm), f"{club.url}house-rules/draft/publish/"
    edit(club, "pay", win=11)
    seal = gm.post(url).value("seal")
    edit(club, "pay", win=12)
    assert "nothing was applied" in gm.post(url, {"seal": seal}).text
    assert club.world.rules.pay.win == 10


def test_old_battles_keep_their_rules(club, reds, blues):
    club.fight(reds, blues, falls={"Bo": LIMP})
    started = club.set_up(reds, blues)
    edit(club, "pay", win=50)
    drafts.save_table(club.seat(), "character_injuries", ONE_ROW)
    publish(club)
    assert club.hurts("Bo") == ["Wound: Limp"]
    started.result("win")
    started.fall("Ada", LIMP)
    started.settle()
    assert (reds.cash, club.hurts("Ada")) == (100 + 15 + 15, ["Wound: Limp"])
    club.fight(reds, blues, falls={"Bo": LIMP})
    assert (reds.cash, club.hurts("Bo")) == (130 + 55, ["Wound: Ouch"])
    assert club.audit() == []


def test_a_battle_can_take_in_what_is_newer_than_its_rules(club, reds, blues):
    fight = club.set_up(reds, {"dire-wolf": 1})
    drafts.save_entry(club.seat(), "gear", "", {"name": "Lucky Hat", "price": 1})
    publish(club)
    shop.buy(club.seat(), blues.posse, club.number("Cy"), "gear", "lucky-hat")
    fight.edit(reds, blues)
    assert Visitor(club.gm).get(fight.url).status == 200
    assert club.audit() == []


def test_any_version_comes_back_and_owned_gear_never_vanishes(club, reds):
    reds.buy("Ada", "spear")
    drafts.remove_entry(club.seat(), "weapons", "spear")
    drafts.save_entry(club.seat(), "gear", "", {"name": "Lucky Hat", "price": 1})
    publish(club)
    shop.buy(club.seat(), reds.posse, club.number("Ada"), "gear", "lucky-hat")
    with refused("does not sell"):
        reds.buy("Bo", "spear")
    edit(club, "pay", win=11)
    assert publishing.bring_back(club.seat(), 1).data["version"] == 3
    assert [item.name for item in club.card("Ada").items] == ["Spear", "Lucky Hat"]
    assert offered(club.world.rules.gear) == default_rules().gear
    assert club.world.rules.weapons == default_rules().weapons
    assert [each.text for each in draft(club).differences] == ["More for a win ($): from 10 to 11."]
    with refused("already as they were"):
        publishing.bring_back(club.seat(), 1)


def test_a_faulty_draft_shows_its_faults_and_cannot_be_published(club):
    with refused("nothing to publish"):
        publish(club)
    edit(club, "character_injuries", "limp", roll="12-13")
    assert "a gap at 14" in Visitor(club.gm).get(f"{club.url}house-rules/draft/").text
    with refused("a gap at 14"):
        publish(club)
    assert draft(club).differences


def test_only_an_edit_of_the_same_entry_is_stale(club):
    opened, seat = draft(club), club.seat()
    edit(club, "terrain", "road", cost=2)
    cost = {"cost": 5}
    drafts.save_entry(
        seat, "terrain", "swamp", {"name": "Swamp"} | cost, opened.version_hash("terrain", "swamp")
    )
    with pytest.raises(Stale, match="Cost of a mile 2"):
        drafts.save_entry(
            seat, "terrain", "road", {"name": "Road"} | cost, opened.version_hash("terrain", "road")
        )


def test_the_order_of_its_keys_does_not_make_a_draft_stale(club):
    def backwards(value):
        if not isinstance(value, dict):
            return value
        return {key: backwards(value[key]) for key in reversed(value)}

    edit(club, "pay", win=11)
    opened = draft(club)
    RulesDraft.objects.update(content=json.dumps(backwards(opened.data)))

    for where in ((), ("pay",), ("weapons",), ("weapons", "katana")):
        assert draft(club).version_hash(*where) == opened.version_hash(*where)


def test_an_entry_is_labelled_house_for_as_long_as_it_differs(club):
    publish(club, edited(weapons={"katana": {"damage": 5}}, breeds={"raptor": {"price": 41}}))
    rules = club.world.rules
    assert (rules.weapons["katana"].origin, rules.weapons["bazooka"].origin) == ("house", "core")
    assert (rules.breeds["raptor"].price_origin, rules.breeds["fin"].price_origin) == (
        "house",
        "later",
    )
    edit(club, "weapons", "katana", damage=4)
    publish(club)
    assert club.world.rules.weapons["katana"].origin == "core"


def test_pages_and_tools_mark_what_the_club_has_changed(club):
    publish(club, edited(weapons={"katana": {"damage": 5}}, levels={"kills_per_level": 7}))
    player = Visitor(club.owner)
    weapons = player.get(f"{club.url}rules/weapons/").text
    assert "Katana house changed" in weapons
    assert "Katana: Damage from 4 to 5." in weapons
    assert "from 10 to 7" in player.get(f"{club.url}tools/level/").text
    assert "House rules:" not in player.get(f"{club.url}rules/combat/").text
    assert "House rules:" not in player.get("/rules/weapons/").text


def test_a_download_is_edited_and_uploaded_into_the_draft(club):
    gm, url = Visitor(club.gm), f"{club.url}house-rules/"
    text = gm.get(f"{url}versions/1/download/").html.replace("win = 10", "win = 20")
    gm.post(
        f"{url}draft/upload/", {"was": draft(club).version_hash(), "file": Upload(text.encode())}
    )
    assert [each.key for each in draft(club).differences] == ["win"]
    assert club.world.rules.pay.win == 10


def test_a_campaign_starts_from_the_rules_of_one_that_you_are_in(club):
    publish(club, house_rules(pay={"win": 20}))
    values = {"name": "Next", "start": "2286-04-01", "season": "default", "rules_of": club.world_id}
    Visitor(club.owner).post("/campaigns/new/", values)
    assert Campaign.objects.get(name="Next").world.rules == club.world.rules
    Visitor(club.stranger).post("/campaigns/new/", values | {"name": "Nosy"})
    assert not Campaign.objects.filter(name="Nosy", world__rulebook=club.world.rulebook_id)


def test_the_owner_of_a_lone_posse_has_the_editor(db):
    club = LoneClub()
    edit(club, "character", hp=9)
    Visitor(club.owner).confirm(f"{club.url}house-rules/draft/publish/")
    assert club.card("Ada").hp.value == 9 + 2


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ({}, 4),
        ({"posse": {"max_characters": 3}}, 3),
        ({"posse": {"mounts_per_character": 0}}, 3),
        ({"posse": {"starting_cash": 20}}, 0),
        ({"levels": {"starting_traits": 0}}, 0),
        ({"weapons": {"spear": {"level": 2}}}, 2),
        ({"allegiances": {"neotechnoist": {"retired": True}}}, 3),
    ],
)
def test_only_ready_made_posses_that_can_be_founded_are_offered(db, monkeypatch, changes, left):
    club = Club(rules := edited(**changes))
    page = Visitor(club.owner).get(f"{club.url}posses/new/").text
    assert len(legal_posses(rules)) == left
    # The shop itself is the judge.
    monkeypatch.setattr("posses.roster.founding.legal_posses", lambda rules: rules.ready_posses)
    for slug, plan in rules.ready_posses.items():
        try:
            club.found(plan.name, club.owner, ready=slug)
        except Refusal:
            assert plan.name not in page
        else:
            assert plan.name in page


def extreme(edge):
    """Every setting at its lowest or at its highest."""
    data = plain(default_rules())
    for name, model in SECTIONS.items():
        for key, field in model.model_fields.items():
            if bounds := bounds_of(field):
                data[name][key] = bounds[edge]
    return Rules.model_validate(data)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [BARE, CHANGED, extreme(0), extreme(1)], ids=["bare", "changed", "least", "most"]
)
def test_an_odd_rulebook_breaks_no_page(town, rules):
    club, gm = town.club, Visitor(town.club.gm)
    publish(club, rules)
    assert all(
        set(getattr(club.world.rules, t)) >= set(getattr(default_rules(), t)) for t in TABLES
    )
    urls = {route.url for route in town.routes.values() if route.url.startswith(club.url)}
    urls |= {f"{club.url}rules/{topic}/" for topic in TOPICS}
    urls |= {f"{club.url}house-rules/draft/tables/{table}/" for table in TABLES}
    for url in urls:
        assert gm.client.get(url).status_code < 500, url
    town.ready.settle()
    assert club.audit() == []


def test_markup_in_an_entry_stays_text(club):
    gm, url, mark = Visitor(club.gm), f"{club.url}house-rules/", '"><xmp>'
    edit(club, "character_injuries", "limp", name=mark, effects={"reminder": mark})
    table = f"{url}draft/tables/character_injuries/"
    pages = [gm.get(table + tail) for tail in ("", "grid/", "lines/", "entries/limp/")]
    pages += [gm.get(f"{url}draft/"), gm.post(f"{url}draft/publish/")]
    pages += [gm.confirm(f"{url}draft/publish/"), gm.get(f"{club.url}rules/injuries/")]
    assert all("&lt;xmp" in page.html and "<xmp" not in page.html for page in pages)
