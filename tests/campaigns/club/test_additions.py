"""A campaign from before scenarios is offered them, and a club writes its own."""

import pytest

from campaigns.club.house_rules import drafts, publishing
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.models import Campaign
from campaigns.models.frontier import Claim
from rules.editing.additions import ADDITIONS
from rules.editing.differences import differences_from_default
from rules.editing.reading import read_rules
from rules.editing.shape import plain
from rules.engine import scenarios
from rules.engine.rulebook import Rules, offered
from tests.campaigns.club.test_house_rules import draft, edit, publish
from tests.club import Club, refused
from tests.rules.making import RULES, edited, without_scenarios
from tests.test_released import released
from tests.visitor import Visitor, stored

SCENARIOS = ADDITIONS["scenarios"]
TASK = "add scenarios to your rules"


@pytest.fixture
def old(db):
    return Club(without_scenarios(edited(pay={"win": 20}, weapons={"katana": {"damage": 5}})))


def offer(club):
    return f"{club.url}house-rules/add/scenarios/"


def test_only_the_game_master_of_a_campaign_without_scenarios_is_offered_them(old, club):
    for page in ("", "rules/", "house-rules/"):
        assert offer(old) in Visitor(old.gm).get(old.url + page).html
        assert offer(old) not in Visitor(old.owner).get(old.url + page).html
        assert offer(club) not in Visitor(club.gm).get(club.url + page).html


def test_the_addition_is_previewed_and_keeps_the_house_rules_and_the_draft(old):
    gm, before = Visitor(old.gm), old.world.rules
    edit(old, "levels", kills_per_level=7)
    rows = stored()
    assert "Preview</button>" in gm.get(offer(old)).html
    preview = gm.post(offer(old)).text
    assert stored() == rows
    assert "Added: Shootout, Nest Raid" in preview
    assert "No posse's cards change" in preview

    assert "It adds scenarios" in gm.confirm(offer(old)).text
    rules = old.world.rules
    assert without_scenarios(rules) == before
    for name in SCENARIOS.tables:
        assert list(getattr(rules, name).items()) == list(getattr(RULES, name).items())
    assert [each.key for each in differences_from_default(rules)] == ["win", "katana"]
    assert [each.key for each in draft(old).differences] == ["kills_per_level"]
    assert TASK not in gm.get(old.url).text
    assert "already have scenarios" in gm.post(offer(old)).complaint


def started(user, **values):
    form = {"name": "Badlands", "start": "2285-04-01", "season": "default", **values}
    Visitor(user).post("/campaigns/new/", form)
    return Campaign.objects.filter(name="Badlands").latest("pk")


def test_a_new_campaign_shows_no_frontier_until_it_is_added(club):
    campaign, gm = started(club.stranger), Visitor(club.stranger)
    url = campaign.get_absolute_url()
    add = f"{url}house-rules/add/frontier/"
    page = gm.get(url)
    assert ("Frontier" in page.text, add in page.html) == (False, True)
    assert "Waiting for you" not in page.text
    assert differences_from_default(campaign.world.rules) == []
    assert not Claim.objects.filter(world=campaign.world).exists()

    assert "“Play with jobs” is switched on" in gm.post(add).text
    gm.confirm(add)
    page = gm.get(url)
    assert ("Frontier" in page.text, add in page.html) == (True, False)
    assert Campaign.objects.get(pk=campaign.pk).world.rules == RULES
    assert Claim.objects.filter(world=campaign.world).count() == RULES.frontier.spare_claims


def test_the_frontier_can_be_ticked_at_the_start(club):
    assert started(club.stranger, frontier="on").world.rules == RULES


@pytest.mark.parametrize(("had", "ticked"), [(False, False), (False, True), (True, False)])
def test_copied_rules_keep_their_frontier_and_can_gain_one(club, had, ticked):
    source = started(club.stranger, frontier="on" * had)
    copy = started(club.stranger, rules_of=source.pk, frontier="on" * ticked)
    assert copy != source
    assert copy.world.rules.frontier.jobs == (had or ticked)


def test_one_part_of_the_frontier_switched_off_is_a_house_rule_and_brings_no_offer():
    rules = edited(frontier={"claims": False})
    assert [each.text for each in differences_from_default(rules)] == [
        "“Play with claims” is switched off."
    ]
    assert not ADDITIONS["frontier"].on_offer(rules)


def test_a_battle_under_way_is_settled_as_it_began(old):
    reds, blues = old.found("Reds", old.owner, "Ada"), old.found("Blues", old.other, "Cy")
    fight, cash = old.set_up(reds, blues), reds.cash
    publishing.add(old.seat(), SCENARIOS)
    fight.result("win")
    fight.settle()
    assert (reds.cash - cash, old.audit()) == (5 + 20, [])


