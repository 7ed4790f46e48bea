"""The journal's Undo buttons, against what the undo itself says."""

import pytest

from campaigns.club.services import hand_posse
from campaigns.front.deletion.services import archive_posse
from campaigns.frontier.calendar.services import advance
from posses.journal.undoing import undo
from rules.engine.refusal import Refusal
from tests.visitor import Visitor

pytestmark = pytest.mark.database


@pytest.fixture
def offered(club, undone):
    """The entries that someone is offered, which must be just those that they can undo."""

    def works(seat, entry):
        with undone():
            try:
                return seat.may_undo(entry) and bool(undo(seat, entry.number))
            except Refusal:
                return False

    def look(user):
        page, seat = Visitor(user).get(f"{club.url}journal/"), club.seat(user)
        shown = [entry.text for entry in club.journal if entry.undo_url in page.html]
        assert shown == [entry.text for entry in club.journal if works(seat, entry)]
        return " ".join(shown)

    return look


def test_what_a_battle_depended_on_is_offered_only_to_the_game_master(club, reds, blues, offered):
    reds.buy("Ada", "club")
    assert "Club" in offered(club.owner)
    fight = club.set_up(reds, blues)
    assert "Club" not in offered(club.owner) + offered(club.gm)
    fight.result("win")
    fight.settle()
    reds.buy("Ada", "spear")
    assert offered(club.owner) == "Ada bought Spear for $7."
    assert "Club" in offered(club.gm)
    assert "Bo joined" not in offered(club.gm)


def test_what_a_later_act_rests_on_is_offered_once_that_is_undone(club, reds, offered):
    reds.upgrade(reds.buy("Ada", "laser-revolver"), "range")
    assert "bought Laser Revolver" not in offered(club.owner)
    undo(club.seat(), club.journal[-1].number)
    assert "bought Laser Revolver" in offered(club.owner)


def test_nothing_is_offered_for_a_posse_handed_on_or_archived(club, reds, offered):
    reds.buy("Ada", "club")
    hand_posse(club.seat(), reds.posse, club.other.pk)
    assert offered(club.owner) == ""
    archive_posse(club.seat(), reds.posse, archived=True)
    assert offered(club.gm) == ""


def test_only_the_last_move_of_the_calendar_is_offered_until_a_battle(club, reds, blues, offered):
    advance(club.seat(), halves=4)
    advance(club.seat(), halves=4)
    assert offered(club.gm).count("The calendar moved") == 1
    club.fight(reds, blues)
    assert "The calendar moved" not in offered(club.gm)
