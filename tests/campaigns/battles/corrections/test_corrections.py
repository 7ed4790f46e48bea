import pytest

from campaigns.battles.aftermath import rolling
from campaigns.battles.core.lineup import Fielding
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.corrections import services as corrections
from campaigns.models.house_rules import RulesVersion
from campaigns.seasons.standings import standings_of
from posses.core.flags import flags_of
from posses.models import World
from posses.shop import services as shop
from rules.engine.rulebook import Rules
from rules.versions import store_rules
from tests.club import CRUSHED_FOOT, LIMP, UNHARMED, april, house_rules, refused
from tests.visitor import Visitor, stored

pytestmark = pytest.mark.database


def lines(entry):
    return " ".join(line for change in entry.data["changes"] for line in change["lines"])


def flags(band):
    return [flag.text for flag in flags_of(band.card)]


def test_a_wound_never_taken_turns_a_later_injury_into_a_wound(club, reds, blues):
    first = club.fight(reds, blues, falls={"Ada": LIMP}, on=april(2))
    club.fight(reds, blues, falls={"Ada": LIMP}, on=april(9))
    assert club.hurts("Ada") == ["Injury: Limp"]

    first.correct().fall("Ada", out=False)
    told = lines(first.settle())

    assert club.hurts("Ada") == ["Wound: Limp"]
    assert "Ada never took a Wound (Limp) on 2 April 2285" in told
    assert "on 9 April 2285, a permanent Injury (Limp), becomes a Wound (Limp)" in told
    assert club.audit() == []


def test_a_draft_and_its_preview_change_no_posse(club, reds, blues):
    fight = club.fight(reds, blues, kills={"Ada": 2})
    fight.correct().count("Ada", 0)
    gm = Visitor(club.gm)
    before = stored()

    page = gm.post(f"{fight.sheet_url}settle/")

    assert "Ada loses 2 kills" in page.text
    assert stored() == before
    assert (reds.cash, club.card("Ada").facts.kills) == (100 + 5 + 10 + 2 * 3, 2)


def test_a_changed_result_moves_the_pay_and_the_points(club, reds, blues):
    fight = club.fight(reds, blues)
    fight.correct().result("loss")
    fight.settle()

    assert (reds.cash, blues.cash) == (105, 115)
    assert [(row.posse.name, row.points) for row in standings_of(club.world)] == [
        ("Blues", 3),
        ("Reds", 0),
    ]


def test_what_is_no_longer_legal_stays_and_is_flagged_with_a_remedy(club, reds, blues):
    fight = club.fight(reds, blues, kills={"Ada": 10})
    reds.buy("Ada", "katana")
    reds.pick("Ada", "handy")
    reds.pick("Ada", "fast-move")
    reds.grant(-reds.cash)
    fight.correct().count("Ada", 9)

    told = lines(fight.settle())

    assert "Ada falls to level 1" in told
    assert "the posse owes $3" in told
    assert [item.name for item in club.card("Ada").weapons] == ["Katana"]
    assert list(club.card("Ada").traits) == ["handy"]
    assert len(flags(reds)) == 3
    for flag in flags_of(reds.card):
        Visitor(club.gm).post(flag.remedies[-1].url, back=reds.url)
    assert flags(reds) == []
    assert (reds.cash, [item.name for item in reds.card.stash]) == (0, ["Katana"])


def test_a_dormant_pick_returns_with_its_level(club, reds, blues):
    fight = club.fight(reds, blues, kills={"Ada": 20})
    reds.pick("Ada", "courage")

    fight.void()
    assert club.card("Ada").courage.value == 1
    fight.void(False)
    assert club.card("Ada").courage.value == 2


