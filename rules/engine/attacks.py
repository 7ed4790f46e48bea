"""An attack: how many dice, what they need, and what they do."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.engine.dice import SIDES, require_count
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Statline
from rules.engine.stats import Source, Stat, Term, giver_of, stat, terms_of, total_of


@dataclass(frozen=True, slots=True)
class Attack:
    weapon: Statline
    # "short", "medium" or "long". Blank in close combat.
    band: str = ""
    night: bool = False
    charge: bool = False
    double_shot: bool = False
    # The attacker's allegiance, traits, gear, Wounds and Injuries.
    sources: tuple[Source, ...] = ()
    # The mount's melee Attacks, with its name.
    mount: Term = (0, "")

    def has(self, effect: str) -> str:
        return giver_of(self.sources, effect)


@dataclass(frozen=True, slots=True)
class Plan:
    """An attack against one target, ready for its dice."""

    dice: Stat
    needed: Stat
    damage: Stat
    # This many 1s force a reload. 0 for a weapon that never needs one.
    reload_ones: int


@dataclass(frozen=True, slots=True)
class Strike:
    hits: int
    damage: int
    must_reload: bool


def bare_hands(rules: Rules) -> Statline:
    combat = rules.combat
    return Statline(
        name="Bare hands", type="melee", attacks=combat.bare_attacks, damage=combat.bare_damage
    )


def band_at(weapon: Statline, distance: Fraction) -> str:
    """The first band whose far edge reaches it."""
    bands = weapon.bands
    nearest = min(band.low for band in bands.values())
    if nearest > 1 and distance < nearest:
        raise Refusal(
            f'Too close: the {weapon.name} has no shot under {nearest}".', field="distance"
        )
    for name, band in bands.items():
        if distance <= band.high:
            return name
    furthest = max(band.high for band in bands.values())
    raise Refusal(f'Out of range: the {weapon.name} reaches {furthest}".', field="distance")


def _is_dark(attack: Attack) -> bool:
    return attack.night and not attack.has("night_sight")


def _require_legal(attack: Attack) -> None:
    weapon = attack.weapon
    if attack.charge and not weapon.melee:
        raise Refusal(
            f"A Charge ends in close combat, and the {weapon.name} is ranged.", field="charge"
        )
    if attack.charge and (hurt := attack.has("no_charge")):
        raise Refusal(f"No Charge, because of {hurt}.", field="charge")
    if attack.double_shot and (weapon.melee or not attack.has("double_shot")):
        raise Refusal("That takes the Double Shot trait, and a ranged weapon.", field="double_shot")
    if weapon.melee:
        return
    if attack.band not in weapon.bands:
        raise Refusal(
            f"Give a distance, or one of the {weapon.name}'s range bands.", field="distance"
        )
    if attack.band == "long" and _is_dark(attack):
        raise Refusal("There are no shots at Long range at Night.", field="distance")
    if attack.band == "long" and (hurt := attack.has("no_long_shots")):
        raise Refusal(f"No shots at Long range, because of {hurt}.", field="distance")


def _dice_terms(rules: Rules, attack: Attack) -> list[Term]:
    combat, sources = rules.combat, attack.sources
    if attack.weapon.melee:
        charging = [(combat.charge_attacks, "Charge"), *terms_of(sources, "charge_attacks")]
        return [
            *(charging if attack.charge else []),
            attack.mount,
            *terms_of(sources, "melee_attacks"),
        ]
    by_band = {"short": combat.short_attacks, "long": combat.long_attacks}
    return [
        (by_band.get(attack.band, 0), f"{attack.band.title()} range"),
        *terms_of(sources, f"{attack.band}_attacks"),
        *terms_of(sources, "ranged_attacks"),
        (combat.double_shot_attacks * attack.double_shot, "Double Shot"),
    ]


def plan_attack(rules: Rules, attack: Attack, armor: int, *, cover: bool = False) -> Plan:
    _require_legal(attack)
    combat, weapon, sources = rules.combat, attack.weapon, attack.sources
    covered = (cover or _is_dark(attack)) and not (weapon.melee or attack.has("ignores_cover"))
    damage = [
        *terms_of(sources, "melee_damage" if weapon.melee else "ranged_damage"),
        (combat.double_shot_damage * attack.double_shot, "Double Shot"),
    ]
    shelter = (combat.cover_armor * covered, "cover" if cover else "Night")
    return Plan(
        dice=stat(
            "Dice", (weapon.attacks, weapon.name), _dice_terms(rules, attack), combat.min_dice
        ),
        # A 12 always hits.
        needed=stat("Needs", (armor, "AR"), [shelter], 1, SIDES),
        damage=stat("Damage", (weapon.damage, weapon.name), damage, low=0),
        reload_ones=weapon.reload and max(weapon.reload + total_of(sources, "reload_ones"), 1),
    )


def damage_for(rules: Rules, added: int, hits: int) -> int:
    return hits + added if hits or rules.combat.damage_on_miss else 0


def strike(rules: Rules, plan: Plan, faces: Sequence[int]) -> Strike:
    require_count(faces, plan.dice.value)
    hits = sum(
        rules.combat.critical_hits if face == SIDES else face >= plan.needed.value for face in faces
    )
    return Strike(
        hits, damage_for(rules, plan.damage.value, hits), 0 < plan.reload_ones <= faces.count(1)
    )
