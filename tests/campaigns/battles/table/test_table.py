import json
import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.table import services
from campaigns.models import BattleEvent
from rules.engine.table.state import WILD
from tests.campaigns.battles.tables import face_off
from tests.club import UNHARMED, Club, Fight, house_rules, refused
from tests.visitor import Visitor, stored
from trailboss.models import User


def test_the_posts_example_does_5_damage(club, armed):
    table = face_off(club, *armed)

    row = table.attack("Ada", "Cy", band="short", cover=True, faces=(8, 6, 12, 3))

    assert "Needing 7: 3 hits, 5 damage" in row.text
    assert table["Cy"].left == 10 - 5


def test_enough_ones_cost_the_next_shot_and_the_attack_still_counts(club, armed):
    table = face_off(club, *armed)
    table.attack("Ada", "Di", band="medium", faces=(1, 2, 9))
    assert table["Di"].left == 8 - 3

    with refused("must reload"):
        table.attack("Ada", "Di", band="medium", faces=(2, 2, 2))
    table.do("Ada", "reload", "0")
    table.attack("Ada", "Di", band="medium", faces=(2, 2, 2))
    assert table["Di"].left == 5


def test_wounds_act_from_the_first_turn(club, armed):
    reds, blues = armed
    blues.buy_mount("Di", "ducky", "Quack")
    for name, slug in [
        ("Ada", "fumbling-fingers"),
        ("Ada", "clouded-eye"),
        ("Bo", "wrenched-knee"),
        ("Bo", "ringing-ears"),
    ]:
        reds.wound(name, slug)
    blues.wound("Quack", "deep-gash")
    blues.wound("Quack", "saddle-sores")
    table = face_off(club, reds, blues)

    assert (table["Ada"].empty, table["Bo"].facing) == ({0}, 0)
    assert (table["Quack"].lost, table["Di"].partner, table["Di"].left) == (2, "", 8)
    table.roll("Bo", "facing", 7)
    assert table["Bo"].facing == 7
    with refused("No Charge, because of Wrenched Knee"):
        table.attack("Bo", "Cy", charge=True)
    table.do("Ada", "reload", "0")
    with refused("Long range, because of Clouded Eye"):
        table.attack("Ada", "Cy", band="long")


def test_damage_to_a_rider_marks_the_track_and_takes_its_effects(ducky):
    assert ducky.stats("Di")[:2] == [4 + 3, 3 + 1]

    ducky.attack("Ada", "Di", band="short", faces=(9, 9, 9, 9))

    assert (ducky["Quack"].lost, ducky["Di"].left, ducky["Quack"].tests_due) == (6, 8, 1)
    assert ducky.stats("Di")[:2] == [6, 3]
    assert ducky.stats("Quack") == [2, 0, 0, 5]


def test_a_failed_break_test_decides_the_mounts_next_turn(ducky):
    assert "it holds" in ducky.roll("Quack", "break", 5).text
    ducky.roll("Quack", "break", 4)
    assert ducky["Quack"].panic == "due"
    ducky.roll("Quack", "panic", 9)
    assert ducky["Quack"].panic == "berserk"
    ducky.do("Di", "done")
    assert ducky["Quack"].panic == ""


def test_server_dice_roll_the_break_tests_that_an_attack_calls_for(ducky):
    class Fours(random.Random):
        def randint(self, low, high):
            return 4

    row = ducky.attack("Ada", "Di", band="medium", rng=Fours())

    assert (ducky["Quack"].lost, ducky["Quack"].tests_due, ducky["Quack"].panic) == (5, 0, "flees")
    ducky.undo(row)
    assert (ducky["Quack"].lost, ducky["Quack"].panic) == (0, "")


def test_what_is_left_past_the_track_comes_off_the_rider_who_fights_on_afoot(ducky):
    ducky.attack("Ada", "Di", band="short", faces=(12, 12, 12, 12))

    assert (ducky["Quack"].out, ducky["Quack"].tests_due) == (True, 0)
    assert (ducky["Di"].left, ducky["Di"].partner) == (8 - 1 - 1, "")


def test_under_every_hit_8_damage_marks_7_boxes(db):
    club = Club(house_rules(mounts={"rider_damage": "every_hit"}))
    reds, blues = club.found("Reds", None, "Ada"), club.found("Blues", None, "Di")
    reds.buy("Ada", "laser-revolver")
    blues.buy_mount("Di", "ducky", "Quack")
    table = face_off(club, reds, blues)

    table.attack("Ada", "Di", band="medium", faces=(12, 12, 12))

    assert (table["Quack"].lost, table["Di"].left) == (7, 10 - 1)


