from collections import Counter
from itertools import permutations

import pytest

from rules.engine.dinomounts import track_of
from rules.engine.items import carry_problems
from rules.engine.posses import size_problems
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


def weapon_merits(weapon):
    bands = list(weapon.bands.values())
    return {
        "melee" if weapon.melee else "ranged": 1,
        "attacks": weapon.attacks,
        "damage": weapon.damage,
        "blast": weapon.blast,
        "reload": weapon.reload or 99,
        "lightness": -LOADS[weapon.size],
        "level": -weapon.level,
        "reach": bands[-1].high if bands else 0,
        "closest shot": -bands[0].low if bands else 0,
        "short reach": weapon.short.high if weapon.short else 0,
        weapon.special: bool(weapon.special),
    }


def gear_merits(gear):
    """An effect in words is a merit that only the same words match."""
    return dict(
        (value, 1) if isinstance(value, str) else (key, value)
        for key, value in gear.effects.active.items()
    )


def breed_merits(breed):
    bonuses = breed.model_dump(include={"movement", "armor", "melee_attacks"})
    return {**bonuses, "calm": -breed.fear, "boxes": len(track_of(breed))}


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
    for entry, rival in permutations(getattr(RULES, table).values(), 2):
        ours, theirs = Counter(merits_of(entry)), Counter(merits_of(rival))
        if rival.price <= entry.price:
            assert any(ours[way] > theirs[way] for way in {*ours, *theirs}), (entry, rival)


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
