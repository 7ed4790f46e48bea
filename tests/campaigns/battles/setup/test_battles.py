from datetime import date

import pytest

from campaigns.battles.core.lineup import Fielding
from campaigns.battles.core.listing import battles_of
from campaigns.battles.core.setup import SideSetup
from campaigns.battles.setup import services
from tests.club import LIMP, UNHARMED, Fight, LoneClub, april, refused
from tests.visitor import Visitor


def outsider(rating):
    return SideSetup(outsider="The Daltons", outsider_rating=rating)


def test_a_battle_has_two_to_eight_sides_and_a_posse_on_one_of_them(club, reds):
    wolf = {"dire-wolf": 1}
    for sides, reason in [
        ([reds], "2 to 8 sides"),
        ([reds, *[wolf] * 8], "2 to 8 sides"),
        ([wolf, wolf], "at least one posse"),
        ([reds, reds], "one side only"),
    ]:
        with refused(reason):
            club.set_up(*sides)


def test_a_posse_fields_at_least_one_character(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    with refused("Reds must field at least one character"):
        club.set_up(reds, blues, bench=["Ada", "Bo"])


def test_a_mount_that_is_down_is_fielded_only_if_revived_in_time(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    with refused("Rex is down until 4 April 2285"):
        club.set_up(reds, blues, fielding=Fielding({club.number("Rex"): True}))
    fight = club.set_up(reds, blues, start=False)
    reds.revive("Rex")
    fight.start()
    assert club.number("Rex") in fight.lineup.places


@pytest.mark.parametrize(("gap", "steps"), [(19, 0), (20, 1), (59, 2), (100, 5), (500, 5)])
def test_each_full_20_dollars_of_gap_is_a_step_up_to_five(club, reds, gap, steps):
    assert club.set_up(reds, outsider(40 + gap)).steps == [steps, 0]


def test_benching_earns_no_steps(club, reds, blues):
    assert club.set_up(reds, blues, bench=["Bo"]).steps == [0, 0]


def test_steps_follow_the_rosters_until_the_start_and_are_then_fixed(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    blues.buy_mount("Cy", "raptor", "Rex")
    assert fight.steps == [2, 0]
    fight.start()
    blues.award("Cy", 50)
    fight.edit(reds, blues, name="Dry Gulch")
    assert fight.steps == [2, 0]


def test_a_start_records_rosters_and_gear_as_they_stand(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    reds.recruit("Eli")
    reds.retire("Bo")
    fight.start()
    reds.give("Eli", "spear")
    fielded = fight.lineup.lineup_posses[0].fielded
    assert [(each.name, each.card.items) for each in fielded] == [("Ada", ()), ("Eli", ())]


def test_a_side_rates_as_its_posses_and_creatures_against_its_strongest_opponent(club, reds, blues):
    greens = club.found("Greens", None, "Eli")
    allies = SideSetup((reds.number, blues.number), {"dire-wolf": 1})
    fight = club.set_up(allies, greens, {"dire-wolf": 3}, outsider(90))
    assert [side.rating for side in fight.lineup.sides] == [100, 20, 60, 90]
    assert fight.steps == [0, 4, 2, 0]


def test_the_game_master_overrides_steps_with_a_reason(club, reds, blues):
    with refused("Give a reason"):
        club.set_up(SideSetup((reds.number,), steps_override=2), blues)
    club.fight(SideSetup((reds.number,), steps_override=2, override_reason="An ambush"), blues)
    assert reds.cash == 100 + 15 + 6
    assert any("Reason: An ambush" in entry.text for entry in club.journal)


def test_an_override_of_no_steps_takes_the_bonus_away(club, reds):
    side = SideSetup((reds.number,), steps_override=0, override_reason="They hold the fort")
    assert club.set_up(side, outsider(200)).steps == [0, 0]


@pytest.mark.parametrize("call_off", [Fight.put_back, Fight.cancel])
def test_calling_a_battle_off_reopens_shops_refunds_and_early_prices(club, reds, blues, call_off):
    gun = reds.buy("Ada", "laser-revolver")
    call_off(club.set_up(reds, blues))
    reds.sell(gun)
    reds.recruit("Eli")
    assert (reds.cash, club.audit()) == (80, [])


def test_a_posse_edited_out_of_a_started_battle_was_never_in_it(club, reds, blues):
    gun = blues.buy("Cy", "laser-revolver")
    club.set_up(reds, blues).edit(reds, {"dire-wolf": 2})
    blues.sell(gun)
    assert (blues.cash, blues.card.has_fought, club.audit()) == (100, False, [])


def test_a_member_benched_by_an_edit_has_not_been_in_the_battle(club, reds, blues):
    gun = reds.buy("Bo", "laser-revolver")
    fight = club.set_up(reds, blues)
    fight.count("Bo", 2)
    fight.fall("Bo", LIMP)
    fight.edit(reds, blues, bench=["Bo"])
    fight.result("loss")
    fight.settle()
    reds.sell(gun)
    assert (reds.cash, club.card("Bo").facts.kills, club.hurts("Bo")) == (105, 0, [])


def test_an_edit_leaves_no_more_kills_than_there_are_victims(club, reds):
    fight = club.set_up(reds, {"dire-wolf": 2})
    fight.kill("Ada", "1:dire-wolf")
    fight.kill("Ada", "1:dire-wolf")
    fight.edit(reds, {"dire-wolf": 1})
    fight.result("win")
    fight.settle()
    assert club.card("Ada").facts.kills == 1


def test_an_edit_never_hands_a_recorded_result_to_someone_else(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.edit(blues, reds)
    with refused("Record the result for Blues and Reds"):
        fight.settle()


def test_what_was_recorded_outlasts_an_edit_and_a_spell_as_planned(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.kill("Ada", "Di")
    fight.roll("Di", LIMP)
    fight.edit(reds, blues, night=True)
    fight.cancel()
    fight.put_back()
    fight.start()
    fight.settle()
    assert (reds.cash, club.hurts("Di"), club.audit()) == (118, ["Wound: Limp"], [])


def test_a_battle_entered_afterwards_can_name_who_led(club, reds, blues):
    led_by_bo = Fielding(leaders={reds.number: club.number("Bo")})
    club.fight(reds, blues, fielding=led_by_bo, falls={"Ada": (6, 4, 4, 4), "Bo": (6,)})
    assert (club.hurts("Ada"), club.hurts("Bo")) == (["Wound: Limp"], [])
    assert club.card("Ada").facts.leader


def test_a_settled_battle_stays_as_it_is(club, reds, blues):
    fight = club.fight(reds, blues)
    for change in (
        fight.start,
        fight.put_back,
        fight.cancel,
        fight.settle,
        lambda: fight.edit(reds, blues),
        lambda: fight.count("Ada", 1),
    ):
        with refused("this one is settled"):
            change()


def test_an_owner_benches_their_own_until_the_start(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    services.field(reds.seat, fight.number, reds.posse, club.number("Bo"), fielded=False)
    with refused("not in this battle"):
        services.field(reds.seat, fight.number, reds.posse, club.number("Di"), fielded=False)
    fight.start()
    assert [each.name for *_, each in fight.lineup.places.values()] == ["Ada", "Cy", "Di"]
    with refused("this one is started"):
        services.field(reds.seat, fight.number, reds.posse, club.number("Bo"), fielded=True)


def test_battles_go_by_date_then_day_before_night_then_real_day_then_entry(club, reds, blues):
    for name, day, night, played in [
        ("e", 2, False, 1),
        ("d", 1, True, 1),
        ("b", 1, False, 2),
        ("c", 1, False, 2),
        ("a", 1, False, 1),
    ]:
        when = {"on": april(day), "night": night, "played_on": date(2025, 1, played)}
        club.set_up(reds, blues, start=False, name=name, **when)
    assert [battle.title for battle in battles_of(club.world)] == list("edcba")


def test_the_set_up_page_shows_the_underdogs_bonus_before_anything_is_saved(club, reds):
    values = {"posses-0": reds.number, "creature-dire-wolf-1": "4", "weigh": 1}
    page = Visitor(club.gm, htmx=True).post(f"{club.url}battles/new/", values)
    assert "Underdog, 2 steps: 4 re-rolls, $6 more pay and +1 to surprise" in page.text
    assert not page.complaint
    assert not battles_of(club.world)


def test_a_lone_posse_records_a_battle_against_a_name_and_a_rating(db):
    club = LoneClub()
    owner = Visitor(club.owner)
    values = {"posses-0": club.band.number, "outsider-1": "The Daltons", "rating-1": "$60"}
    values |= {"date": "2285-04-09", "time": "day", "then": "record"}
    sheet = owner.post(f"{club.url}battles/new/", values).path
    owner.post(f"{sheet}result/", {"side": 1, "result": "loss"})
    owner.post(f"{sheet}{club.number('Ada')}/count/", {"step": 1})
    assert "Loners earned $24" in owner.confirm(f"{sheet}settle/").text
    assert (club.band.cash, club.world.date, club.audit()) == (100 + 15 + 3 + 6, april(9), [])


def test_a_lone_posse_is_its_owners_alone_and_has_no_players(db, django_user_model):
    club = LoneClub()
    owner, stranger = Visitor(club.owner), Visitor(django_user_model.objects.create_user("Nosy"))
    for tail in ("", "posses/", "battles/", "battles/new/", "calendar/", "journal/", "rules/"):
        assert (owner.get(club.url + tail).status, stranger.get(club.url + tail).status) == (
            200,
            404,
        )
    for tail in ("players/", "posses/new/", "settings/", f"posses/{club.band.number}/owner/"):
        assert owner.get(club.url + tail).status == 404
