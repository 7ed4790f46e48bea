"""What a battle takes when it starts: rules, march penalties, a leader, and its warnings."""

import pytest

from campaigns.battles.core.lineup import Fielding
from campaigns.battles.core.setup import SideSetup
from campaigns.battles.setup import services
from campaigns.club.house_rules import drafts, publishing
from campaigns.club.services import edit_campaign
from campaigns.frontier.calendar.services import advance
from campaigns.frontier.travel import services as trail
from campaigns.models import Battle
from campaigns.models.map import Meeting
from tests.campaigns.map.lands import lay_land, penalty, put, send
from tests.club import CRUSHED_FOOT, LIMP, Fight, april, house_rules, refused
from tests.visitor import Visitor, stored

AS_OF = "Entered as already played, so it goes by the rules and march penalties of"


def publish(club, **sections):
    drafts.replace_draft(club.seat(), house_rules(**sections))
    publishing.publish(club.seat())


def form_of(reds, blues, then, **more):
    sides = {"posses-0": reds.number, "posses-1": blues.number}
    return {**sides, "date": "2285-04-01", "time": "day", "then": then, **more}


def newest(club):
    return Fight(club, Battle.objects.latest("number").number)


def marches(fight):
    return [side.march_penalty for side in fight.lineup.sides]


@pytest.fixture
def marched(club, reds):
    """The Reds march three extra hours on 1 April, and then camp."""
    lay_land(club)
    send(reds, "B1", hours=3)
    return advance(club.seat(), days=1)


@pytest.mark.parametrize(("then", "win"), [("plan", 50), ("start", 50), ("record", 10)])
def test_only_a_battle_entered_as_played_takes_its_dates_rules(club, reds, blues, then, win):
    gm, url = Visitor(club.gm), f"{club.url}battles/new/"
    if then == "plan":
        gm.post(url, form_of(reds, blues, then))
    club.wait(3)
    publish(club, pay={"win": 50})
    if then == "plan":
        newest(club).start()
    else:
        gm.post(url, form_of(reds, blues, then))

    fight = newest(club)
    pages = [gm.get(fight.url + tail).text for tail in ("", "table/", "aftermath/", "edit/")]
    fight.result("win")
    fight.settle()

    assert reds.cash == 100 + 5 + win
    for page in [*pages, gm.get(fight.url).text]:
        assert (f"{AS_OF} 1 April 2285" in page) == (then == "record")


@pytest.mark.database
def test_a_played_battle_follows_its_date_until_it_is_put_back_to_planned(club, reds, blues):
    club.wait(2)
    publish(club, pay={"win": 50})
    club.wait(2)
    fight = club.set_up(reds, blues, on=april(4), already_played=True)
    assert fight.lineup.rules.pay.win == 50
    fight.edit(reds, blues, on=april(2))
    assert fight.lineup.rules.pay.win == 10

    fight.put_back()
    fight.start()

    assert fight.lineup.rules.pay.win == 50
    assert AS_OF not in Visitor(club.gm).get(fight.url).text


def test_a_planned_battle_shows_the_penalty_that_its_start_takes(club, reds, blues, marched):
    fight = club.set_up(reds, blues, start=False, on=april(1))
    assert marches(fight) == [3, 0]
    fight.start()
    assert (marches(fight), penalty(reds)) == ([3, 0], 0)

    fight.put_back()
    club.wait(1)
    assert marches(fight) == [2, 0]
    fight.start()
    assert (marches(fight), penalty(reds)) == ([2, 0], 0)


def test_one_march_is_charged_once_however_many_it_meets(club, reds, blues):
    lay_land(club)
    put(blues, "B1")
    put(club.found("Golds", None, "Gus"), "C1")
    send(reds, "C1", hours=2, days=2)
    club.wait(2)
    charged = []
    for meeting in Meeting.objects.all():
        fight = Fight(club, trail.fight(club.seat(), meeting.number).data["battle"])
        fight.start()
        charged.append(marches(fight)[0])

    assert charged == [4, 0]


@pytest.mark.parametrize(
    ("day", "night", "taken", "left"), [(1, False, 0, 1), (1, True, 3, 0), (3, False, 2, 0)]
)
def test_a_played_battle_takes_its_dates_penalty_and_clears_what_is_left_of_it(
    club, reds, blues, marched, day, night, taken, left
):
    club.wait(2)
    fight = club.set_up(reds, blues, on=april(day), night=night, already_played=True)
    assert (marches(fight), penalty(reds)) == ([taken, 0], left)


def test_a_played_battle_leaves_a_later_march_to_the_next(club, reds, blues, marched):
    send(reds, "C1", hours=2)
    club.wait(1)
    fight = club.set_up(reds, blues, on=april(1), night=True, already_played=True)
    assert (marches(fight), penalty(reds)) == ([3, 0], 2)


def test_a_penalty_comes_and_goes_with_a_posse_edited_in_and_out(club, reds, blues, marched):
    fight = club.set_up(blues, {"dire-wolf": 1})
    fight.edit(blues, reds)
    assert (marches(fight), penalty(reds)) == ([0, 3], 0)
    fight.edit(blues, {"dire-wolf": 1})
    assert penalty(reds) == 3


