"""The board holds two jobs and one for every two posses. A fight pays $5, $10 or $20 for a win."""

from datetime import timedelta

from campaigns.battles.table import services as table
from campaigns.frontier.jobs import services, writing
from campaigns.frontier.jobs.solo import season_of
from campaigns.frontier.solo.services import begin_again, ride_alone
from campaigns.models.frontier import Claim, Job
from campaigns.seasons.standings import standings_of
from rules.engine.table import events
from tests.campaigns.frontier.riding import board, finish, posted, take
from tests.club import LIMP, Band, Club, april, house_rules, refused
from tests.visitor import Visitor


def test_the_board_grows_with_the_posses_and_refills_when_the_calendar_moves(club, reds, blues):
    first = board(club)
    assert len(first) == 2 + 1
    assert all("{" not in job.notice for job in first)
    writing.strike(club.seat(), first[0].number)
    club.found("Greys", None, "Eli")
    assert len(board(club)) == 2
    club.wait(1)
    assert len(board(club)) == 3
    club.wait(30)
    assert len(board(club)) == 3 and not set(board(club)) & set(first)


def test_a_long_board_has_pages_and_a_link_to_a_job_finds_its_own(club, reds):
    for number in range(20):
        posted(club, name=f"Errand {number:02}")
    olive, url = Visitor(club.owner), f"{club.url}jobs/"
    assert not all(job.name in olive.get(url).text for job in board(club))
    for job in board(club):
        assert job.name in olive.get(f"{url}?job={job.number}").text


def test_undoing_the_calendar_brings_the_board_back_and_a_second_try_posts_the_same(club, reds):
    before = board(club)
    club.wait(30)
    posted_then = [job.name for job in board(club)]
    club.undo()
    assert board(club) == before
    club.wait(30)
    assert [job.name for job in board(club)] == posted_then
    move = club.journal[-1]
    take(reds, board(club)[0])
    with refused("Something later rests on that"):
        club.undo(move)


def test_a_win_pays_the_reward_and_no_points_and_a_correction_takes_it_back(club, reds, blues):
    job = posted(club, threat="deadly")
    fight = finish(take(reds, job), falls={"Bo": LIMP})
    assert (reds.cash, club.hurts("Bo")) == (100 + 5 + 10 + 20, ["Wound: Limp"])
    assert [row.points for row in standings_of(club.world)] == [0, 0]
    with refused("is done already"):
        take(blues, job)
    fight.correct().result("loss")
    fight.settle()
    assert reds.cash == 100 + 5
    assert take(blues, job).battle.job == job
    assert club.audit() == []


def test_the_foes_are_sized_when_the_battle_starts_and_nobody_is_an_underdog(club, reds):
    fight = take(reds, posted(club, threat="deadly"))
    reds.buy_mount("Ada", "titan", "Tiny")
    fight.start()
    takers, foes = fight.lineup.sides
    assert takers.rating == 140
    assert abs(foes.rating - 196) <= 0.15 * 196
    assert fight.steps == [0, 0]
    reds.award("Ada", 50)
    assert fight.lineup.sides[1].rating == foes.rating


def test_one_job_between_battles_against_other_players(club, reds, blues):
    finish(take(reds, posted(club)))
    second = posted(club)
    with refused("must fight a player first"):
        take(reds, second)
    club.fight(reds, {"dire-wolf": 1})
    club.fight(reds, club.found("Reds too", club.owner, "Eli"))
    with refused("must fight a player first"):
        take(reds, second)
    club.fight(reds, blues)
    fight = take(reds, second)
    with refused("has yet to finish"):
        take(reds, posted(club))
    fight.cancel()
    take(reds, second)
    with refused("went free when it was cancelled"):
        fight.put_back()


def test_an_ally_must_agree_and_splits_the_reward(club, reds, blues):
    fight = take(reds, posted(club, threat="easy"))
    services.ask_along(reds.seat, fight.number, blues.number)
    assert [each.name for each in fight.lineup.posses] == ["Reds"]
    assert "You are asked along on Wolves" in Visitor(club.other).get(club.url).text
    services.answer_asking(blues.seat, blues.posse, fight.number, comes=True)
    finish(fight)
    assert (reds.cash, blues.cash) == (115 + 3, 115 + 2)
    with refused("must fight a player first"):
        take(blues, posted(club))
    assert club.audit() == []


def test_a_player_starts_their_own_job_but_does_not_change_its_terms(club, reds, blues):
    fight = take(reds, posted(club))
    Visitor(club.owner).post(f"{fight.url}start/", back=fight.url)
    assert fight.battle.status == "started"
    with refused("its foes are the second"):
        fight.edit(reds, blues)


def test_a_score_to_beat_decides_a_job_unless_one_side_is_wiped_out(club, reds):
    fight = take(reds, posted(club, kind="egg-hunt", threat="easy"))
    fight.start()
    for eggs, result in ((1, "loss"), (2, "draw"), (3, "win")):
        table.record(club.seat(), fight.number, events.Score(side=0, tally="eggs"))
        table.end(club.seat(), fight.number)
        assert fight.battle.sheet["results"]["0"] == result, eggs
    for name in ("Ada", "Bo"):
        table.record(
            club.seat(), fight.number, events.Damage(model=str(club.number(name)), amount=99)
        )
    table.end(club.seat(), fight.number)
    assert fight.battle.sheet["results"]["0"] == "loss"


def test_a_job_past_its_last_day_or_changed_meanwhile_is_refused(club, reds):
    job = posted(club, last_day=april(1))
    with refused("changed meanwhile"):
        services.take(reds.seat, reds.posse, job.number, was="stale")
    club.wait(1)
    with refused("no longer on the board"):
        take(reds, job)


def test_with_all_three_off_a_campaign_has_no_frontier(db):
    club = Club(house_rules(frontier={"jobs": False, "claims": False, "downtime": False}))
    reds = club.found("Reds", club.owner, "Ada")
    fight = club.fight(reds, {"dire-wolf": 1})
    club.wait(1)
    assert not (Job.objects.exists() or Claim.objects.exists())
    for url in (club.url, reds.url, fight.url):
        text = Visitor(club.owner).get(url).text
        assert "Calendar" in text and "Frontier" not in text and "downtime" not in text


def test_a_solo_season_is_six_jobs_with_no_limit_and_no_chores(club):
    posse = ride_alone(club.gm, "dry-gulch-regulars", seed="alone")
    club.world_id, earned = posse.world_id, 0
    band = Band(club, posse)
    for week in range(6):
        assert club.world.date == april(1) + timedelta(weeks=week)
        job = board(club)[-1]
        earned += job.reward * (week != 2)
        finish(take(band, job), "loss" if week == 2 else "win")
    season = season_of(club.seat())
    assert (season.is_over, season.earned) == (True, earned)
    with refused("The season is over"):
        take(band, board(club)[0])
    begin_again(club.seat())
    assert season_of(club.seat()).earned == 0
    assert club.audit() == []
