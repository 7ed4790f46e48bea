"""Short, seeded runs of the balance benchmark."""

import random

import pytest

from benchmarks.balance import choices, figures
from benchmarks.balance.battle import battle, fight, set_table, steps_of
from benchmarks.balance.downtime import spend_downtime
from benchmarks.balance.posse import founded
from benchmarks.balance.report import Effort, report
from benchmarks.balance.season import play_season
from benchmarks.balance.shop import shop
from rules.engine.advantages import Advantage
from rules.engine.claims import Holding
from rules.engine.items import carry_problems
from rules.engine.opposition import rating_of_band, sized
from rules.engine.rulebook import default_rules
from rules.engine.table import orders

RULES = default_rules()


def regulars(number=1):
    return founded(RULES, number, RULES.ready_posses["dry-gulch-regulars"])


def test_a_seed_decides_a_season():
    first, again, other = (play_season(RULES, seed, 3, ["", ""]) for seed in (1, 1, 2))
    assert (first.ratings, first.jobs) == (again.ratings, again.jobs)
    assert first.ratings != other.ratings


def test_without_the_frontier_posses_fight_only_each_other():
    season = play_season(figures.without_frontier(RULES), 1, 3, ["", ""])
    assert (season.jobs, season.claims) == ([], {})
    assert [(each.fights, each.prepared) for each in season.posses] == [(3, [])] * 2


def test_underdogs_claims_and_downtime_reach_the_table():
    weak, strong = regulars(1), regulars(2)
    strong.prepared = [Advantage("Hire", hired="iron-marshal")]
    kind = next(slug for slug, each in RULES.claim_kinds.items() if each.gives == "rerolls")
    weak.claims, weak.pastime = [Holding(1, "Ours", kind)], "scout"
    spend_downtime(weak, random.Random(1), lost_to_a_player=False)
    table = set_table([weak, strong], steps_of([weak, strong]), {})
    assert (table.rerolls, table.surprise(0).value) == ({1: 10 + 1 + 1, 2: 0}, 2 + 2)
    assert table.models["hired-1-1"].side == 1
    fight(table, random.Random(1))
    assert table.rerolls[1] < 12


def test_creatures_take_the_engines_orders(monkeypatch):
    given, give = [], orders.give
    monkeypatch.setattr(orders, "give", lambda *args: given.append(args[1]) or give(*args))
    battle([regulars()], random.Random(1), {"dire-wolf": 2, "rustler": 1})
    assert {each.models[0] for each in given} == {"dire-wolf-1", "dire-wolf-2", "rustler-1"}


def test_a_rich_player_shops_within_the_rules():
    posse = regulars()
    posse.cash = 5000
    shop(posse, random.Random(1))
    assert len(posse.characters) == len(posse.mounts) == RULES.posse.max_characters
    for card in posse.cards:
        assert not card.picks_waiting
        for place, item in enumerate(card.items):
            assert not carry_problems(RULES, card.facts.kills, card.items[:place], item)


def test_a_narrow_defeat_is_told_from_a_clear_one():
    good, lucky, bad = [1, 1, 1, 0] * 20, [1, 1, 1, 0] * 19 + [1] * 4, [1, 0, 0, 0] * 20
    ahead, level = {"a": good, "b": bad}, {"a": good, "b": lucky}
    assert choices.always_best({"one": ahead, "two": ahead}) == "a"
    assert choices.always_best({"one": ahead, "two": level}) == ""
    assert choices.never_beaten({"one": ahead, "two": level}) == ["a"]
    assert choices.never_beaten({"one": ahead, "two": {"a": bad, "b": good}}) == []


@pytest.mark.parametrize("band", RULES.bands)
def test_a_band_meets_its_budget_with_few_enough_models_to_play(band):
    for budget in range(60, 1001, 47):
        foes = sized(RULES, band, budget)
        assert abs(rating_of_band(RULES, foes) - budget) <= 0.15 * budget
        assert sum(foes.values()) <= 12


def test_the_report_gives_a_verdict_on_each_target(capsys):
    report(RULES, Effort(1, (2,), pastime_seasons=1, allegiance_duels=1, breed_duels=1))
    lines = [each for each in capsys.readouterr().out.splitlines() if not each.startswith(" ")]
    assert len(lines) >= 7
    assert all(each.endswith((" met", " missed")) for each in lines)
