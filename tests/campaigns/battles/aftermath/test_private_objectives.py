"""Meeting a private objective pays $5 and one awarded kill, and scores no points."""

import pytest

from campaigns.battles.aftermath import tallying
from campaigns.battles.core.private_objectives import dealt_in
from rules.engine.scenarios import Scenario
from tests.campaigns.battles.tables import Tabletop
from tests.club import refused
from tests.visitor import Visitor


@pytest.fixture
def fight(club, reds, blues):
    return club.set_up(reds, blues, scenario=Scenario(private=True))


def card_of(fight, band):
    return fight.club.world.rules.private_objectives[dealt_in(fight.lineup)[band.number]]


def answer(fight, band, name, **how):
    member = fight.club.number(name) if name else 0
    tallying.record_private(fight.club.seat(), fight.number, band.number, member, **how)


def kills(club):
    return [club.card(name).facts.kills for name in ("Ada", "Bo")]


def test_they_stay_face_down_until_someone_reveals_them_all(club, reds, blues, fight):
    rival, secret = Visitor(club.other), card_of(fight, reds).name
    fight.result("win")
    assert secret not in rival.get(fight.sheet_url).text
    with refused("Reveal the private objectives first"):
        answer(fight, reds, "Ada")

    assert secret in rival.post(f"{fight.sheet_url}reveal/", back=fight.sheet_url).text
    assert "revealed to all" in club.journal[-1].text


def test_a_preview_warns_of_them_and_reveals_nothing(club, reds, fight):
    fight.result("win")
    preview = Visitor(club.gm).post(f"{fight.sheet_url}settle/")
    assert "Yet to mark: Reds and Blues" in preview.text
    assert card_of(fight, reds).name not in preview.text
    assert not fight.battle.revealed


def test_ending_the_table_reveals_them(club, reds, fight):
    Tabletop(fight).end()
    assert card_of(fight, reds).name in Visitor(club.other).get(fight.sheet_url).text


def test_one_that_is_met_pays_and_a_correction_moves_or_takes_it(club, reds, blues, fight):
    tallying.reveal(club.seat(), fight.number)
    fight.result("loss")
    answer(fight, reds, "Bo")
    answer(fight, blues, None)
    fight.settle()
    assert (reds.cash, blues.cash, kills(club)) == (100 + 5 + 5, 115, [0, 1])
    story = Visitor(club.other).get(fight.url).text
    assert f"{card_of(fight, reds).name} Met" in story
    assert "underdog" not in story

    answer(fight.correct(), reds, "Ada")
    fight.settle()
    assert (reds.cash, kills(club)) == (110, [1, 0])

    fight.void()
    assert (reds.cash, kills(club)) == (100, [0, 0])
    fight.void(False)

    answer(fight.correct(), reds, None)
    fight.settle()
    assert (reds.cash, kills(club), club.audit()) == (105, [0, 0], [])


def test_a_rival_cannot_earn_it_and_a_stale_answer_is_refused(club, reds, fight):
    tallying.reveal(club.seat(), fight.number)
    with refused("Cy does not ride with Reds"):
        answer(fight, reds, "Cy")
    answer(fight, reds, "Ada", was="none")
    with refused("Someone has answered for Reds"):
        answer(fight, reds, None, was="none")


def test_the_leader_has_the_kill_if_its_earner_sat_out(club, reds, blues, fight):
    tallying.reveal(club.seat(), fight.number)
    answer(fight, reds, "Bo")
    fight.result("win")
    fight.settle()
    fight.correct().edit(reds, blues, bench=["Bo"], scenario=Scenario(private=True))
    fight.settle()
    assert club.card("Bo").facts.kills == 0
    assert (reds.posse.outings.get().private_met_by, club.audit()) == (club.number("Ada"), [])


def test_nobody_reveals_them_while_the_table_is_open(club, fight):
    Tabletop(fight).do("Ada", "done")
    with refused("The live table is still open"):
        tallying.reveal(club.seat(club.other), fight.number)
    assert not fight.battle.revealed


def test_the_journal_tells_of_a_game_master_who_steps_out_and_sees_them(club, reds, blues):
    own, private = club.found("Greys", club.gm, "Eli"), Scenario(private=True)
    fight = club.set_up(own, blues, scenario=private)
    fight.edit(reds, blues, scenario=private)
    assert "shows its private objectives to the game master" in club.journal[-1].text
