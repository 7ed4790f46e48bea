"""Attacks whose hits the player counts. Ada's Laser Revolver has 3 Attacks and 2 Damage."""

from itertools import combinations_with_replacement, product

import pytest

from rules.engine.attacks import Attack, plan_attack, strike
from rules.engine.refusal import Refusal
from rules.engine.table import counting
from tests.campaigns.battles.tables import face_off
from tests.club import refused
from tests.rules.making import RULES, edited
from tests.visitor import Visitor, stored


def attack_url(table, target, **choices):
    query = "".join(f"&{name}={value}" for name, value in choices.items())
    return f"{table.url}attack/{table['Ada'].key}/?weapon=0&target={table[target].key}{query}"


def test_the_posts_example_does_the_same_counted_as_rolled(club, armed):
    table = face_off(club, *armed)
    rolled = table.attack("Ada", "Cy", band="short", cover=True, faces=(8, 6, 12, 3))
    after_rolling = table.state
    table.undo(rolled)

    row = table.count("Ada", "Cy", band="short", cover=True, hits={7: 3})

    assert "Needing 7: 3 hits, 5 damage" in row.text
    assert (table.state, row.faces, row.by_server) == (after_rolling, [], False)


def test_no_hits_do_no_damage_and_end_the_turn(club, armed):
    table = face_off(club, *armed)

    table.count("Ada", "Di", band="medium", hits={3: 0})

    assert (table["Di"].left, table["Ada"].acted) == (8, True)


def test_a_count_marks_the_track_and_leaves_its_break_test_to_the_player(ducky):
    ducky.count("Ada", "Di", band="medium", hits={4: 2})

    assert (ducky["Quack"].lost, ducky["Quack"].tests_due, ducky["Di"].left) == (4, 1, 8)


def test_running_empty_takes_a_die_that_missed(club, armed):
    table = face_off(club, *armed)
    with refused("with 1 showing a 1, cannot score 5 hits.*the most is 4"):
        table.count("Ada", "Di", band="medium", hits={3: 5}, empty=True)
    with refused("cannot leave the weapon empty"):
        table.count("Bo", "Di", hits={3: 1}, empty=True)

    table.count("Ada", "Di", band="medium", hits={3: 1}, empty=True)

    assert table["Di"].left == 5
    with refused("must reload"):
        table.count("Ada", "Di", band="medium", hits={3: 1})


def test_a_count_spends_the_rerolls_that_it_names_and_waits_for_none(club, armed):
    table, reds = face_off(club, *armed, steps=2), armed[0].number
    had = table.state.rerolls[reds]
    with refused(f"Reds has only {had} re-roll"):
        table.count("Ada", "Di", band="medium", hits={3: 1}, rerolls=had + 1)

    table.count("Ada", "Di", band="medium", hits={3: 1}, rerolls=1)

    assert (table.state.rerolls[reds], table.state.held, table["Di"].left) == (had - 1, {}, 5)


@pytest.mark.parametrize("critical", [1, 2, 3])
@pytest.mark.parametrize("armors", [(1, 6), (5, 9), (7, 12), (4, 4), (3, 8, 11)])
def test_counts_are_taken_exactly_when_some_throw_gives_them(critical, armors):
    rules = edited(combat={"critical_hits": critical})
    attack = Attack(RULES.weapons["laser-revolver"], "medium")
    plans = [plan_attack(rules, attack, armor) for armor in armors]
    throws = list(combinations_with_replacement(range(1, 13), 3))

    def taken(hits, empty):
        try:
            return bool(counting.strikes(rules, plans, hits, empty=empty))
        except Refusal:
            return False

    for empty in (False, True):
        given = {
            tuple(strike(rules, plan, faces).hits for plan in plans)
            for faces in throws
            if 1 in faces or not empty
        }
        counts = product(range(-1, 3 * critical + 2), repeat=len(plans))
        assert {hits for hits in counts if taken(hits, empty)} == given


def test_the_log_tells_a_counted_attack_from_a_rolled_one(club, armed):
    table, owner = face_off(club, *armed), Visitor(club.owner)
    owner.post(attack_url(table, "Cy", band="medium"), {"hits": 1})
    table.attack("Ada", "Di", band="medium", faces=(2, 2, 2))

    log = owner.get(table.url).text

    assert "Cy has 7 HP left. Olive counted the hits." in log
    assert "0 damage. Marshal typed the dice." in log


def test_a_blast_takes_the_hits_at_each_ar(club, reds, blues):
    """The Blunderbuss has 2 Attacks and 3 Damage. Cy has AR 6, and Di and Bo AR 3."""
    reds.buy("Ada", "blunderbuss")
    blues.buy("Cy", "flak-armor")
    table, owner = face_off(club, reds, blues), Visitor(club.owner)
    url = attack_url(table, "Cy", band="medium", blast=table["Di"].key)
    url += f"&blast={table['Bo'].key}"
    before = stored()

    assert "Count the hits needing 3" in owner.post(url, {"hits": 1}).complaint
    backwards = owner.post(url, {"hits": 2, "hits_3": 1})
    assert "cannot score 1 hit needing 3 and 2 hits needing 6" in backwards.complaint
    assert 'id="id_hits_3_1" checked' in backwards.html
    assert stored() == before
    owner.post(url, {"hits": 1, "hits_3": 2})

    assert [table[name].lost for name in ("Cy", "Di", "Bo")] == [4, 5, 5]


@pytest.mark.parametrize(
    ("choices", "hits", "told"),
    [
        ({"band": "medium"}, "7", "3 D12 needing 3 cannot score 7 hits"),
        ({"band": "medium"}, "", "Count the hits needing 3"),
        ({"band": "medium"}, "-1", "0"),
        ({"band": "medium"}, "two", "number"),
        ({"distance": 13}, "1", "Out of range"),
        ({}, "1", "Choose the range"),
    ],
)
def test_a_bad_count_gets_its_reason_and_changes_nothing(club, armed, choices, hits, told):
    table, owner = face_off(club, *armed), Visitor(club.owner, htmx=True)
    url, before = attack_url(table, "Di", **choices), stored()

    page = owner.post(url, {"hits": hits})

    assert told in page.complaint
    assert stored() == before


def test_two_phones_that_count_one_attack_count_it_once(club, armed):
    table, owner, other = face_off(club, *armed), Visitor(club.owner), Visitor(club.other)
    url = attack_url(table, "Di", band="medium")
    sent = {"hits": 1, "was": table.state.turn_of(table["Ada"])}

    owner.post(url, sent)

    assert "Ada has already acted in round 1" in other.post(url, sent).complaint
    assert table["Di"].left == 5


@pytest.mark.parametrize(
    ("sent", "way"),
    [({"hits": 0}, "count"), ({"faces": "2 2 2"}, "type"), ({"by_server": 1}, "server")],
)
def test_a_phone_remembers_the_way_that_it_last_attacked(club, armed, sent, way):
    table, owner = face_off(club, *armed), Visitor(club.owner)
    url = attack_url(table, "Cy", band="medium")
    owner.client.cookies["dice"] = "type" if way == "count" else "count"

    owner.post(url, sent)

    assert owner.client.get(url).context["way"] == way
    assert Visitor(club.owner).client.get(url).context["way"] == "count"
