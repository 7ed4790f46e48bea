"""The dice follow the rulebook's order: 3 is Crossroads, 2 is Nest Raid and 1 is Dust Storm."""

import random

import pytest

from campaigns.battles.core.lineup import Fielding
from campaigns.battles.setup import services
from campaigns.battles.setup.rolling import ScenarioDice, scenario_version
from campaigns.models import Battle
from rules.engine.rulebook import default_rules
from rules.engine.scenarios import Scenario, from_showdown
from tests.campaigns.battles.tables import Tabletop
from tests.club import Club, Fight, LoneClub, refused
from tests.rules.making import without_scenarios
from tests.visitor import Visitor, stored


def showdown(slug):
    return from_showdown(default_rules(), slug)


def parts(fight):
    scenario = fight.lineup.scenario
    return scenario.deployment, scenario.objective, scenario.features


def roll(fight, *faces, part=None, was=None):
    dice = ScenarioDice([part], faces) if part else ScenarioDice(faces=faces)
    return services.roll_scenario(fight.club.seat(), fight.number, dice, was)


def form(*bands, **values):
    sides = {f"posses-{n}": band.number for n, band in enumerate(bands)}
    return {"date": "2285-04-01", "time": "day", "scenario": 1, **sides, **values}


def send(club, *bands, **values):
    return Visitor(club.gm).post(f"{club.url}battles/new/", form(*bands, **values))


def edit(fight, *bands, **values):
    master, url = Visitor(fight.club.gm), f"{fight.url}edit/"
    return master.post(url, form(*bands, was=master.get(url).value("was"), **values))


def newest(club):
    return Fight(club, Battle.objects.latest("number").number)


def test_typed_dice_plan_a_battle_with_a_whole_scenario(club, reds, blues):
    page = send(club, reds, blues, then="roll", dice="3.2.1")
    fight = newest(club)
    assert (page.path, fight.battle.status) == (fight.url, "planned")
    assert parts(fight) == ("crossroads", "nest-raid", ("dust-storm",))
    assert club.journal[-1].text.endswith(
        "Typed from real dice: Deployment 3, Crossroads; Objective 2, Nest Raid; "
        "Feature 1, Dust Storm."
    )


def test_the_servers_dice_are_stored_and_a_repeat_rolls_nothing(club, reds, blues):
    master, url = Visitor(club.gm), f"{club.url}battles/new/"
    master.post(url, form(reds, blues, then="roll"), once="a" * 16)
    rolls = newest(club).lineup.scenario.rolls
    assert [(len(each.faces), each.typed) for each in rolls] == [(1, False)] * 3
    master.post(url, form(reds, blues, then="roll"), once="a" * 16)
    assert (Battle.objects.count(), newest(club).lineup.scenario.rolls) == (1, rolls)


def test_a_chosen_part_stands_and_takes_no_die(club, reds, blues):
    send(club, reds, blues, then="roll", objective="roundup", dice="12 2", private="on")
    assert parts(newest(club)) == ("parley", "roundup", ("sundown",))
    assert newest(club).lineup.scenario.private


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"then": "roll", "dice": "3 2"}, "takes 3 dice"),
        ({"then": "roll", "dice": "3 2 13"}, "13"),
        ({"then": "start", "dice": "3 2 1"}, "Tap “Use my dice”"),
        ({"then": "roll", "dice": "3", "showdown": "egg-money"}, "nothing to roll"),
        ({"then": "plan", "objective": "picnic"}, "no longer offer"),
        ({"then": "plan", "features": list(default_rules().features)[:5]}, "at most 4 Features"),
    ],
)
def test_bad_input_gets_its_reason_and_keeps_what_was_typed(club, reds, blues, values, reason):
    page = send(club, reds, blues, name="High Noon", **values)
    assert reason in page.complaint
    assert (page.value("name"), page.value("dice")) == ("High Noon", values.get("dice", ""))
    assert not Battle.objects.exists()


def test_enter_rolls_typed_dice_and_otherwise_saves_nothing(club, reds, blues):
    assert "$40 v $40" in send(club, reds, blues, then="enter").text
    assert not Battle.objects.exists()
    send(club, reds, blues, then="enter", dice="3 2 1")
    assert parts(newest(club))[1] == "nest-raid"


def test_a_battle_with_nothing_chosen_has_no_scenario(club, reds, blues):
    send(club, reds, blues, then="start", showdown="", deployment="", objective="", dice="")
    assert (newest(club).battle.status, newest(club).battle.scenario) == ("started", {})


@pytest.mark.parametrize("start", [False, True])
def test_a_part_rolls_again_and_all_else_stays(club, reds, blues, start):
    leaders = Fielding({club.number("Di"): False}, {reds.number: club.number("Bo")})
    fight = club.set_up(reds, blues, {"dire-wolf": 2}, start=start, fielding=leaders, name="Noon")
    roll(fight, 3, 2, 1)
    roll(fight, 6, part="objective")
    assert parts(fight) == ("crossroads", "roundup", ("dust-storm",))
    lineup = fight.lineup
    assert (fight.battle.title, lineup.matchup) == ("Noon", "Reds v Blues v Dire Wolf x2")
    assert {each.name for each in lineup.fighters if each.leads} == {"Bo", "Cy"}
    assert club.number("Di") not in lineup.places
    assert club.audit() == []


