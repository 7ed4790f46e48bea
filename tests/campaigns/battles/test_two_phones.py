"""Two phones show one page, and both tap the same control."""

import re
from html import unescape

import pytest

from campaigns.battles.core.setup import SideSetup
from campaigns.battles.table import services
from posses.models import Member
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.map.lands import lay_land, send
from tests.club import LIMP, refused
from tests.visitor import Visitor, stored


def shown(club, page, ending, holding=""):
    """Sends the page's first form with such an address, as it is drawn now."""
    gm = Visitor(club.gm)
    forms = re.findall(r'<form method="post" action="([^"]*)"(.*?)</form>', gm.get(page).html, re.S)
    url, inside = next(each for each in forms if each[0].endswith(ending) and holding in each[1])
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', inside)
    values = {name: unescape(value) for name, value in hidden if name not in ("once", "back")}
    return lambda **typed: gm.post(url, values | typed, back=page)


def second_tap(tap, **typed):
    """Returns its refusal."""
    assert not tap(**typed).complaint
    before = stored()
    complaint = tap(**typed).complaint
    assert stored() == before
    return complaint


@pytest.fixture
def table(club, reds, blues):
    """The Reds are underdogs, with 4 re-rolls. Di rides Quack, whose fourth box is a B."""
    reds.buy("Ada", "laser-revolver")
    blues.buy_mount("Di", "ducky", "Quack")
    side = SideSetup((reds.number,), steps_override=2, override_reason="Fog")
    return Tabletop(club.set_up(side, blues))


def test_next_round(club, table):
    assert "It is round 2 already" in second_tap(shown(club, table.url, "round/"))
    assert table.state.round == 2


def test_the_last_done_of_a_round_does_not_end_a_turn_of_the_next(club, table):
    for name in ("Bo", "Cy", "Di"):
        table.do(name, "done")
    done = shown(club, table.url, "deed/", "End turn for Ada")
    assert "Ada has yet to act in round 2" in second_tap(done, deed="done")


def test_a_tied_surprise_roll_is_not_taken_for_its_own_tie_break(club, table):
    assert "rolls have changed" in second_tap(shown(club, table.url, "surprise/"), faces="6 7")


def test_spending_a_reroll(club, table):
    assert "3 re-rolls left" in second_tap(shown(club, table.url, "spend/"))


def test_rerolling_a_die_even_to_the_same_face_and_applying_the_old_dice(club, table):
    table.attack("Ada", "Cy", band="medium", faces=(2, 3, 4))
    apply = shown(club, table.url, "release/")
    assert "2, 3 and 4" in second_tap(shown(club, table.url, "reroll/"), die=0, faces="2")
    assert "A re-roll was made meanwhile" in apply().complaint


def test_a_break_test_that_is_due(club, table):
    held = table.attack("Ada", "Di", band="medium", faces=(9, 9, 2))
    services.release(table.seat, table.number, held.number)
    roll = shown(club, table.url, "roll/", 'value="break"')
    assert "Quack has 0 Break Tests due" in second_tap(roll, faces="12")


def test_an_attack(table):
    aim, turn = table.aim("Cy", "Bo"), table.state.turn_of(table["Cy"])
    services.attack(table.seat, table.number, aim, (9,), was=turn)
    with refused("Cy has already acted in round 1"):
        services.attack(table.seat, table.number, aim, (9,), was=turn)


def test_ending_a_battle_in_which_someone_has_got_up(club, table):
    last = table.do("Bo", "hurt", times=8)
    end = shown(club, table.url, "/end/")
    table.undo(last)
    assert "fallen or got up meanwhile" in end().complaint


def test_naming_the_kill_of_one_of_a_herd(club, reds):
    fight = club.set_up(reds, {"dire-wolf": 3})
    kill = shown(club, fight.sheet_url, "/kill/")
    assert "Ada has 1 named kill by now" in second_tap(kill, victim="1:dire-wolf")


def test_rolling_an_injury_again(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.fall("Bo", LIMP)
    again = shown(club, fight.sheet_url, "/roll/", 'value="again"')
    assert "dice have changed" in second_tap(again, by_server=1)


def test_cancelling_a_plan_that_has_started(club, reds, blues):
    fight = club.set_up(reds, blues, start=False)
    cancel = shown(club, fight.url, "cancel/")
    fight.start()
    assert ("is started now" in cancel().complaint, fight.battle.status) == (True, "started")


@pytest.mark.parametrize("by", ["half", "news", "days", "date"])
def test_moving_a_calendar_that_has_moved(club, by):
    move = shown(club, f"{club.url}calendar/", f"{by}/")
    club.wait(1)
    assert "it is now 2 April 2285, Day" in move(days=1, to="2285-05-01").complaint


def test_halting_or_turning_a_posse_that_has_ridden_on(club, reds):
    lay_land(club)
    send(reds, "Brook")
    halt, turn = (shown(club, f"{reds.url}trail/", ending) for ending in ("halt/", "trail/"))
    club.wait(2)
    for page in (halt(), turn(to="C3")):
        assert "Reds is now at hex B1, on the way to Brook" in page.complaint


def test_two_of_one_name_are_told_apart_by_their_posses(club, reds, blues):
    Member.objects.filter(name__in=["Bo", "Di"]).update(name="Jed")
    fight, gm = club.set_up(reds, blues), Visitor(club.gm)
    attack = f"table/attack/{club.number('Ada')}/"
    for tail in ("table/", attack, "aftermath/", "aftermath/rewards/kills/"):
        text = gm.get(fight.url + tail).text
        assert ("Jed (Reds)" in text, "Jed (Blues)" in text) == (True, True), tail
