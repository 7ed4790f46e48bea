from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

import pytest
from django.utils.text import slugify

from rules.editing.shape import SECTIONS
from rules.engine.attacks import Attack, band_at, plan_attack
from rules.engine.dinomounts import track_of
from rules.engine.items import carry_problems
from rules.engine.odds import odds_of
from rules.engine.posses import size_problems
from rules.engine.refusal import Refusal
from tests.rules.making import RULES, item

CORE_WEAPONS = {
    "laser-revolver": ("1-3", "4-8", "8-12", 3, 2, 1, "small", "laser", 1, 0, 10),
    "katana": (None, None, None, 2, 4, 0, "medium", "melee", 2, 0, 12),
    "bazooka": (None, "6-10", "10-14", 1, 6, 0, "large", "gunpowder", 5, 2, 30),
    "plasma-gatling": ("1-7", "8-14", "14-20", 6, 1, 3, "large", "plasma", 4, 0, 20),
}
LATER_PRICES = {"raptor": 40, "fin": 40, "thickskull": 50, "plated": 50, "armored": 50}
LATER_PRICES |= {"horned": 70, "king": 70, "titan": 100}
HOUSE_PRICES = {"runner": 35, "ducky": 45, "ripper": 55, "terror": 60}
LOADS = {"small": 1, "medium": 2, "large": 4}

# Each section's settings as the rules give them, by origin.
SETTINGS = {
    "posse": {
        "later": "max_characters=5 starting_cash=100 free_characters=2 recruit_cost=20 "
        "late_recruit_cost=25 allegiances=True",
        "house": "mounts_per_character=1",
    },
    "character": {
        "core": "min_movement=1 max_movement=8 armor=3 min_armor=0 max_armor=12 min_skill=0 "
        "max_skill=12",
        "later": "movement=4 hp=8 leader_hp=2 leader_courage=1",
        "house": "min_hp=1 courage=0 skill=4",
    },
    "levels": {
        "core": "kills_per_level=10 hp_per_level=1 skill_every=2 stat_pick_every=3",
        "later": "trait_every=2",
        "house": "max_level=None starting_traits=1",
    },
    "shop": {
        "core": "carry_limit=8 small=1 medium=2 large=4 suits=1",
        "house": "max_pluses=3 attacks_price=6 damage_price=8 range_price=2 explosive_price=10 "
        "explosive_blast=1 sale_percent=50",
    },
    "mounts": {
        "house": "rider_damage=track riderless_armor=3 min_fear=1 max_fear=12 flees_up_to=4 "
        "stunned_up_to=8 revive_cost=5 revive_days=3",
    },
    "combat": {
        "core": "skill_check=as_written short_attacks=1 long_attacks=-1 charge_attacks=1 "
        "charge_multiplier=2 cover_armor=1 critical_hits=2 rough_multiplier=2",
        "house": "damage_on_miss=False min_dice=1 turn_cost=1 bare_attacks=1 bare_damage=0 "
        "double_shot_attacks=2 double_shot_damage=-1",
    },
    "underdog": {
        "house": "per_character=20 per_level=5 per_wound=3 gap_per_step=20 max_steps=5 "
        "rerolls_per_step=2 pay_per_step=3 steps_per_surprise=2 bonus_kills_from=3 bonus_kills=1",
    },
    "pay": {
        "house": "fighting=5 win=10 draw=5 per_kill=3 win_points=3 draw_points=1 loss_points=0 "
        "most_scenario_pay=8 private_objective_pay=5 private_objective_kills=1",
    },
    "injury": {
        "core": "unharmed_on=8 dinomount_bonus=1 leader_bonus=2",
        "house": "healing=everyone lingers_for=1",
    },
    "calendar": {"later": "start_year=2285", "house": "start_month=4 start_day=1"},
    "travel": {
        "core": "miles_per_inch=1",
        "later": "slowest_multiplier=6",
        "house": "pace=total max_extra_hours=3 hours_in_a_day=6 surprise_per_hour=1 "
        "max_march_penalty=6 rest_recovery=1",
    },
    "frontier": {
        "house": "jobs=True claims=True downtime=True must_ride=True shopping=anywhere board=2 "
        "posses_per_job=2 jobs_between_battles=1 easy_percent=60 fair_percent=100 "
        "deadly_percent=140 easy_reward=5 fair_reward=10 deadly_reward=20 haul_miles=10 "
        "most_haul_pay=15 spare_claims=2 most_claims=2 claim_rating=10 declines=2 actions=1 "
        "actions_after_loss=2 most_stake=10 hire_percent=50 surgery=False solo_jobs=6 solo_goal=40",
    },
}


@pytest.mark.parametrize("name", SECTIONS)
def test_every_setting_has_the_value_and_the_origin_that_the_rules_give(name):
    section = getattr(RULES, name)
    assert {
        (field.json_schema_extra["origin"], f"{key}={getattr(section, key)}")
        for key, field in SECTIONS[name].model_fields.items()
    } == {(origin, each) for origin, text in SETTINGS[name].items() for each in text.split()}


