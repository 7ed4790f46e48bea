from collections import Counter

import pytest

from campaigns.models import Battle
from campaigns.seasons import ending, timeline
from campaigns.seasons.catching_up import set_away
from campaigns.seasons.charts import scale
from campaigns.seasons.legends import deadliest, most_scarred
from campaigns.seasons.pairings import pair_off, pairings_of
from posses.core.acts import service
from posses.core.recalculate import recalculate
from posses.models import Kill, Outing, Posse, Status
from tests.club import CRUSHED_FOOT, GUTSHOT, LIMP, UNHARMED, LoneClub, refused
from tests.visitor import Visitor

pytestmark = pytest.mark.database


@service
def strike(act, fight):
    Battle.objects.filter(world=act.world, number=fight.number).update(status=Status.VOID)
    Outing.objects.filter(world=act.world, battle=fight.number).update(status=Status.VOID)
    recalculate(act, list(Posse.objects.filter(world=act.world)))


def ranks(legends):
    return [(place, member.name, *figures) for place, member, figures in legends]


def test_pairs_go_by_meetings_and_then_by_ratings():
    ratings = {1: 100, 2: 105, 3: 200, 4: 220}
    assert pair_off(ratings, Counter()) == [(1, 2), (3, 4)]
    assert pair_off(ratings, Counter({(1, 2): 1})) == [(2, 3), (1, 4)]


def test_the_last_two_are_spared_a_rematch():
    assert (3, 4) not in pair_off({1: 100, 2: 105, 3: 200, 4: 220}, Counter({(3, 4): 1}))


def test_allies_and_void_battles_are_no_meetings_and_the_away_sit_out(club, reds, blues):
    golds = club.found("Golds", None, "Eli")
    club.fight([reds, blues], golds)
    strike(club.seat(), club.fight(reds, blues))
    [pairing], [spare] = pairings_of(club.world)
    assert (pairing.met, spare.name) == (0, "Golds")
    set_away(club.seat(), blues.posse, away=True)
    link = f"battles/new/?posses-0={reds.number}&amp;posses-1={golds.number}"
    assert link in Visitor(club.gm).get(f"{club.url}pairings/").html


def test_legends_count_only_what_stands(club, reds, blues):
    club.fight(reds, blues, kills={"Ada": 2, "Bo": 2, "Cy": 1}, falls={"Di": LIMP, "Cy": UNHARMED})
    club.fight(reds, blues, falls={"Di": CRUSHED_FOOT, "Bo": GUTSHOT})
    strike(club.seat(), club.fight(reds, blues, kills={"Di": 9}, falls={"Ada": LIMP}))
    Kill.objects.filter(appearance__member__name="Cy").update(void=True)
    reds.award("Bo", 5)
    assert ranks(deadliest(club.world, 9)) == [(1, "Ada", 2), (1, "Bo", 2)]
    assert ranks(most_scarred(club.world, 9)) == [(1, "Di", 1, 2, 2), (2, "Bo", 0, 1, 1)]


def test_a_season_ends_with_honors_that_stay_until_it_is_reopened(club, reds, blues):
    with refused("No battle has been settled"):
        ending.end_season(club.seat())
    blues.buy_mount("Cy", "raptor", "Rex")
    club.fight(reds, blues, kills={"Ada": 2}, falls={"Di": LIMP})
    club.found("Golds", None, "Eli")
    club.set_up(reds, blues, start=False, name="High Noon")
    gm, url = Visitor(club.gm), f"{club.url}season/"
    assert "not counted: High Noon" in gm.post(f"{url}end/").text
    assert "has changed since" not in gm.confirm(f"{url}end/").text
    assert {each["title"]: each["holders"] for each in ending.end_of(club.world).honors} == {
        "Champion": ["Reds"],
        "Deadliest": ["Ada of Reds"],
        "Most scarred": ["Di of Blues"],
        "Giant killer": ["Reds"],
        "Hardest riding": ["Blues", "Reds"],
    }
    club.fight(blues, reds, kills={"Cy": 5})
    page = gm.get(url).text
    assert "Champion: Reds" in page and "has changed since" in page
    assert "Champion: Blues" in gm.post(f"{url}reopen/", back=url).text


def test_a_timeline_follows_the_settled_battles(club, reds, blues):
    club.fight(reds, blues, kills={"Ada": 2})
    struck = club.fight(reds, blues, kills={"Ada": 1})
    reds.buy("Ada", "laser-revolver")
    club.fight(reds, blues, result="loss")
    club.wait(1)
    strike(club.seat(), struck)
    reds.grant(4)
    # A win pays $15 and a kill $3; a loss pays $5.
    assert [stop.readings for stop in timeline.timeline(club.world, [reds.card])] == [
        [(40, 121, 2)],
        [(50, 116, 2)],
        [(50, 120, 2)],
    ]


def test_a_long_timeline_keeps_its_ends(club, reds, blues, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_POINTS", 3)
    for _ in range(4):
        club.fight(reds, blues)
    assert [stop.place for stop in timeline.timeline(club.world, [reds.card])] == [1, 3, 5]


def test_a_scale_spans_debt_and_nothing_at_all():
    assert list(scale([-30, 120])) == [-50, 0, 50, 100, 150]
    assert list(scale([0])) == [0, 1]


def test_pages_show_before_any_battle_and_whatever_is_asked_for(club):
    for page in ("charts/?posse=%00&posse=9", "legends/", "season/", "pairings/", "arrivals/"):
        assert Visitor(club.gm).client.get(club.url + page).status_code == 200


def test_a_lone_posse_has_charts_and_no_season(db):
    lone = LoneClub()
    lone.fight(lone.band, {"dire-wolf": 1})
    hermit = Visitor(lone.owner)
    assert "Cash as a table" in hermit.get(f"{lone.band.url}charts/").text
    assert hermit.get(f"{lone.url}season/").status == 404