def test_a_mount_adds_its_melee_attacks_until_its_rider_gets_down(ducky):
    ducky.attack("Di", "Bo", charge=True, faces=(2, 2, 2))
    ducky.do("Di", "dismount")
    with refused("takes 1 die"):
        ducky.attack("Di", "Bo", faces=(2, 2))
    assert ducky.state.armor(ducky["Quack"]) == 3 + 1
    ducky.do("Cy", "mount", ducky["Quack"].key)
    assert ducky.stats("Cy")[1] == 3 + 3 + 1


def test_a_blast_uses_the_same_dice_against_each_ar_and_a_friend_is_no_kill(club, reds, blues):
    reds.buy("Ada", "blunderbuss")
    blues.buy("Cy", "flak-armor")
    table = face_off(club, reds, blues)
    table.do("Bo", "hurt", times=5)

    table.attack("Ada", "Cy", "Di", "Bo", band="medium", faces=(4, 7))

    assert (table["Cy"].left, table["Di"].left) == (10 - 4, 8 - 5)
    assert (table["Bo"].out, table["Bo"].killer) == (True, "")


def test_night_forbids_long_shots_and_gives_cover_once(club, armed):
    table = face_off(club, *armed, night=True)
    with refused("at Night"):
        table.attack("Ada", "Di", band="long")
    assert "Needing 4" in table.attack("Ada", "Di", band="medium", cover=True, faces=(2, 2, 2)).text


def test_double_shot_and_fast_move(club, armed):
    reds, blues = armed
    reds.award("Ada", 10)
    for trait in ("quick-draw", "double-shot"):
        reds.pick("Ada", trait)
    reds.pick("Bo", "fast-move")
    table = face_off(club, reds, blues)

    table.attack("Ada", "Di", band="medium", double_shot=True, faces=(9, 9, 2, 2, 2))
    table.do("Bo", "use", "Fast Move")

    assert (table["Di"].left, table.stats("Bo")[0]) == (8 - 2 - 1, 8)
    table.do("Bo", "done")
    assert table.stats("Bo")[0] == 4
    with refused("has used that"):
        table.do("Bo", "use", "Fast Move")


def test_surprise_ties_roll_again_and_turns_rotate_into_the_next_round(club, reds, blues):
    table = face_off(club, reds, blues, steps=2)
    services.surprise(table.seat, table.number, (6, 7))
    assert table.state.to_roll == [0, 1]
    services.surprise(table.seat, table.number, (1, 3))
    assert (table.state.order, table.state.turn) == ([1, 0], 1)

    table.attack("Cy", "Ada", free=True, faces=(2,))
    assert table.state.turn == 1
    table.do("Cy", "done")
    assert table.state.turn == 0
    for name in ("Di", "Ada", "Bo"):
        assert table.state.round == 1
        table.do(name, "done")
    assert (table.state.round, table.state.turn) == (2, 1)


def test_an_underdog_sees_the_faces_first_and_its_rerolls_count_down(club, armed):
    table = face_off(club, *armed, steps=1)
    held = table.attack("Ada", "Di", band="medium", faces=(1, 2, 2)).number
    assert table["Di"].left == 8

    with refused("waiting for re-rolls"):
        table.attack("Ada", "Di", band="medium", faces=(9, 9, 9))
    page = Visitor(club.owner).get(f"{table.url}attack/{table['Ada'].key}/")
    assert "waiting for re-rolls" in page.text
    for die in (0, 1):
        services.reroll(table.seat, table.number, held, die, (9,))
    with refused("no re-rolls left"):
        services.reroll(table.seat, table.number, held, 2, (9,))
    services.release(table.seat, table.number, held)

    assert (table["Di"].left, table["Ada"].empty) == (8 - 4, set())
    table.attack("Ada", "Di", band="medium", faces=(9, 2, 2))
    assert table["Di"].left == 1


def test_a_skill_check_needs_the_skill_as_written(club, reds, blues):
    table = face_off(club, reds, blues)
    assert "passes" in table.roll("Ada", "skill", 4).text
    assert "fails" in table.roll("Ada", "skill", 3).text


def test_ending_fills_in_the_aftermath_and_ending_again_keeps_edits(club, armed):
    reds, blues = armed
    table = face_off(club, reds, blues)
    services.add_creatures(table.seat, table.number, WILD, "dire-wolf", 2)
    for target in ("Di", "Dire Wolf 1"):
        table.attack("Ada", target, band="short", faces=(12, 12, 12, 12))
    table.end()
    table.fight.count("Bo", 1)
    assert ResultSheet.of(table.fight.battle).results == {}

    table.do("Cy", "hurt", times=10)
    table.do("Dire Wolf 2", "hurt", times=6)
    table.end()
    for name in ("Cy", "Di"):
        table.fight.roll(name, UNHARMED)
    table.fight.settle()

    assert [club.card(name).facts.kills for name in ("Ada", "Bo")] == [2, 1]
    assert (reds.cash, club.audit()) == (90 + 15 + 3 * 3, [])


