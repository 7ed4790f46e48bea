"""Ada and Bo make 8 miles a day, and so do Cy and Di."""

import random
import re
from itertools import groupby

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.club.house_rules import drafts, publishing
from campaigns.front.deletion.services import delete_campaign
from campaigns.frontier.calendar.services import add_event, advance
from campaigns.frontier.travel import services
from campaigns.models.map import Leg, Meeting, Traveller
from rules.engine.rulebook import Rules
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.map.lands import flood, lay_land, penalty, put, send, whereabouts
from tests.club import UNHARMED, Club, Fight, april, house_rules, refused
from tests.visitor import Visitor


@pytest.fixture(autouse=True)
def land(club):
    lay_land(club)


def test_posses_move_as_day_turns_to_night_and_keep_their_odd_miles(club, reds):
    assert "due on 8 April" in send(reds, "brook").text
    places = []
    for _ in range(4):
        advance(club.seat(), halves=1)
        places.append(whereabouts(reds))

    assert places == ["A1", "A1", "B1", "B1"]
    assert Traveller.objects.get().carried == "6"


def test_a_posse_pays_for_the_hex_that_it_enters(club, reds):
    assert "due on 4 April" in send(reds, "A2").text
    club.wait(3)
    assert whereabouts(reds) == "A1"
    club.wait(1)
    assert whereabouts(reds) == "A2"


def test_the_trail_page_shows_the_route_the_pace_and_the_marchs_gain_and_price(club, reds):
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.wound("Bo", "limp")

    page = (
        Visitor(club.owner).get(f"{reds.url}trail/", to="Brook", extra_hours=3, march_days=2).text
    )

    assert "Pace: 11 miles a day" in page
    assert "-1 Limp" in page
    assert "+4 riding Rex" in page
    assert "60 miles in 5 days , arriving on 5 April 2285" in page
    assert "forward from 6 April 2285, and leaves surprise at -6" in page


def test_a_waypoint_is_passed_through(club, reds):
    send(reds, "C3", "Brook")
    club.wait(30)
    crossed = [cell for leg in Leg.objects.all() for cell in leg.cells]
    assert (20 in crossed, whereabouts(reds)) == (True, "G1")


