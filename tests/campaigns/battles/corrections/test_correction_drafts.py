"""A correction's report and gear, and the choices that settling a past battle opens."""

import pytest

from campaigns.battles.aftermath import settling
from campaigns.battles.core.lineup import Carried, Fielding
from campaigns.battles.corrections import services as corrections
from campaigns.club.services import edit_campaign
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from posses.core.acts import version_hash
from tests.club import CRUSHED_FOOT, LIMP, Fight, april, refused
from tests.visitor import Visitor


def carried(fight):
    fighters = fight.lineup.lineup_posses[0].fighters
    return {each.name: [item.name for item in each.card.items] for each in fighters}


@pytest.mark.parametrize("way", ["sheet", "edit"])
@pytest.mark.parametrize("applied", [True, False])
def test_a_corrections_report_waits_for_it_to_be_applied(club, reds, blues, way, applied):
    fight, gm = club.fight(reds, blues, report="It rained.").correct(), Visitor(club.gm)
    if way == "edit":
        fight.edit(reds, blues, report="It snowed.")
    else:
        gm.post(
            f"{fight.sheet_url}report/", {"report": "It snowed.", "was": version_hash("It rained.")}
        )
    assert "It snowed." in gm.get(fight.sheet_url).text
    assert "It snowed." not in Visitor(club.owner).get(fight.url).text

    if applied:
        assert "its report rewritten" in fight.settle().text
    else:
        corrections.discard(club.seat(), fight.number)
    assert fight.battle.report == ("It snowed." if applied else "It rained.")


def test_a_report_still_on_its_way_when_the_correction_is_discarded_is_refused(club, reds, blues):
    fight, gm = club.fight(reds, blues).correct(), Visitor(club.gm)
    page = gm.get(fight.sheet_url)
    corrections.discard(club.seat(), fight.number)
    values = {"report": "It snowed.", "was": version_hash(""), "corrects": page.value("corrects")}
    assert "discarded" in gm.post(f"{fight.sheet_url}report/", values).complaint
    assert fight.battle.report == ""


def test_gear_that_was_bought_late_is_corrected_into_the_battle(club, reds, blues):
    fight, gm = club.fight(reds, blues), Visitor(club.gm)
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks", "range", "damage")
    page = gm.get(f"{fight.correct().url}edit/")
    assert f'<option value="{gun}:{club.number("Bo")}">Bo' in page.html
    values = {"posses-0": reds.number, "posses-1": blues.number, "date": "2285-04-01"}
    values |= {"time": "day", "was": page.value("was"), "carrier": f"{gun}:{club.number('Bo')}"}

    gm.post(f"{fight.url}edit/", values | {f"upgrades-{gun}": ["attacks", "damage"]})
    assert carried(fight) == {"Ada": [], "Bo": []}
    told = str(fight.settle().data["changes"])

    assert "Bo carried Laser Revolver +1A +1D, where the record had nothing." in told
    # $10, $6 and $8 more make one underdog step, which pays $3.
    assert ([each.rating for each in fight.lineup.sides], blues.cash) == ([64, 40], 100 + 5 + 3)
    unfielded = [
        each for each in reds.card.purchases[gun] if each.number not in reds.card.battle_tested
    ]
    assert ([each.upgrade for each in unfielded], club.audit()) == (["range"], [])
    assert [item.number for item in club.card("Ada").items] == [gun]


def test_gear_corrected_out_of_its_only_battle_can_be_refunded(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    fight = club.fight(reds, blues).correct()
    fight.edit(reds, blues, fielding=Fielding(gear={gun: Carried(0)}))
    fight.settle()
    reds.sell(gun)
    assert (reds.cash, fight.lineup.sides[0].rating, club.audit()) == (100 + 15, 40, [])


def test_corrected_gear_keeps_to_the_limits_and_to_what_the_posse_had(club, reds, blues):
    katana, club_of_cy = reds.give(None, "katana"), blues.buy("Cy", "club")
    gun = reds.buy("Ada", "laser-revolver")
    fight, ada = club.set_up(reds, blues), club.number("Ada")
    with refused("Ada cannot have carried Katana"):
        fight.edit(reds, blues, fielding=Fielding(gear={katana: Carried(ada)}))

    forged = {club_of_cy: Carried(ada), gun: Carried(ada, ("damage",))}
    fight.edit(reds, blues, fielding=Fielding(gear=forged))
    assert carried(fight) == {"Ada": ["Laser Revolver"], "Bo": []}


@pytest.fixture
def backdated(club, reds, blues):
    """Bo's Limp of 1 April meets a Crushed Foot on the 2nd, entered after a battle of the 3rd."""
    edit_campaign(club.seat(), "Tar Pits", players_settle=True)
    club.fight(reds, blues, falls={"Bo": LIMP})
    club.fight(reds, blues, on=april(3))
    fight = club.set_up(reds, blues, on=april(2))
    fight.result("win")
    fight.fall("Bo", CRUSHED_FOOT)
    for player in (club.owner, club.other):
        settling.confirm(club.seat(player), fight.number)
    return fight


def test_a_player_who_settles_a_backdated_battle_is_asked_for_their_choice(club, backdated):
    owner, url = Visitor(club.owner), f"{backdated.sheet_url}settle/"
    assert "before this is settled" in owner.get(backdated.sheet_url).text
    assert "Choose above first" in owner.confirm(url).text

    owner.confirm(url, {"answer": f"{backdated.number}:{club.number('Bo')}=existing"})

    assert (backdated.battle.status, club.hurts("Bo")) == ("settled", ["Injury: Limp"])


def test_their_opponent_can_neither_skip_it_nor_make_it(club, backdated):
    rival = club.seat(club.other)
    for answers in (None, {f"{backdated.number}:{club.number('Bo')}": "new"}):
        with refused("Its owner must choose on the sheet first"):
            settling.settle(rival, backdated.number, answers)

    backdated.choose("Bo", "existing", by=club.owner)
    settling.settle(rival, backdated.number)
    assert club.hurts("Bo") == ["Injury: Limp"]


def test_a_players_answer_cannot_change_a_choice_that_has_closed(club, reds, blues):
    club.fight(reds, blues, falls={"Bo": LIMP})
    closed = club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
    fight = club.set_up(reds, {"dire-wolf": 1})
    fight.result("win")
    settling.confirm(reds.seat, fight.number)
    with refused("no longer open"):
        settling.settle(
            reds.seat, fight.number, {f"{closed.number}:{club.number('Bo')}": "existing"}
        )


def test_an_archive_carries_a_played_battle_with_its_drafted_gear_and_report(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    club.wait(2)
    fight = club.fight(reds, blues, on=april(1), already_played=True).correct()
    moved = Fielding(gear={gun: Carried(club.number("Bo"))})
    fight.edit(reds, blues, on=april(1), fielding=moved, report="It snowed.")

    club.world_id = import_archive(as_file(archive_of(club.world_id)), club.gm).pk
    copy = Fight(club, fight.number)
    copy.settle()

    assert (carried(copy), club.audit()) == ({"Ada": [], "Bo": ["Laser Revolver"]}, [])
    page = Visitor(club.gm).get(copy.url).text
    assert ("It snowed." in page, "Entered as already played" in page) == (True, True)