def test_a_kill_undone_after_the_end_leaves_the_sheet(club, armed):
    table = face_off(club, *armed)
    row = table.attack("Ada", "Di", band="short", faces=(12, 12, 12, 12))
    table.end()
    table.undo(row)
    table.end()

    sheet = ResultSheet.of(table.fight.battle)
    assert (sheet.kills, sheet.fallen(table.fight.lineup)) == ([], [])


def test_an_undo_that_a_later_event_rests_on_is_refused(club, armed):
    table = face_off(club, *armed)
    jammed = table.attack("Ada", "Di", band="medium", faces=(1, 2, 2))
    table.do("Ada", "reload", "0")
    with refused('Undo this later event first: "Ada reloads'):
        table.undo(jammed)


def test_benching_someone_in_mid_battle_lapses_their_events_and_loses_none(club, armed):
    table = face_off(club, *armed)
    table.do("Bo", "hurt")
    table.fight.edit(*armed, bench=["Bo"])
    assert "It no longer applies" in Visitor(club.owner).get(table.url).text


@pytest.mark.parametrize(
    ("query", "faces", "told"),
    [
        ("distance=13", "8 6 12", "Out of range"),
        ("band=short", "8 6 12", "takes 4 dice, and you gave 3"),
        ("band=medium&fallen", "8 6 12", "Di has been Taken Out of Action"),
    ],
)
def test_a_refused_attack_says_why_and_keeps_the_dice(club, armed, query, faces, told):
    table, owner = face_off(club, *armed), Visitor(club.owner, htmx=True)
    if "fallen" in query:
        table.do("Di", "hurt", times=8)
    url = f"{table.url}attack/{table['Ada'].key}/?weapon=0&target={table['Di'].key}&{query}"
    before = stored()

    page = owner.post(url, {"faces": faces})

    assert told in page.complaint
    assert (page.value("faces"), stored()) == (faces, before)


def test_the_attack_page_gives_the_dice_the_target_number_and_the_odds(club, reds, blues):
    table = face_off(club, reds, blues)
    table.do("Di", "hurt", times=7)

    page = Visitor(club.owner).get(f"{table.url}attack/{table['Ada'].key}/", target=table["Di"].key)

    # One die, which hits on 10 of its 12 faces, and twice on one of those.
    assert "Roll 1 D12, needing 3. About 0.9 damage, 83.3% to take out Di" in page.text


def test_a_poll_that_finds_no_change_is_a_204_in_at_most_4_queries(club, reds, blues):
    table, client = face_off(club, reds, blues), Visitor(club.owner).client
    seen = {"X-Seen": str(club.world.sequence)}

    with CaptureQueriesContext(connection) as queries:
        assert client.get(table.url, headers=seen).status_code == 204
    assert len(queries) <= 4
    table.do("Ada", "hurt")
    assert client.get(table.url, headers=seen).status_code == 200


@pytest.mark.parametrize("page", ["", "attack/{}/"])
def test_a_poll_ignores_other_tables_and_notices_all_that_concerns_its_own(club, reds, blues, page):
    greens, golds = club.found("Greens", None, "Eve"), club.found("Golds", None, "Fay")
    table, client = face_off(club, reds, blues), Visitor(club.owner).client
    url = table.url + page.format(table["Ada"].key)

    def notices(change):
        headers = re.findall(r"""hx-headers='({"X-Seen.*?})'""", client.get(url).text)[0]
        change()
        return {200: True, 204: False}[client.get(url, headers=json.loads(headers)).status_code]

    assert not notices(lambda: greens.grant(5))
    assert not notices(lambda: face_off(club, greens, golds).do("Eve", "hurt"))
    assert notices(lambda: table.do("Cy", "hurt"))
    event = BattleEvent.objects.latest("number")
    assert notices(lambda: services.undo(club.seat(), event.battle.number, event.number))
    assert notices(lambda: reds.grant(5))
    assert notices(lambda: club.join(User.objects.create_user("Latecomer")))
    assert notices(lambda: Fight(club, event.battle.number).result("win"))


def test_the_dice_go_with_the_choices_as_they_are_sent_and_not_as_last_drawn(club, armed):
    table = face_off(club, *armed)
    url = f"{table.url}attack/{table['Ada'].key}/?target={table['Cy'].key}&band=short"
    sent = {"weapon": 0, "target": table["Di"].key, "band": "medium", "cover": "on"}
    owner = Visitor(club.owner)

    assert "Roll 3 D12, needing 4 at Medium" in owner.post(url, sent | {"weigh": 1}).text
    owner.post(url, sent | {"faces": "3 3 4"})

    assert (table["Cy"].left, table["Di"].left) == (10, 8 - 3)