def test_a_downed_mount_adds_nothing_until_it_recovers(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    send(reds, "Brook")

    entry = advance(club.seat(), until_news=True)
    club.wait(1)

    assert "Rex got back on its feet on 4 April" in entry.text
    assert [leg.miles for leg in Leg.objects.all()] == ["8", "8", "8", "12"]


def test_rest_eases_the_march_penalty_and_a_battle_clears_it(club, reds, blues):
    send(reds, "B1", hours=3)
    club.wait(1)
    assert (whereabouts(reds), penalty(reds)) == ("B1", 3)
    with refused("to -9"):
        send(reds, "Brook", hours=3, days=2)
    club.wait(1)
    assert penalty(reds) == 2

    fight = club.set_up(reds, blues)
    assert (Tabletop(fight).state.surprise(0).value, penalty(reds)) == (-2, 0)
    fight.cancel()
    assert penalty(reds) == 2


def test_a_meeting_stops_the_calendar_and_sets_up_its_battle(club, reds, blues):
    put(blues, "C1")
    send(reds, "Brook", hours=2)
    send(blues, "B1", hours=3)

    entry = advance(club.seat(), until_news=True)
    club.wait(5)
    fight = Fight(club, services.fight(club.seat(), Meeting.objects.get().number).data["battle"])
    fight.start()

    assert "Reds and Blues met at hex B1 on 1 April" in entry.text
    battle, table = fight.battle, Tabletop(fight).state
    assert (battle.date, battle.night, battle.where) == (april(1), True, "hex B1")
    # The Reds have ridden on since, and the Blues have rested.
    assert [table.surprise(side).value for side in (0, 1)] == [-2, 0]
    with refused("fought, declined or undone"):
        services.decline(club.seat(), Meeting.objects.get().number)


def test_posses_that_ride_together_do_not_meet_anew(club, reds, blues):
    for band in (reds, blues):
        send(band, "Brook")
    club.wait(10)
    assert not Meeting.objects.exists()
    assert club.set_up(reds, blues).battle.where == "Brook"


def test_waiting_for_something_stops_at_an_event_or_says_that_nothing_is_due(club, reds):
    with refused("Nothing is due"):
        advance(club.seat(), until_news=True)
    add_event(club.seat(), april(20), "The rodeo")
    advance(club.seat(), until_news=True)
    assert club.world.now == (april(20), False)


@pytest.mark.parametrize(
    ("to", "told"),
    [
        ("H1", "water at hex H1"),
        ("Isle", "no way to Isle"),
        ("Ashby", "already at"),
        ("Z9", "not on this map"),
    ],
)
def test_a_place_that_cannot_be_gone_to_is_refused_and_the_old_plan_stands(club, reds, to, told):
    send(reds, "Brook")
    page = Visitor(club.owner).post(f"{reds.url}trail/", {"to": to})
    assert told in page.complaint
    assert (page.value("to"), Traveller.objects.get().stops) == (to, [6])


def test_a_cut_route_is_found_anew_or_waits_and_loses_nothing(club, reds):
    send(reds, "Brook")
    flood(club, "C1")
    [warning] = advance(club.seat(), halves=2).data["warnings"]
    assert "takes another to Brook" in warning

    flood(club, "F1", "F2")
    [warning] = advance(club.seat(), halves=20).data["warnings"]
    assert "no way to Brook" in warning
    row = Traveller.objects.get()
    assert (row.cell, row.carried, row.stops) == (0, "8", [6])
    assert "It waits where it is" in Visitor(club.owner).get(f"{reds.url}trail/").text


def test_a_posse_in_mid_battle_stays_put_and_keeps_its_route(club, reds, blues):
    send(reds, "Brook")
    club.set_up(reds, blues)

    [warning] = advance(club.seat(), halves=6).data["warnings"]

    assert "Reds is in mid-battle" in warning
    assert (whereabouts(reds), len(Traveller.objects.get().route)) == ("A1", 6)
    with refused("middle of a battle"):
        send(reds, "B1")


def test_a_jump_of_more_than_ten_years_is_refused(club):
    page = Visitor(club.gm).post(f"{club.url}calendar/days/", {"days": "4000"})
    assert ("more than ten years" in page.complaint, page.value("days")) == (True, "4000")


def trail_state(club):
    where = {"world": club.world_id}
    legs = Leg.objects.filter(void=False, **where).order_by("date", "posse__name")
    return (
        club.world.now,
        list(
            Traveller.objects.filter(**where).values_list(
                "cell", "route", "stops", "carried", "march_days", "posse__march_penalty"
            )
        ),
        list(legs.values_list("posse__name", "date", "cells", "miles", "spent", "arrived")),
        [
            (each.date, each.cell, each.names)
            for each in Meeting.objects.filter(void=False, **where)
        ],
    )


def test_an_advance_is_undone_until_something_rests_on_it(club, reds, blues):
    put(blues, "B1")
    send(reds, "B1", hours=2)
    before = trail_state(club)
    club.wait(1)
    club.undo()
    assert trail_state(club) == before

    moved = advance(club.seat(), halves=1)
    send(reds, "Brook")
    with refused("must be undone first: Reds set out"):
        club.undo(moved)
    club.undo(by=club.owner)
    services.fight(club.seat(), Meeting.objects.get(void=False).number)
    with refused("rests on that: Reds v Blues was planned"):
        club.undo(moved)


@pytest.mark.parametrize("seed", range(4))
def test_advancing_many_days_at_once_is_advancing_one_day_many_times(db, seed):
    def season(steps):
        rng = random.Random(seed)
        club = Club(house_rules(travel={"pace": rng.choice(["total", "slowest"])}))
        lay_land(club)
        bands = [club.found(f"Band {n}", None, f"Boss {n}", f"Hand {n}") for n in range(3)]
        bands[0].buy_mount("Boss 0", "runner", "Zip")
        club.fight(bands[0], bands[1], falls={"Zip": UNHARMED})
        for band in bands:
            send(band, *rng.sample(["Brook", "C3", "D2", "E1"], 2), hours=rng.randint(0, 3), days=2)
        flood(club, rng.choice(["C1", "B3"]))
        for days in steps:
            club.wait(days)
        return trail_state(club)

    assert season([12]) == season([1] * 12)


def test_an_advance_runs_no_more_queries_for_more_posses_or_days(club):
    def queries(days):
        with CaptureQueriesContext(connection) as run:
            club.wait(days)
        club.undo()
        # SQLite takes one bulk insert in several batches.
        statements = [re.sub(r"^(INSERT INTO \S+).*", r"\1", each["sql"]) for each in run]
        return len(list(groupby(statements)))

    def add_posses(numbers):
        for n in numbers:
            band = club.found(f"Band {n}", None, f"Boss {n}")
            send(band, *[("B1",), ("E3", "Brook", "B1")][n % 2], hours=1, days=1)

    club.found("Stayers", None, "Sam")
    put(club.found("Waiters", None, "Wes"), "B1")
    add_posses(range(2))
    # Long enough for the job board to refill, as it does in the longer wait.
    few = queries(15)
    add_posses(range(2, 40))

    assert queries(30) <= few


def test_the_month_shows_journeys_arrivals_recoveries_and_events(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    add_event(club.seat(), april(20), "The rodeo")
    send(blues, "C1")
    club.wait(3)

    page = Visitor(club.owner).get(f"{club.url}calendar/").text

    for told in (
        "Blues rode 8 miles",
        "Blues arrived at hex C1",
        "Rex is back on its feet",
        "The rodeo",
    ):
        assert told in page


def test_a_posse_keeps_its_trail_when_its_campaign_is_deleted(club, reds):
    send(reds, "Brook")
    club.wait(2)
    delete_campaign(club.seat(), "Tar Pits")

    page = Visitor(club.owner).get(club.owner.posses.get().url_to("trail")).text

    assert "At hex B1 , on the way to Brook" in page


def test_posses_that_ride_past_each_other_meet_once(club, reds, blues):
    put(blues, "B1")
    send(reds, "Brook")
    send(blues, "Ashby")
    club.wait(10)
    assert [(each.date, each.names) for each in Meeting.objects.all()] == [
        (april(2), "Reds and Blues")
    ]


def test_a_placing_leaves_one_offer_for_those_who_are_there(club, reds, blues):
    golds = club.found("Golds", None, "Gus")
    for band in (reds, blues, golds):
        put(band, "Brook")
    put(reds, "B1")
    assert [each.names for each in Meeting.objects.filter(waiting=True)] == ["Blues and Golds"]


def test_a_march_costs_only_the_days_that_the_journey_lasts(club, reds):
    assert "3 extra hours for 1 day" in send(reds, "B1", hours=3, days=3).text


def test_the_trail_page_tells_a_march_by_the_hours_that_the_rules_now_allow(club, reds):
    send(reds, "Brook", hours=3, days=2)
    drafts.replace_draft(club.seat(), house_rules(travel={"max_extra_hours": 2}))
    publishing.publish(club.seat())

    assert "Forced March of 2 extra hours" in Visitor(club.owner).get(f"{reds.url}trail/").text


def test_a_posse_that_overtakes_another_meets_it(club, reds, blues):
    for name in ("Eli", "Fay"):
        reds.recruit(name)
    reds.buy_mount("Ada", "raptor", "Rex")
    put(blues, "B1")
    send(blues, "Brook", hours=3)
    send(reds, "Brook", hours=3)

    club.wait(1)

    # The Reds make 30 miles from A1, and the Blues 12 from B1.
    assert (whereabouts(reds), whereabouts(blues)) == ("D1", "C1")
    assert [each.place for each in Meeting.objects.all()] == ["hex C1"]


def test_one_that_declines_withdraws_only_itself(club, reds, blues):
    golds = club.found("Golds", None, "Gus")
    for band in (reds, blues, golds):
        put(band, "Brook")
    number = Meeting.objects.get(waiting=True).number
    with refused("not yours"):
        services.decline(reds.seat, number, blues.number)
    assert "Decline for Golds" in Visitor(club.gm).get(f"{club.url}calendar/").text

    page = Visitor(club.owner).post(f"{club.url}meetings/{number}/decline/")

    assert "Reds declined to fight at Brook. Blues and Golds still may." in page.text
    again = Visitor(club.owner).post(f"{club.url}meetings/{number}/decline/")
    assert "left the meeting already" in again.complaint
    with refused("Only Blues and Golds are still"):
        services.fight(club.seat(), number, was="3")
    assert services.fight(club.seat(), number).text.startswith("Blues v Golds was planned")


def test_a_meeting_ends_when_one_is_left_or_after_30_days(club, reds, blues):
    for place in ("Brook", "C3"):
        for band in (reds, blues):
            put(band, place)
        number = Meeting.objects.get(waiting=True).number
        if place == "Brook":
            assert "parted without a fight" in services.decline(reds.seat, number).text
        else:
            club.wait(31)
        with refused("declined or undone, or is too long ago"):
            services.fight(club.seat(), number)


def test_the_trail_writes_a_clubs_terrain_as_the_club_did(club, reds):
    data = house_rules().model_dump()
    data["terrain"]["plains"]["name"] = "McCoy's Flats"
    drafts.replace_draft(club.seat(), Rules.model_validate(data))
    publishing.publish(club.seat())
    page = Visitor(club.owner).get(f"{reds.url}trail/", to="Brook")
    assert "60 miles of McCoy's Flats" in page.text