def test_not_now_clears_the_waiting_list_and_leaves_the_offer_under_rules(old):
    gm = Visitor(old.gm)
    assert TASK in gm.get(old.url).text
    for _ in range(2):
        gm.post(f"{offer(old)}not-now/")
    assert sum("stay without scenarios" in entry.text for entry in old.journal) == 1
    assert TASK not in gm.get(old.url).text
    assert offer(old) in gm.get(f"{old.url}rules/").html
    copy = import_archive(as_file(archive_of(old.world_id)), old.gm)
    assert TASK not in gm.get(f"/play/{copy.pk}/").text


def test_what_a_club_wrote_before_the_addition_stays_as_it_was_written(old):
    for name, rounds in (("Pie Contest", 3), ("Roundup", 2)):
        drafts.save_entry(old.seat(), "objectives", "", {"name": name, "rounds": rounds})
    publish(old)
    publishing.add(old.seat(), SCENARIOS)
    objectives = old.world.rules.objectives
    assert list(objectives) == [*RULES.objectives, "pie-contest"]
    assert objectives["roundup"].rounds == 2


def test_the_addition_brings_a_creature_that_it_needs_and_the_club_lacks(db):
    data = plain(without_scenarios())
    club = Club(Rules.model_validate(data | {"creatures": {}}))
    publishing.add(club.seat(), SCENARIOS)
    assert "feral-king" in club.world.rules.creatures
    assert set(club.world.rules.creatures) < set(RULES.creatures)


def test_bringing_back_the_version_before_takes_them_away_until_they_are_added_again(old):
    publishing.add(old.seat(), SCENARIOS)
    publishing.bring_back(old.seat(), 1)
    assert not scenarios.has_scenarios(old.world.rules)
    assert TASK not in Visitor(old.gm).get(old.url).text
    publishing.add(old.seat(), SCENARIOS)
    assert offered(old.world.rules.objectives) == RULES.objectives
    with refused("already have"):
        publishing.add(old.seat(), SCENARIOS)


def test_a_file_from_before_scenarios_retires_none_of_them(club):
    told = drafts.replace_draft(club.seat(), read_rules(released("rulebook-afac1fa.toml")))
    assert "It has no scenarios, so yours stay." in told
    publish(club)
    assert club.world.rules.terrain["swamp"].cost == 3
    assert offered(club.world.rules.showdowns) == RULES.showdowns


def test_a_released_campaign_takes_the_addition(club):
    campaign = import_archive(released("archive-afac1fa.json"), club.gm)
    club.world_id, before = campaign.pk, campaign.world.rules
    assert not scenarios.has_scenarios(before)
    Visitor(club.gm).confirm(offer(club))
    assert club.world.rules.objectives == RULES.objectives
    assert (without_scenarios(club.world.rules), club.audit()) == (before, [])


def test_a_club_writes_an_objective_and_a_showdown_in_the_editor(club):
    gm, url = Visitor(club.gm), f"{club.url}house-rules/draft/"
    pies = {"tallies-0-name": "Pies", "tallies-0-points": 2, "tallies-0-pay": "$3"}
    bakers = {"tallies-1-name": "Bakers shot", "tallies-1-points": -1, "tallies-1-counts": "kills"}
    contest = {"name": "Pie Contest", "rounds": 4, "markers-0": "holding a pie", "was": "new"}
    assert not gm.post(f"{url}tables/objectives/new/", contest | pies | bakers).complaint
    fair = {"name": "County Fair", "deployment": "edge", "objective": "pie-contest", "was": "new"}
    fair |= {"no_dinomounts": "on", "opposition-0-creature": "dire-wolf", "opposition-0-count": 2}
    assert not gm.post(f"{url}tables/showdowns/new/", fair).complaint
    assert "With 13 Objectives" in gm.post(f"{url}publish/").text
    gm.confirm(f"{url}publish/")

    rules = club.world.rules
    scenario = scenarios.from_showdown(rules, "county-fair")
    assert scenarios.score(rules, scenario, 0, {"pies": 2, "bakers-shot": 1}) == 3
    assert scenarios.objective_pay(rules, scenario, 0, {"pies": 2}).total == 6
    assert rules.showdowns["county-fair"].opposition[0].count == 2
    assert read_rules(gm.get(f"{url}download/").html.encode()) == rules


def test_removing_an_objective_that_a_new_showdown_names_is_explained(club):
    drafts.save_entry(club.seat(), "objectives", "", {"name": "Pie Contest"})
    fair = {"name": "County Fair", "deployment": "edge", "objective": "pie-contest"}
    drafts.save_entry(club.seat(), "showdowns", "", fair)
    drafts.remove_entry(club.seat(), "objectives", "pie-contest")
    gm, url = Visitor(club.gm), f"{club.url}house-rules/draft/"
    assert 'County Fair: "pie-contest" is not an Objective' in gm.get(url).text
    assert "not in these rules" in gm.get(f"{url}tables/showdowns/entries/county-fair/").text
    with refused("County Fair"):
        publish(club)


def test_a_new_entry_can_start_from_another(club):
    url = f"{club.url}house-rules/draft/tables/objectives/new/"
    page = Visitor(club.gm).get(url, like="nest-raid")
    assert (page.value("tallies-0-name"), page.value("rounds")) == ("Eggs", "6")
