from rules.engine.dinomounts import mounted
from rules.engine.facts import Tweak
from tests.rules.making import RULES, character, edited, mount


def with_ducky(**changes):
    return edited(breeds={"ducky": changes})


def test_the_ducky_has_the_posts_own_track():
    assert " ".join(RULES.breeds["ducky"].track) == "- M - B A AR - HP -"


def test_the_last_box_counts_as_x():
    assert " ".join(mount("ducky").track) == "- M - B A AR - HP X"


def test_a_track_ends_at_its_first_x():
    assert mount(rules=with_ducky(track="- X M X")).track == ("-", "X")


def test_a_mount_adds_to_its_riders_movement_ar_and_melee_attacks():
    rules = with_ducky(movement=3, armor=2, melee_attacks=1)
    rider = mounted(rules, character(), mount(rules=rules))
    assert (rider.movement.value, rider.armor.value, rider.melee_attacks.value) == (7, 5, 1)


def test_mounted_movement_may_pass_8_and_mounted_ar_stops_at_12():
    rules = with_ducky(movement=3, armor=2)
    best = character(tweaks=(Tweak("movement", 20, "test"), Tweak("armor", 8, "test")))
    rider = mounted(rules, best, mount(rules=rules))
    assert (rider.movement.value, rider.armor.value) == (11, 12)


def test_a_mounts_bonuses_never_fall_below_0():
    rules = with_ducky(movement=1, armor=0, melee_attacks=0)
    card = mount(rules=rules, hurts="lamed torn-hide broken-tooth")
    assert (card.movement.value, card.armor.value, card.melee_attacks.value) == (0, 0, 0)


def test_fear_stays_within_1_to_12():
    assert mount(rules=with_ducky(fear=11), hurts="wild-eyed").fear.value == 12
    assert mount(tweaks=(Tweak("fear", -20, "test"),)).fear.value == 1


def test_deep_gash_marks_two_boxes_and_does_not_stack():
    assert mount(hurts="deep-gash").marked_at_start == 2
    assert mount(hurts="deep-gash deep-gash").marked_at_start == 2


def test_deep_gash_never_marks_the_last_box():
    assert mount(rules=with_ducky(track="- X"), hurts="deep-gash").marked_at_start == 1


def test_reviving_costs_5_or_takes_3_days():
    assert (RULES.mounts.revive_cost, RULES.mounts.revive_days) == (5, 3)