def test_a_void_battle_leaves_nothing_behind_and_comes_back_whole(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.count("Ada", 3)
    fight.fall("Bo", LIMP)
    fight.reward(reds, amount=7)
    fight.reward("Ada", amount=1)
    fight.reward(reds, gear="gear:spurs")
    fight.settle()

    fight.void()
    assert (reds.cash, club.card("Ada").facts.kills, club.hurts("Bo")) == (100, 0, [])
    assert flags(reds) == ["Spurs was a reward that no longer stands."]
    fight.void(False)
    assert (reds.cash, club.card("Ada").facts.kills) == (100 + 15 + 9 + 7, 4)
    assert (club.hurts("Bo"), flags(reds), club.audit()) == (["Wound: Limp"], [], [])


def test_a_correction_keeps_the_rewards_and_named_kills_that_it_does_not_touch(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.kill("Ada", "Cy")
    fight.roll("Cy", UNHARMED)
    fight.reward(reds, amount=7)
    fight.reward(reds, gear="gear:spurs")
    fight.settle()

    assert fight.correct().settle().data["changes"] == []
    assert (reds.cash, len(reds.card.stash)) == (100 + 15 + 3 + 7, 1)


def test_a_revival_that_is_no_longer_needed_is_refunded(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    fight = club.fight(reds, blues, falls={"Rex": UNHARMED})
    reds.revive("Rex")
    assert reds.cash == 100 - 40 + 15 - 5

    fight.correct().fall("Rex", out=False)
    fight.settle()

    assert reds.cash == 100 - 40 + 15


def test_later_underdog_steps_stand(club, reds, blues):
    first = club.fight(reds, blues, kills={"Ada": 40})
    later = club.fight(reds, blues)
    first.void()

    assert later.steps == [0, 1]
    assert blues.cash == 100 + 5 + 3


def test_a_new_leader_who_loses_the_bonus_needs_table_dice(club, reds, blues):
    fight = club.fight(reds, blues, falls={"Ada": (6,)})
    fight.correct().edit(reds, blues, fielding=Fielding(leaders={reds.number: club.number("Bo")}))

    with refused("Roll for the injuries of Ada"):
        fight.settle()
    fight.roll("Ada", (4, 4, 4), "table")
    fight.settle()

    assert club.hurts("Ada") == ["Wound: Limp"]
    assert club.card("Ada").facts.leader


def test_stored_dice_are_never_rolled_again(club, reds, blues):
    fight = club.fight(reds, blues, falls={"Bo": LIMP})
    fight.correct().fall("Bo", out=False)
    fight.settle()
    fight.correct().fall("Cy", CRUSHED_FOOT)
    corrections.discard(club.seat(), fight.number)
    assert club.hurts("Cy") == []

    fight.correct().fall("Bo")
    fight.fall("Cy")
    with refused("Every injury has been rolled for"):
        rolling.roll_all(club.seat(), fight.number)
    with refused("never rolled again"):
        rolling.roll_injury(club.seat(), fight.number, club.number("Bo"), "again")
    fight.settle()

    assert (club.hurts("Bo"), club.hurts("Cy")) == (["Wound: Limp"], ["Wound: Crushed Foot"])


def test_a_choice_opened_in_a_closed_battle_must_be_answered(club, reds, blues):
    first = club.fight(reds, blues)
    second = club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
    club.fight(reds, blues)
    first.correct().fall("Bo", LIMP)
    gm, url = Visitor(club.gm), f"{first.sheet_url}settle/"

    assert "Which does their owner take" in gm.confirm(url).text
    assert club.hurts("Bo") == []
    gm.confirm(url, {"answer": f"{second.number}:{club.number('Bo')}=existing"})

    assert club.hurts("Bo") == ["Injury: Limp"]


def test_a_new_date_or_order_changes_which_wounds_have_healed(club, reds, blues):
    hurt = club.fight(reds, blues, falls={"Bo": LIMP})
    quiet = club.fight(reds, blues)
    assert club.hurts("Bo") == []

    corrections.reorder(club.seat(), hurt.number, 2)
    assert club.hurts("Bo") == ["Wound: Limp"]
    quiet.correct().edit(reds, blues, on=april(3))
    quiet.settle()
    assert (club.hurts("Bo"), club.audit()) == ([], [])


def test_someone_left_off_the_roster_can_be_put_in(club, reds, blues):
    fight = club.fight(reds, blues)
    reds.recruit("Eli")
    fight.correct().edit(reds, blues, fielding=Fielding({club.number("Eli"): True}))
    fight.count("Eli", 1)
    fight.settle()

    assert club.card("Eli").facts.kills == 1
    assert not reds.card.receipt(club.number("Eli")).refundable


def test_the_wrong_opponent_is_replaced_and_the_right_side_keeps_its_record(club, reds, blues):
    golds = club.found("Golds", None, "Gus", "Hal")
    fight = club.set_up(reds, golds)
    fight.result("win")
    fight.kill("Ada", "Gus")
    fight.roll("Gus", LIMP)
    fight.settle()

    fight.correct().edit(reds, blues)
    fight.result("loss", 1)
    fight.fall("Di", LIMP)
    assert Visitor(club.gm).get(fight.sheet_url).status == 200
    fight.settle()

    assert (reds.cash, blues.cash, golds.cash) == (118, 105, 100)
    assert (club.hurts("Di"), club.hurts("Gus"), club.audit()) == (["Wound: Limp"], [], [])


def test_a_forgotten_battle_has_the_rules_and_the_people_of_its_day(club, reds, blues):
    first = club.world.rulebook_id
    club.wait(3)
    reds.retire("Bo")
    later = store_rules(house_rules(pay={"win": 50}))
    World.objects.update(rulebook=later)
    for version, (digest, since) in enumerate([(first, None), (later, april(4))], start=1):
        row = {"version": version, "rulebook_id": digest, "date": since}
        RulesVersion.objects.create(world=club.world, number=9000 + version, **row)

    fielding = Fielding({club.number("Bo"): True})
    club.fight(reds, blues, on=april(2), fielding=fielding, kills={"Bo": 1}, already_played=True)

    assert (reds.cash, club.card("Bo").facts.kills) == (100 + 15 + 3, 1)


def test_a_wound_follows_its_row_to_a_respelt_location(club, reds, blues):
    club.fight(reds, blues, falls={"Bo": LIMP})
    data = house_rules().model_dump()
    data["character_injuries"]["limp"]["location"] = "leg"
    World.objects.update(rulebook=store_rules(Rules.model_validate(data)))

    club.fight(reds, blues, falls={"Bo": LIMP})

    assert club.hurts("Bo") == ["Injury: Limp"]


def test_only_a_game_master_touches_an_open_correction(club, reds, blues):
    fight = club.fight(reds, blues).correct()
    with refused("this one is settled"):
        fight.count("Ada", 5, by=club.owner)
    assert ResultSheet.of(fight.battle).counts == {}


def test_a_request_waits_for_the_game_master_until_the_battle_is_corrected(club, reds, blues):
    fight, gm = club.fight(reds, blues, name="Dry Gulch"), Visitor(club.gm)
    Visitor(club.owner).post(f"{fight.url}ask/", {"note": "Ada shot Cy"})

    assert "A player asks to correct Dry Gulch" in gm.get(club.url).text
    assert "Olive asks for a correction: Ada shot Cy" in gm.get(fight.url).text
    fight.correct().settle()
    assert "asks to correct" not in gm.get(club.url).text


def test_settling_before_an_earlier_battle_is_warned_of(club, reds, blues):
    club.set_up(reds, {"dire-wolf": 1}, name="Wolves", start=False)
    fight = club.set_up(reds, blues, on=april(2))
    fight.result("win")

    [warning] = fight.settle().data["warnings"]

    assert "Reds has an earlier battle that is not settled: Wolves" in warning


def test_an_old_battle_is_corrected_under_the_rules_that_it_was_fought_under(club, reds, blues):
    fight = club.fight(reds, blues)
    digest, data = fight.battle.rulebook_id, house_rules(pay={"per_kill": 50}).model_dump()
    data["weapons"]["zapper"] = data["weapons"]["club"] | {"name": "Zapper"}
    World.objects.update(rulebook=store_rules(Rules.model_validate(data)))
    reds.recruit("Eli")
    shop.buy(reds.seat, reds.posse, club.number("Eli"), "weapon", "zapper")
    cash = reds.cash

    fight.correct().edit(reds, blues, fielding=Fielding({club.number("Eli"): True}))
    fight.count("Eli", 1)
    fight.settle()

    assert (reds.cash, fight.battle.rulebook_id) == (cash + 3, digest)
    assert Visitor(club.gm).get(fight.url).status == 200
