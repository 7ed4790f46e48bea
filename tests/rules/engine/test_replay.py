from rules.engine.replay import Cure, Fall, Fight, Infliction, replay
from tests.rules.making import RULES, dice_making, edited, hurt

ADA = 1
CASUALTIES_ONLY = edited(injury={"healing": "taken_out_only"})


def falls(slug, choice="", rules=RULES, source=1):
    """A battle in which Ada is Taken Out of Action and rolls this row."""
    dice = dice_making(RULES.character_injuries[slug].roll.low)
    return Fight(source, rules, {ADA: Fall(source, "member", 1, dice, choice)})


def falls_unharmed(rules=RULES):
    return Fight(8, rules, {ADA: Fall(8, "member", 12, ())})


def stays_up(rules=RULES):
    return Fight(9, rules, {})


def after(*events):
    """Ada's Wounds, and her Injuries."""
    held = replay(events).hurts.get(ADA, [])
    return tuple([each.slug for each in held if each.permanent == kind] for kind in (False, True))


def test_a_new_wound_does_not_heal_in_the_battle_that_gave_it():
    assert after(falls("limp")) == (["limp"], [])


def test_a_wound_heals_after_the_posses_next_battle():
    assert after(falls("limp"), stays_up()) == ([], [])
    assert replay([falls("limp"), stays_up()]).healed[9] == [(ADA, "limp")]


def test_old_wounds_heal_as_a_new_one_is_taken():
    assert after(falls("limp"), falls("queasy")) == (["queasy"], [])


def test_a_battle_that_is_only_started_heals_nothing():
    assert after(falls("limp"), Fight(2, RULES, {}, settled=False)) == (["limp"], [])


def test_taken_out_only_heals_casualties_hurt_or_not_and_nobody_else():
    assert after(falls("limp"), stays_up(CASUALTIES_ONLY)) == (["limp"], [])
    assert after(falls("limp"), falls_unharmed(CASUALTIES_ONLY)) == ([], [])
    assert after(falls("limp"), falls("queasy", rules=CASUALTIES_ONLY)) == (["queasy"], [])


def test_a_lingering_wound_survives_one_healing_and_heals_at_the_second():
    assert after(falls("punctured-lung"), stays_up()) == (["punctured-lung"], [])
    assert after(falls("punctured-lung"), stays_up(), stays_up()) == ([], [])


def test_choosing_the_new_row_makes_it_an_injury_and_not_also_a_wound():
    assert after(falls("limp"), falls("crushed-foot", "new")) == ([], ["crushed-foot"])


def test_choosing_the_existing_wound_makes_it_an_injury_and_drops_the_new_row():
    assert after(falls("punctured-lung"), falls("cracked-ribs", "existing")) == (
        [],
        ["punctured-lung"],
    )


def test_a_wound_that_is_not_chosen_heals_as_it_would_have():
    battles = falls("punctured-lung"), falls("cracked-ribs", "new")
    assert after(*battles) == (["punctured-lung"], ["cracked-ribs"])
    assert after(*battles, stays_up()) == ([], ["cracked-ribs"])


def test_the_same_row_twice_counts_as_choosing_the_existing_wound():
    assert after(falls("punctured-lung"), falls("punctured-lung", "new")) == (
        [],
        ["punctured-lung"],
    )


def test_an_open_choice_stands_as_the_new_row_until_the_next_battle_starts():
    battles = [falls("limp"), falls("crushed-foot")]
    (provisional,) = replay(battles).hurts[ADA]
    (final,) = replay([*battles, Fight(3, RULES, {}, settled=False)]).hurts[ADA]
    assert (provisional.slug, provisional.alternative) == ("crushed-foot", "limp")
    assert (final.slug, final.alternative, final.permanent) == ("crushed-foot", "", True)


def test_a_choice_means_nothing_once_the_first_wound_is_gone():
    assert after(falls("crushed-foot", "existing")) == (["crushed-foot"], [])


def test_injuries_never_heal_and_the_same_one_stacks():
    assert after(*[falls("limp")] * 4, stays_up(), stays_up()) == ([], ["limp", "limp"])


def test_a_game_masters_wound_counts_like_a_rolled_one():
    given = Infliction(ADA, hurt("limp", source=5))
    assert after(given, stays_up()) == ([], [])
    assert after(given, falls("crushed-foot", "existing")) == ([], ["limp"])


def test_nobody_holds_two_wounds_in_one_location():
    assert after(falls("limp"), Infliction(ADA, hurt("crushed-foot", source=5))) == (["limp"], [])


def test_a_game_master_may_remove_a_wound_or_an_injury():
    assert after(falls("limp", source=1), Cure(ADA, 1)) == ([], [])
    assert after(falls("limp", source=1), falls("limp", source=2), Cure(ADA, 2)) == ([], [])