def test_a_days_rest_cannot_be_undone_once_a_battle_took_the_penalty(club, reds, blues, marched):
    rest = advance(club.seat(), days=1)
    club.fight(reds, blues, on=april(1))
    with refused("rests on that"):
        club.undo(rest)
    assert penalty(reds) == 0


def test_a_plan_keeps_who_is_to_lead(club, reds, blues):
    gm, led = Visitor(club.gm), f"{reds.number}:{club.number('Bo')}"
    page = gm.post(f"{club.url}battles/new/", form_of(reds, blues, "plan", leader=led))
    assert "Bo leads Reds in place of its Leader" in page.text
    fight = newest(club)
    services.field(blues.seat, fight.number, blues.posse, club.number("Di"), fielded=False)

    fight.start()

    hp = {each.name: each.card.hp.value for each in fight.lineup.lineup_posses[0].fighters}
    assert (hp, club.card("Ada").facts.leader) == ({"Bo": 10, "Ada": 8}, True)


def test_a_plan_that_names_nobody_else_follows_a_change_of_leader(club, reds, blues):
    usual = Fielding(leaders={reds.number: club.number("Ada")})
    fight = club.set_up(reds, blues, start=False, fielding=usual)
    reds.lead("Bo")
    fight.start()
    assert [each.name for each in fight.lineup.lineup_posses[0].fighters if each.leads] == ["Bo"]


def test_both_owners_are_warned_of_an_injury_choice_that_a_start_closes(club, reds, blues):
    edit_campaign(club.seat(), "Tar Pits", players_settle=True)
    fight = club.set_up(reds, blues, start=False, on=april(2))
    rival, told = Visitor(club.other), "closes Bo's Injury choice, so that Crushed Foot stands"
    unwarned = rival.get(fight.url).value("warned")
    for faces in (LIMP, CRUSHED_FOOT):
        club.fight(reds, blues, falls={"Bo": faces})
    assert told in Visitor(club.owner).get(fight.url).text

    page = rival.post(f"{fight.url}start/", {"warned": unwarned}, back=fight.url)
    assert (told in page.complaint, fight.battle.status) == (True, "planned")
    rival.post(f"{fight.url}start/", {"warned": page.value("warned")}, back=fight.url)

    assert (fight.battle.status, told in club.journal[-1].text) == ("started", True)
    assert told in Visitor(club.owner).get(fight.url).text


def test_a_battle_dated_before_an_open_choice_does_not_warn_of_it(club, reds, blues):
    for faces in (LIMP, CRUSHED_FOOT):
        club.fight(reds, blues, falls={"Bo": faces}, on=april(5))
    club.set_up(reds, blues, on=april(1))
    assert "Injury choice" not in club.journal[-1].text
    assert club.card("Bo").hurts[0].alternative


def test_a_posse_over_the_size_limit_fights_only_after_a_caution(club, reds, blues):
    reds.recruit("Eli")
    blues.grant(-150)
    publish(club, posse={"max_characters": 2})
    gm, url = Visitor(club.gm), f"{club.url}battles/new/"
    values = form_of(reds, blues, "start")

    page = gm.post(url, values | {"warned": gm.get(url).value("warned")})
    assert ("at most 2 characters" in page.complaint, Battle.objects.count()) == (True, 0)
    page = gm.post(url, values | {"warned": page.value("warned")})

    assert "at most 2 characters" in Visitor(club.other).get(newest(club).url).text
    assert "owes" not in page.text


def test_eight_sides_are_set_up_played_printed_and_settled(club, reds, blues):
    gm = Visitor(club.gm)
    wolves = {f"creature-dire-wolf-{side}": 1 for side in range(2, 8)}
    gm.post(f"{club.url}battles/new/", form_of(reds, blues, "start", **wolves))
    fight = newest(club)
    assert not gm.post(f"{fight.url}table/surprise/", {"faces": "1 2 3 4 5 6 7 8"}).complaint
    assert "Dire Wolf (side 8)" in gm.get(fight.sheet_url).text
    fight.kill("Ada", "7:dire-wolf")
    fight.result("win")
    fight.settle()
    assert (len(fight.lineup.sides), reds.cash, club.audit()) == (8, 100 + 15 + 3, [])


def test_the_form_offers_one_more_side_than_is_in_use(club, reds, blues):
    values = form_of(reds, blues, "", weigh=1) | {"creature-dire-wolf-3": 1}
    page = Visitor(club.gm).post(f"{club.url}battles/new/", values).text
    assert ("Side 5" in page, "Side 6" in page) == (True, False)


def test_an_edit_sent_unchanged_says_so_and_writes_nothing(club, reds, blues):
    for start in (False, True):
        fight = club.set_up(reds, blues, start=start)
        before = stored()
        with refused("Nothing was changed"):
            fight.edit(reds, blues)
        assert stored() == before


def test_a_player_cannot_set_underdog_steps_by_any_way_in(club, reds, blues):
    helped = SideSetup((reds.number,), steps_override=5, override_reason="Me")
    with refused("Only a game master"):
        services.set_up(reds.seat, club.setup(helped, blues))
