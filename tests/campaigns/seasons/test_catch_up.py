import pytest

from campaigns.seasons.catching_up import catch_up, set_away
from posses.models import Posse
from rules.engine.catch_up import median
from tests.club import refused
from tests.visitor import Visitor, stored


@pytest.mark.parametrize(
    ("values", "middle"), [([7], 7), ([9, 1, 2], 2), ([1, 4], 2), ([0, 10, 20, 90], 15)]
)
def test_the_median_of_an_even_count_lies_halfway_and_rounds_down(values, middle):
    assert median(values) == middle


def test_the_levels_that_granted_kills_bring_count_against_the_money(club, reds, blues):
    reds.award("Ada", 30)
    reds.award("Bo", 10)
    reds.grant(50)
    blues.award("Di", 25)
    entry = catch_up(club.seat(), blues.posse)
    assert [club.card(name).facts.kills for name in ("Cy", "Di")] == [20, 25]
    # The Reds have $40 + 4 levels at $5 + $150. The Blues now have four levels too.
    assert (blues.rating, blues.cash) == (60, 150)
    assert (entry.kind, entry.text) == ("adjustment", "Blues caught up, with 20 kills and $50.")
    assert [row["model"] for row in entry.data["rows"]] == ["posses.adjustment"] * 2
    assert club.audit() == []
    with refused("not behind"):
        catch_up(club.seat(), blues.posse)


def test_away_and_archived_posses_are_left_out_of_the_median(club, reds, blues):
    gone, shelved = club.found("Gone", None, "Eli"), club.found("Shelved", None, "Fay")
    for band, amount in ((reds, 10), (gone, 500), (shelved, 500)):
        band.grant(amount)
    set_away(club.seat(), gone.posse, away=True)
    Posse.objects.filter(pk=shelved.posse.pk).update(archived=True)
    catch_up(club.seat(), blues.posse)
    assert blues.cash == 110
    set_away(club.seat(), reds.posse, away=True)
    with refused("no other posse"):
        catch_up(club.seat(), blues.posse)


def test_the_preview_changes_nothing_and_money_can_be_granted_alone(club, reds, blues):
    reds.award("Ada", 20)
    blues.give(None, "laser-revolver")
    gm, url = Visitor(club.gm), f"{blues.url}catch-up/"
    before = stored()
    preview = gm.post(url, {"grant": "money"}).text
    assert "Cash goes from $100 to $110" in preview
    assert "has $10 of those" in preview
    assert stored() == before
    gm.confirm(url, {"grant": "money"})
    assert (blues.cash, club.card("Cy").facts.kills) == (110, 0)
