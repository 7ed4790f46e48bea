"""The limits of a battle's size hold in its services, and spare what is already stored."""

import pytest

from campaigns.battles.core.setup import SideSetup
from campaigns.battles.table import services
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.frontier.travel import services as trail
from campaigns.models import Side
from tests.campaigns.map.lands import lay_land
from tests.club import refused
from tests.visitor import Visitor


def wolves(count):
    """Sides of 30, and one of the rest."""
    return [{"dire-wolf": min(30, count - done)} for done in range(0, count, 30)]


@pytest.mark.database
def test_a_battle_holds_150_models_by_every_way_in(club, reds):
    for start in (False, True):
        with refused("at most 150 models, and this would make 151"):
            club.set_up(reds, *wolves(149), start=start)
    fight = club.set_up(reds, *wolves(148), start=False)
    with refused("150 models"):
        fight.edit(reds, *wolves(149))
    reds.recruit("Eli")
    with refused("150 models"):
        fight.start()

    fight.edit(reds, *wolves(146))
    fight.start()
    services.add_creatures(club.seat(), fight.number, 1, "dire-wolf", 1)
    with refused("150 models"):
        services.add_creatures(club.seat(), fight.number, 1, "dire-wolf", 1)
    with refused("150 models"):
        fight.edit(reds, *wolves(147))
    fight.result("win")
    fight.settle()
    with refused("150 models"):
        fight.correct().edit(reds, *wolves(148))


def test_a_larger_battle_that_is_stored_opens_is_edited_settles_and_imports(club, reds):
    fight = club.set_up(reds, *wolves(120))
    crowd = {"dire-wolf": 30, "giant-lizard": 30}
    Side.objects.filter(position__gt=0).update(creatures=crowd)

    assert Visitor(club.gm).get(fight.url).status == 200
    fight.edit(reds, *[crowd] * 4, name="The Stampede")
    with refused("150 models"):
        fight.edit(reds, *[crowd] * 4, {"dire-wolf": 1})
    fight.result("win")
    fight.settle()
    assert (fight.battle.title, fight.lineup.models, club.audit()) == ("The Stampede", 242, [])
    assert import_archive(as_file(archive_of(club.world_id)), club.gm).pk != club.world_id


@pytest.mark.parametrize(
    ("side", "reason"),
    [
        ({"dire-wolf": 31}, "1 to 30"),
        ({"dire-wolf": -1}, "1 to 30"),
        (SideSetup(outsider="The Daltons", outsider_rating=100_001), "rating runs"),
        (SideSetup((), {"dire-wolf": 1}, steps_override=6, override_reason="Fog"), "0 to 5"),
    ],
)
def test_a_sides_figures_are_held_to_the_forms_limits(club, reds, side, reason):
    with refused(reason):
        club.set_up(reds, side)


def test_so_are_late_creatures_rewards_and_marches(club, reds, blues):
    lay_land(club)
    with refused("1 to 100 days"):
        trail.set_out(reds.seat, reds.posse, ["Brook"], 1, -3)
    fight = club.set_up(reds, blues)
    with refused("1 to 30"):
        services.add_creatures(club.seat(), fight.number, 1, "dire-wolf", 31)
    with refused("1 to 100,000"):
        fight.reward(reds, amount=-5)
    with refused("1 to 99"):
        fight.reward("Ada", amount=100)
