from posses.adjustments.services import adjust_stat
from rules.engine.rulebook import preset
from tests.club import Club, refused


def test_a_new_character_picks_one_trait(club, reds):
    reds.pick("Bo", "tough-as-boots")
    assert club.card("Bo").hp.value == 9
    with refused("no trait pick waiting"):
        reds.pick("Bo", "handy")
    with refused("no stat pick waiting"):
        reds.pick("Bo", "courage")


def test_one_battle_can_give_several_levels_whose_picks_block_nothing(club, reds, blues):
    club.fight(reds, blues, kills={"Bo": 30})
    club.fight(reds, blues)
    bo = club.card("Bo")
    assert (bo.level, bo.hp.value, bo.skill.value) == (4, 11, 6)
    assert (bo.trait_picks_waiting, bo.stat_picks_waiting) == (3, 1)


def test_a_short_season_gives_a_level_for_five_kills(db):
    club = Club(preset(short_season=True))
    club.found("Reds", club.owner, "Ada").award("Ada", 5)
    assert club.card("Ada").level == 2


def test_level_3_brings_courage_or_movement(club, reds):
    reds.award("Bo", 20)
    reds.pick("Bo", "movement")
    assert club.card("Bo").movement.value == 5
    with refused("no stat pick waiting"):
        reds.pick("Bo", "courage")


def test_movement_is_not_offered_at_an_own_movement_of_8(club, reds):
    reds.award("Bo", 20)
    adjust_stat(club.seat(), reds.posse, club.number("Bo"), "movement", 4, "long legs")
    reds.wound("Bo", "limp")
    with refused("already 8"):
        reds.pick("Bo", "movement")


def test_a_trait_needs_its_level_and_its_root_and_is_picked_once(club, reds):
    with refused("Needs level 2.*Needs Quick Draw first"):
        reds.pick("Bo", "double-shot")
    reds.award("Bo", 10)
    reds.pick("Bo", "quick-draw")
    with refused("already picked"):
        reds.pick("Bo", "quick-draw")
    reds.pick("Bo", "double-shot")
    with refused("Double Shot needs it"):
        reds.take_back("Bo", "quick-draw")


def test_a_pick_can_be_changed_until_the_characters_next_battle(club, reds, blues):
    reds.pick("Bo", "handy")
    club.fight(reds, blues, bench=["Bo"])
    reds.take_back("Bo", "handy")
    reds.pick("Bo", "fast-move")
    fight = club.set_up(reds, blues)
    with refused("been in a battle since"):
        reds.take_back("Bo", "fast-move")
    fight.cancel()
    reds.take_back("Bo", "fast-move")
    assert club.card("Bo").trait_picks_waiting == 1


def test_a_pick_sleeps_while_its_level_is_lost(club, reds):
    reds.award("Bo", 20)
    reds.pick("Bo", "courage")
    reds.award("Bo", -1)
    assert club.card("Bo").courage.value == 0
    reds.award("Bo", 1)
    assert (club.card("Bo").courage.value, club.card("Bo").stat_picks_waiting) == (1, 0)
