"""What weapons can be expected to do in one character's hands."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from posses.core.cards import PosseCard
from rules.engine.attacks import Attack, band_at, plan_attack
from rules.engine.characters import CharacterCard
from rules.engine.odds import Odds, odds_of
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Statline
from rules.engine.stats import Source, Term

_CLOSE = {"Melee": False, "Charge": True}
_PASSIVE = {"movement", "armor", "hp", "courage", "skill_checks", "surprise", "reminder"}


class BandOdds(NamedTuple):
    label: str
    # None where a Wound or an Injury forbids the attack.
    odds: Odds | None


class DistanceRange(NamedTuple):
    """Distances over which no weapon changes its band, with each one's expected damage."""

    label: str
    expected: list[Fraction | None]


@dataclass(frozen=True, slots=True)
class Matchup:
    """One character, as they ride or stand today, against one AR in the open by Day."""

    rules: Rules
    sources: tuple[Source, ...]
    mount: Term
    armor: int

    @classmethod
    def of(cls, card: PosseCard, buyer: CharacterCard, armor: int | None) -> Self:
        _, mount, riding = card.saddle(buyer)
        bonus = (riding.melee_attacks.value, mount.name) if mount and riding else (0, "")
        armor = card.rules.character.armor if armor is None else armor
        # Effects that change no attack are left out, so that more buyers share cached odds.
        sources = tuple(each for each in buyer.sources if not each[1].active.keys() <= _PASSIVE)
        return cls(card.rules, sources, bonus, armor)

    def by_band(self, weapon: Statline) -> tuple[BandOdds, ...]:
        if weapon.melee:
            return tuple(BandOdds(name, self._odds(weapon, "", on)) for name, on in _CLOSE.items())
        return tuple(BandOdds(band.title(), self._odds(weapon, band)) for band in weapon.bands)

    def by_distance(self, weapons: list[Statline]) -> list[DistanceRange]:
        """One weapon's Short may be another's Long, so only inches compare fairly."""
        ranges = [
            DistanceRange(
                name, [_mean(self._odds(w, "", on)) if w.melee else None for w in weapons]
            )
            for name, on in _CLOSE.items()
            if any(weapon.melee for weapon in weapons)
        ]
        guns = [list(weapon.bands.values()) for weapon in weapons if not weapon.melee]
        edges = {band.high for bands in guns for band in bands}
        edges |= {bands[0].low if bands[0].low > 1 else 0 for bands in guns}
        for near, far in pairwise(sorted(edges)):
            middle = Fraction(near + far, 2)
            ranges.append(DistanceRange(f"{near}-{far}", [self._at(w, middle) for w in weapons]))
        return ranges

    def _at(self, weapon: Statline, distance: Fraction) -> Fraction | None:
        try:
            return None if weapon.melee else _mean(self._odds(weapon, band_at(weapon, distance)))
        except Refusal:
            return None

    def _odds(self, weapon: Statline, band: str, charge: bool = False) -> Odds | None:
        attack = Attack(weapon, band, charge=charge, sources=self.sources, mount=self.mount)
        try:
            return odds_of(self.rules, plan_attack(self.rules, attack, self.armor))
        except Refusal:
            return None


@lru_cache(maxsize=256)
def odds_by_weapon(matchup: Matchup) -> dict[str, tuple[BandOdds, ...]]:
    """For every weapon of the rulebook, by slug."""
    return {slug: matchup.by_band(weapon) for slug, weapon in matchup.rules.weapons.items()}


def _mean(odds: Odds | None) -> Fraction | None:
    return odds.expected_damage if odds else None
