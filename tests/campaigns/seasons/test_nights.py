"""Game nights: answers, pairings, running a night and ending it."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from icalendar import Calendar

from campaigns.battles.table import services as table
from campaigns.files.archives.exporting import archive_of
from campaigns.front.deletion.services import archive_posse, delete_posse
from campaigns.frontier.claims import challenges
from campaigns.models import Battle, Campaign, Membership
from campaigns.models.frontier import Challenge, Job
from campaigns.models.map import Meeting
from campaigns.models.nights import GameNight
from campaigns.seasons.catching_up import cards_in_town, set_villain
from campaigns.seasons.honors import record_of
from campaigns.seasons.nights import pairing, running, scheduling
from campaigns.seasons.nights.screen import tables_of
from campaigns.seasons.standings import standings_of
from posses.models import World
from rules.engine.table import events
from tests.campaigns.frontier.riding import call_out
from tests.campaigns.seasons.nights import Night, posses
from tests.club import Fight, april, refused
from tests.visitor import Visitor


def points(club):
    return {row.posse.name: row.points for row in standings_of(club.world)}


def test_a_monthly_night_keeps_its_weekday_and_a_fifth_becomes_the_last():
    second_tuesdays = [date(2030, 11, 12), date(2030, 12, 10), date(2031, 1, 14)]
    assert scheduling.days_of(second_tuesdays[0], "monthly", 3) == second_tuesdays
    assert scheduling.days_of(date(2030, 1, 29), "monthly", 2)[1] == date(2030, 2, 26)
    assert scheduling.days_of(date(2030, 1, 29), "fortnightly", 2)[1] == date(2030, 2, 12)
    assert len(scheduling.days_of(date(2030, 1, 29), "once", 8)) == 1


def test_a_weekly_night_keeps_its_hour_when_the_clocks_change_and_its_link_can_be_revoked(club):
    World.objects.filter(pk=club.world_id).update(time_zone="Europe/London")
    first = date(club.world.real_date().year + 1, 3, 22)
    scheduling.schedule(club.seat(), first, time(19, 30), "Pub; back room, left", "fortnightly", 2)
    owner, anyone = Visitor(club.owner), Visitor(None)
    owner.post(f"{club.url}nights/link/", {"on": 1})
    feed = f"/calendars/{Membership.objects.get(campaign=club.world_id, user=club.owner).feed}.ics"
    found = Calendar.from_ical(anyone.get(feed).html).walk("VEVENT")
    assert [each["dtstart"].dt for each in found] == [
        datetime(first.year, 3, 22, 19, 30, tzinfo=UTC),
        datetime(first.year, 4, 5, 18, 30, tzinfo=UTC),
    ]
    assert found[0]["location"] == "Pub; back room, left"
    scheduling.call_off(club.seat(), GameNight.objects.first().number, later=True)
    assert anyone.get(feed).html.count("STATUS:CANCELLED") == 2
    owner.post(f"{club.url}nights/link/")
    assert anyone.get(feed).status == 404


@pytest.mark.parametrize("typed", ["19:30", "7:30 pm", "7.30pm", "19.30", "7:30 P.M."])
def test_a_time_is_taken_as_people_type_it(club, typed):
    values = {"day": club.world.real_date(), "at": typed, "repeat": "once", "times": 1}
    Visitor(club.gm).post(f"{club.url}nights/new/", values)
    assert GameNight.objects.get().minute == 19 * 60 + 30


def test_moving_a_night_to_another_day_asks_everyone_again(club, reds):
    night = Night(club, reds)
    scheduling.move(club.seat(), night.number, night.row.day, time(20), "")
    assert night.row.coming == {reds.number}
    scheduling.move(club.seat(), night.number, night.row.day + timedelta(1), time(20), "")
    assert night.row.coming == set()


def test_challenges_come_first_then_meetings_then_fewest_battles_then_ratings(club):
    p = posses(club, 9)
    for _ in range(2):
        club.fight(p[0], p[1])
        club.fight(p[2], p[3])
    club.fight(p[4], p[5])
    for band in (p[4], p[7]):
        band.recruit(f"Hand {band.number}")
    challenges.accept(club.seat(), call_out(p[0], p[1]))
    met = [{"number": e.number, "name": e.posse.name, "penalty": 0} for e in p[2:4]]
    Meeting.objects.create(
        world=club.world, number=0, date=april(1), cell=3, place="Tin Cup", posses=met
    )
    night = Night(club, *p[:8])
    draw = night.draw
    assert [draw.why(each).partition(".")[0] for each in draw.proposal.tables] == [
        "An accepted challenge",
        "They met on the trail, at Tin Cup",
        "Never met",
        "Never met",
    ]
    assert sorted(night.pair().tables) == [["P0", "P1"], ["P2", "P3"], ["P4", "P7"], ["P5", "P6"]]
    assert all(each.battle.scenario["objective"] for each in night.fights)
    assert not Meeting.objects.get().waiting


def test_the_odd_one_out_is_one_that_has_been_so_least_and_may_take_a_draws_points(club):
    bands, odd = posses(club, 3), []
    for _ in range(3):
        night = Night(club, *bands).pair("points")
        odd += night.row.odd
        night.fights[0].cancel()
        night.end()
    assert len(set(odd)) == 3
    assert points(club) == {"P0": 1, "P1": 1, "P2": 1}


def test_the_odd_ones_job_is_fair_ignores_the_limit_on_jobs_and_counts(club):
    band, _ = posses(club, 2)
    for _ in range(2):
        night = Night(club, band).pair("job")
        [fight] = night.fights
        assert (fight.battle.threat, fight.battle.job.anywhere) == ("fair", True)
        night.start()
        fight.result("win")
        running.settle_ready(club.seat(), night.number)
        night.end()
    assert (points(club)["P0"], club.audit()) == (6, [])


@pytest.mark.parametrize("given", ["job", "third", "points"])
def test_a_latecomer_meets_the_odd_one_out_and_no_other_table_changes(club, given):
    *early, late = posses(club, 6)
    night = Night(club, *early).pair(given)
    [odd] = [each.posse.name for each in early if str(each.number) in night.row.odd]
    before = [(each.number, each.battle.scenario) for each in night.fights[:2]]
    night.answer(late)
    night.pair()
    assert [len(each) for each in night.tables] == [2, 2, 2]
    assert night.tables[2] == [odd, "P5"]
    assert [(each.number, each.battle.scenario) for each in night.fights[:2]] == before
    assert (night.row.odd, club.audit()) == ({}, [])
    assert not Job.objects.filter(only_for__gt=0, struck=False).exists()


def test_a_no_show_frees_only_its_opponent_and_its_challenge_waits_for_another_night(club):
    p = posses(club, 4)
    challenges.accept(club.seat(), call_out(p[0], p[1]))
    night = Night(club, *p).pair()
    challenge = night.fights[0]
    night.answer(p[0], coming=False)
    assert night.tables == [["P2", "P3"]]
    assert night.draw.proposal.odd == [p[1].number]
    assert (challenge.battle.status, challenge.battle.game_night) == ("planned", None)
    night.start()
    with refused("has begun"):
        night.answer(p[2], coming=False)


def test_the_preview_can_be_changed_by_hand_into_allies(club):
    p, gm = posses(club, 4), Visitor(club.gm)
    night = Night(club, *p)
    seats = {f"seat-{each.number}": "1" for each in p[:3]} | {f"seat-{p[3].number}": "2"}
    seats |= {f"team-{each.number}": "a" for each in p[:2]}
    assert "nobody to fight at the table of P3" in gm.post(f"{night.url}pair/", seats).complaint
    seats[f"seat-{p[3].number}"] = "out"
    assert "P0 and P1 v P2 Your change." in gm.post(f"{night.url}pair/", seats | {"look": 1}).text
    assert night.tables == []
    gm.post(f"{night.url}pair/", seats)
    assert night.fights[0].battle.title == "P0 and P1 v P2"
    assert p[3].number not in night.row.coming


def test_pairings_that_were_drawn_before_someone_came_are_not_planned(club):
    *early, late = posses(club, 3)
    night, gm = Night(club, *early), Visitor(club.gm)
    was = gm.get(f"{night.url}pair/").value("was")
    night.answer(late)
    page = gm.post(f"{night.url}pair/", {"was": was})
    assert "come or gone" in page.complaint and "Odd one out" in page.text
    assert night.tables == []


def test_each_phone_opens_on_its_battle_and_the_screen_follows_the_table(club, reds, blues):
    night = Night(club, reds, blues).pair()
    [fight], owner = night.fights, Visitor(club.owner)
    name = club.world.rules.objectives[fight.battle.scenario["objective"]].name
    for url in ("/", club.url, night.url):
        assert f"You fight Blues: {name}" in owner.get(url).text
    night.start()
    event = table.record(club.seat(), fight.number, events.Call(kind="round"))
    assert tables_of(night.row)[0].state == "Round 2"
    with refused("stays open"):
        running.settle_ready(club.seat(), night.number)
    table.undo(club.seat(), fight.number, event.number)
    assert (tables_of(night.row)[0].state, club.audit()) == ("Round 1", [])
    Battle.objects.update(progress={"round": 9})
    assert "round or score" in club.audit()[0]


def test_a_recorded_battle_waits_for_the_game_master_and_its_players_are_told(club, reds, blues):
    night = Night(club, reds, blues).pair()
    night.start()
    gm, olive = Visitor(club.gm), Visitor(club.owner)
    assert "Record and settle" not in gm.get(club.url).text
    assert "To settle" not in olive.get(club.url).text
    night.fights[0].result("win")
    assert "Record and settle" in gm.get(club.url).text
    assert "To settle" in olive.get(club.url).text


def test_unspent_downtime_is_named_before_a_start_takes_it(club, reds, blues):
    club.fight(reds, blues)
    night = Night(club, reds, blues).pair()
    assert "Reds and Blues still have some" in Visitor(club.gm).get(night.url).text
    assert "lost once this battle starts" in Visitor(club.owner).get(night.fights[0].url).text
    night.start()
    assert "still have some" not in Visitor(club.gm).get(night.url).text


def test_a_player_whose_opponent_drops_out_is_told_to_wait(club, reds, blues):
    night = Night(club, reds, blues).pair()
    Visitor(club.other).post(f"{night.url}answer/{blues.number}/")
    assert (
        "waiting for the game master to find you a table" in Visitor(club.owner).get(club.url).text
    )


def test_ending_says_what_is_open_moves_the_calendar_and_refills_the_board(club, reds, blues):
    night, gm = Night(club, reds, blues).pair(), Visitor(club.gm)
    board = Job.objects.filter(on_board=True, struck=False)
    size = board.count()
    Job.objects.filter(pk=board.first().pk).update(struck=True)
    assert "Still open. The gazette takes" in gm.get(f"{night.url}end/").text
    assert gm.post(f"{night.url}end/", {"days": 0}).path == night.gazette
    assert (club.world.date, board.count()) == (april(1), size)
    running.reopen(club.seat(), night.number)
    night.end(7)
    assert club.world.date == april(8)


def test_calling_off_takes_back_the_pairings_and_deleting_a_posse_leaves_the_night(club):
    p = posses(club, 3)
    night = Night(club, *p).pair("points")
    scheduling.call_off(club.seat(), night.number)
    assert (night.tables, night.row.odd) == ([], {})
    scheduling.put_back(club.seat(), night.number)
    delete_posse(club.seat(), p[0].posse, "P0")
    assert night.pair().tables == [["P1", "P2"]]
    pairing.unpair(club.seat(), night.number)
    assert archive_of(club.world_id)["game_nights"][0]["paired"] is False


def test_a_villain_is_left_out_of_standings_medians_pairings_and_honors(club, reds, blues):
    gang = club.found("Gang", None, "Snake")
    with refused("Only a game master's posse"):
        set_villain(club.seat(), reds.posse, villain=True)
    set_villain(club.seat(), gang.posse, villain=True)
    club.fight(gang, reds, kills={"Snake": 2})
    club.fight(blues, gang)
    assert points(club) == {"Blues": 3, "Reds": 0}
    assert "Gang" not in str(record_of(club.world))
    assert [card.name for card in cards_in_town(club.world)] == ["Reds", "Blues"]
    assert Night(club, reds, blues, gang).pair().tables == [["Blues", "Reds"]]


class TestPlayersOwnBattles:
    @pytest.fixture
    def fight(self, club, reds, blues):
        Campaign.objects.update(players_settle=True)
        sides = {"posses-0": reds.number, "posses-1": blues.number}
        values = sides | {"date": "2285-04-01", "time": "day", "then": "record"}
        assert (
            "waits for Blues to accept"
            in Visitor(club.owner).post(f"{club.url}battles/new/", values).text
        )
        return Fight(club, Battle.objects.get().number)

    def test_it_cannot_start_until_it_is_accepted(self, club, blues, fight):
        owner, other = Visitor(club.owner), Visitor(club.other)
        assert "accepted by Blues" in owner.post(f"{fight.url}start/").complaint
        assert (fight.battle.status, blues.card.in_battle) == ("planned", None)
        assert "Reds challenges Blues" in other.get(club.url).text
        other.post(f"{club.url}challenges/{Challenge.objects.get().number}/accept/")
        owner.post(f"{fight.url}start/")
        assert fight.battle.status == "started"

    def test_a_declined_one_that_is_put_back_is_a_challenge_again(self, club, fight):
        challenges.decline(club.seat(club.other), Challenge.objects.get().number)
        assert fight.battle.status == "cancelled"
        owner = Visitor(club.owner)
        owner.post(f"{fight.url}replan/")
        assert "accepted by Blues" in owner.post(f"{fight.url}start/").complaint

    def test_it_is_not_paired_first_and_holds_nothing_up(self, club, reds, blues, fight):
        assert Night(club, reds, blues).draw.arranged == []
        archive_posse(club.seat(club.other), blues.posse, archived=True)
        assert (fight.battle.status, Challenge.objects.get().state) == ("cancelled", "withdrawn")