def test_the_four_allegiances_have_their_effects():
    assert {
        each.name: (each.origin, each.effects.active) for each in RULES.allegiances.values()
    } == {
        "Bandit": ("later", {}),
        "Duster": ("later", {"hp": 2, "movement": -1}),
        "Savage": ("later", {"movement": 1, "ranged_attacks": -1}),
        "Neotechnoist": ("later", {"ranged_attacks": 1, "hp": -2}),
    }


def test_each_terrain_has_its_cost():
    costs = {"plains": 1, "road": 1, "desert": 1, "jungle": 2, "forest": 2, "swamp": 2}
    costs |= {"mountains": 3, "water": None}
    assert {slug: each.cost for slug, each in RULES.terrain.items()} == costs


@pytest.mark.parametrize("table", ["weapons", "armor", "gear", "traits", "breeds", "creatures"])
def test_every_entry_is_on_offer_under_the_name_that_its_slug_spells(table):
    for slug, entry in getattr(RULES, table).items():
        assert (slugify(entry.name), entry.retired) == (slug, False)


def price_of_a_point_of_damage(weapon):
    """Against AR 6, where a die misses on 5 faces, hits once on 6 and twice on the 12."""
    hits, any_hit = weapon.attacks * 8 / 12, 1 - (5 / 12) ** weapon.attacks
    return weapon.price / (hits + any_hit * weapon.damage)


def test_weapons_are_priced_by_expected_damage_in_line_with_the_core_four():
    rates = {slug: price_of_a_point_of_damage(each) for slug, each in RULES.weapons.items()}
    for slug, weapon in RULES.weapons.items():
        dearest = rates["bazooka" if weapon.blast else "plasma-gatling"]
        assert 0.75 * rates["katana"] <= rates[slug] <= 1.5 * dearest, slug


def test_the_ducky_has_the_posts_own_track():
    assert " ".join(RULES.breeds["ducky"].track) == "- M - B A AR - HP -"


def test_frail_breeds_lose_movement_early_sturdy_ones_late_and_hunters_have_high_fear():
    for slug in ("runner", "raptor"):
        assert "M" in RULES.breeds[slug].track[:2]
    for slug in ("plated", "armored", "horned", "titan"):
        track = RULES.breeds[slug].track
        assert track.index("M") > len(track) / 2
    fearsome = {slug for slug, each in RULES.breeds.items() if each.fear >= 8}
    assert fearsome == {"raptor", "ripper", "terror", "king"}


@pytest.mark.parametrize("slug", CORE_WEAPONS)
def test_a_core_weapon_is_as_the_post_gives_it(slug):
    weapon = RULES.weapons[slug].model_dump()
    columns = "short medium long attacks damage reload size type level blast price"
    weapon["reload"] = RULES.weapons[slug].reload
    assert tuple(weapon[column] for column in columns.split()) == CORE_WEAPONS[slug]


def test_only_four_weapons_and_two_traits_are_labelled_core():
    tables = (RULES.weapons, RULES.armor, RULES.gear, RULES.traits, RULES.breeds, RULES.creatures)
    official = {slug for table in tables for slug, each in table.items() if each.origin != "house"}
    assert official == {*CORE_WEAPONS, "fast-move", "double-shot"}
    assert {(RULES.weapons | RULES.traits)[slug].origin for slug in official} == {"core"}


def test_there_are_30_weapons_spread_up_to_level_10():
    assert len(RULES.weapons) >= 30
    assert {weapon.level for weapon in RULES.weapons.values()} == set(range(1, 11))


def test_12_weapons_are_at_level_1_in_every_size_and_type():
    first = [weapon for weapon in RULES.weapons.values() if weapon.level == 1]
    assert len(first) >= 12
    assert {weapon.size for weapon in first} == set(LOADS)
    assert {weapon.type for weapon in first} == {"laser", "plasma", "gunpowder", "melee"}


def test_the_catalogue_uses_the_games_own_names():
    names = (
        "laser-sniper plasma-rifle bolt-gun blastbow glowlash pump-shotgun six-shooter "
        "lever-action-rifle scattergun blunderbuss handcannon dynamite spear club lasso "
        "cloth-armor dinohide-armor flak-armor biosteel-armor sabretooth-cat giant-lizard"
    )
    assert set(names.split()) <= {*RULES.weapons, *RULES.armor, *RULES.creatures}


def test_6_suits_give_1_to_5_ar_and_cost_movement_from_4():
    suits = [suit.effects for suit in RULES.armor.values()]
    assert len(suits) >= 6
    assert {suit.armor for suit in suits} == {1, 2, 3, 4, 5}
    assert all((suit.movement < 0) == (suit.armor >= 4) for suit in suits)


def test_10_pieces_of_gear_and_24_traits_in_4_trees_all_do_something():
    assert len(RULES.gear) >= 10
    assert len(RULES.traits) >= 24
    assert len({trait.tree for trait in RULES.traits.values()}) >= 4
    assert all(each.effects.words for each in [*RULES.gear.values(), *RULES.traits.values()])