def test_a_second_phone_does_not_roll_over_what_it_has_not_seen(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    shown = scenario_version(fight.battle)
    roll(fight, 3, 2, 1, was=shown)
    with refused("changed the scenario meanwhile"):
        roll(fight, 1, 1, 1, was=shown)


def test_rolling_ends_with_the_first_thing_recorded(club, reds, blues):
    fight = club.set_up(reds, blues)
    assert "Roll a scenario" in Visitor(club.gm).get(fight.url).text
    assert "Roll a scenario" not in Visitor(club.owner).get(fight.url).text
    Tabletop(fight).do("Cy", "hurt")
    assert "Roll a scenario" not in Visitor(club.gm).get(fight.url).text
    with refused("under way"):
        roll(fight, 3, 2, 1)


def test_an_edit_keeps_the_dice_of_the_parts_that_it_leaves(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    roll(fight, 3, 2, 1)
    edit(fight, reds, blues, deployment="crossroads", objective="roundup", features="dust-storm")
    assert [each.part for each in fight.lineup.scenario.rolls] == ["deployment", "feature"]


def test_a_role_goes_to_the_side_chosen_or_else_to_one_that_is_there(club, reds, blues):
    send(club, reds, blues, then="plan", objective="noon-stage", role_side=1)
    assert "Guards: Blues" in Visitor(club.owner).get(newest(club).url).text
    fight = club.set_up(reds, blues, scenario=Scenario(objective="noon-stage", role_side=5))
    assert fight.lineup.scenario.role_side == 0


def test_a_showdown_brings_its_opposition_and_takes_it_away_again(club, reds, blues):
    send(club, reds, blues, then="plan", showdown="egg-money")
    fight, lizard = newest(club), {"creature-giant-lizard-2": 1}
    assert parts(fight) == ("edge", "nest-raid", ("dust-storm",))
    assert fight.lineup.matchup == "Reds v Blues v Giant Lizard"
    assert fight.battle.title == "Egg Money: Reds v Blues"
    edit(fight, reds, blues, showdown="egg-money", name="Omelette", **lizard)
    assert fight.lineup.matchup == "Reds v Blues v Giant Lizard"
    edit(fight, reds, blues, showdown="the-widows-lode", **lizard)
    assert fight.lineup.matchup == "Reds v Blues v Claim Jumper x3"
    roll(fight, 3, 2, 1)
    assert fight.battle.title == "Reds v Blues"


def test_a_lone_posse_can_face_a_showdowns_opposition(db):
    club = LoneClub()
    fight = club.set_up(club.band, scenario=showdown("egg-money"), start=False)
    assert fight.lineup.matchup == "Loners v Giant Lizard"
    with refused("nobody to fight"):
        services.roll_scenario(club.seat(), fight.number, ScenarioDice(rng=random.Random(1)))


def test_a_showdowns_limit_warns_once_and_does_not_forbid(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    warning = "Egg Money allows no dinomounts. Reds would field 1 dinomount."
    chosen = {"then": "start", "showdown": "egg-money"}
    page = send(club, reds, blues, warned="none", **chosen)
    assert warning in page.complaint
    assert warning in send(club, reds, blues, warned=page.value("warned"), **chosen).text
    assert newest(club).battle.status == "started"


def test_benching_answers_a_showdowns_limit(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    fight = club.set_up(reds, blues, scenario=showdown("egg-money"), start=False)
    assert "allows no dinomounts" in Visitor(club.owner).get(fight.url).text
    services.field(reds.seat, fight.number, reds.posse, club.number("Rex"), fielded=False)
    assert "allows no dinomounts" not in Visitor(club.owner).get(fight.url).text


def test_one_tap_gives_every_posse_a_side_and_the_ninth_an_ally(club):
    bands = [club.found(f"Outfit {n}", None, f"Boss {n}") for n in range(9)]
    before = stored()["campaigns_battle"]
    page = send(club, weigh="everyone")
    assert "8 sides" in page.text
    assert "Outfit 0 and Outfit 8" in page.text
    assert stored()["campaigns_battle"] == before

    send(club, *bands[:8], then="start", showdown="last-law-in-yellowstone")
    fight = newest(club)
    assert (fight.battle.title, len(fight.lineup.sides)) == ("Last Law in Yellowstone", 8)
    Tabletop(fight).do("Boss 7", "hurt")
    for page in ("", "edit/", "briefing/", "table/", "aftermath/"):
        assert "Outfit 7" in Visitor(club.gm).get(fight.url + page).text
    Tabletop(fight).end()
    fight.result("win", side=7)
    fight.settle()
    assert [side.row.result for side in fight.lineup.sides] == ["loss"] * 7 + ["win"]
    assert club.audit() == []


def test_rules_without_scenarios_offer_none(db):
    club = Club(without_scenarios())
    fight = club.set_up(club.found("Reds", None, "Ada"), {"dire-wolf": 1}, start=False)
    for url in (f"{club.url}battles/new/", fight.url):
        assert 'id="scenario"' not in Visitor(club.gm).get(url).html
    with refused("none to roll"):
        roll(fight)