def test_fast_move_doubles_movement_and_double_shot_trades_1_damage_for_2_attacks():
    assert RULES.traits["fast-move"].effects.words == "double Movement for one turn a battle"
    assert RULES.traits["double-shot"].effects.double_shot
    assert (RULES.combat.double_shot_attacks, RULES.combat.double_shot_damage) == (2, -1)


def test_an_effect_reads_as_a_card_prints_it():
    assert RULES.traits["bar-fighter"].effects.words == "+1 melee Attack"
    assert RULES.traits["whirlwind"].effects.words == "+2 melee Attacks"
    assert RULES.character_injuries["punctured-lung"].words == "-2 HP; lingers"


def test_8_creatures_each_have_a_rating_and_weapons_of_their_own():
    assert len(RULES.creatures) >= 8
    assert all(each.rating and each.weapons for each in RULES.creatures.values())


def test_the_12_breeds_have_their_prices():
    assert {slug: (each.price, each.price_origin) for slug, each in RULES.breeds.items()} == {
        **{slug: (price, "later") for slug, price in LATER_PRICES.items()},
        **{slug: (price, "house") for slug, price in HOUSE_PRICES.items()},
    }


def test_a_track_has_6_to_20_boxes_and_about_one_for_each_5_neodollars():
    for breed in RULES.breeds.values():
        assert 6 <= len(track_of(breed)) <= 20
        assert abs(len(track_of(breed)) - breed.price / 5) <= 1


def attacks_with(weapon):
    """By where each is made. Bands end on whole inches, so halves reach all that lies between."""
    if weapon.melee:
        return {"close": Attack(weapon), "charge": Attack(weapon, charge=True)}
    attacks = {}
    for halves in range(2 * max(band.high for band in weapon.bands.values()) + 1):
        with suppress(Refusal):
            attacks[halves] = Attack(weapon, band_at(weapon, Fraction(halves, 2)))
    return attacks


def weapon_merits(weapon):
    merits = {"blast": weapon.blast, "lightness": -LOADS[weapon.size]}
    merits[weapon.special] = bool(weapon.special)
    for place, attack in attacks_with(weapon).items():
        for armor in range(1, 13):
            odds = odds_of(RULES, plan_attack(RULES, attack, armor))
            merits[place, armor] = odds.expected_damage
        merits[place, "stays loaded"] = 1 - odds.reload_chance
    return merits


def gear_merits(gear):
    """An effect in words is a merit that only the same words match."""
    return dict(
        (value, 1) if isinstance(value, str) else (key, value)
        for key, value in gear.effects.active.items()
    )


def breed_merits(breed):
    bonuses = breed.model_dump(include={"movement", "armor", "melee_attacks"})
    return {**bonuses, "calm": -breed.fear, "boxes": len(track_of(breed))}


def outclassed(table, merits_of):
    """Each entry with a rival that is as good in every way. The post's own weapons must stay."""
    merits = {slug: Counter(merits_of(entry)) for slug, entry in table.items()}
    return [
        (ours, theirs)
        for (ours, entry), (theirs, rival) in permutations(table.items(), 2)
        if ours not in CORE_WEAPONS
        and rival.price <= entry.price
        and getattr(rival, "level", 1) <= getattr(entry, "level", 1)
        and merits[ours] <= merits[theirs]
    ]


@pytest.mark.parametrize(
    ("table", "merits_of"),
    [
        ("weapons", weapon_merits),
        ("armor", gear_merits),
        ("gear", gear_merits),
        ("breeds", breed_merits),
    ],
)
def test_no_entry_is_worse_in_every_way_than_one_that_costs_no_more(table, merits_of):
    assert outclassed(getattr(RULES, table), merits_of) == []


def test_a_weapon_is_outclassed_by_its_odds_and_only_by_one_open_at_its_level():
    club = RULES.weapons["club"]
    # One more die looks like a merit, but never makes up for so much less Damage.
    flail = club.model_copy(update={"attacks": 3, "damage": 0})
    maul = club.model_copy(update={"attacks": 2, "damage": 9})
    assert outclassed({"flail": flail, "maul": maul}, weapon_merits) == [("flail", "maul")]
    for change in ({"level": 2}, {"price": club.price + 1}):
        rival = maul.model_copy(update=change)
        assert outclassed({"flail": flail, "maul": rival}, weapon_merits) == []


@pytest.mark.parametrize("slug", RULES.ready_posses)
def test_a_ready_made_posse_is_legal(slug):
    characters = RULES.ready_posses[slug].characters
    cost = 20 * (len(characters) - 2)
    for each in characters:
        carried = [item(slug) for slug in (*each.weapons, each.armor, *each.gear) if slug]
        for place, new in enumerate(carried):
            assert not carry_problems(RULES, 0, carried[:place], new)
        trait = RULES.traits[each.trait]
        assert (trait.level, trait.requires) == (1, None)
        cost += sum(card.entry.price for card in carried)
        cost += RULES.breeds[each.mount].price if each.mount else 0
    assert not size_problems(RULES, len(characters))
    assert cost <= 100
