"""Ratings, and what the weaker side gets."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.characters import CharacterCard
from rules.engine.claims import has_claims
from rules.engine.dinomounts import MountCard
from rules.engine.rulebook import Rules
from rules.engine.stats import Stat, stat
from rules.engine.words import counted, money


@dataclass(frozen=True, slots=True)
class Bonus:
    steps: int
    rerolls: int
    pay: int
    surprise: int
    # For each character fielded.
    bonus_kills: int

    @property
    def words(self) -> list[str]:
        parts = [
            (self.rerolls, counted(self.rerolls, "re-roll")),
            (self.pay, f"{money(self.pay)} more pay"),
            (self.surprise, f"+{self.surprise} to surprise"),
            (self.bonus_kills, f"{counted(self.bonus_kills, 'bonus kill')} for each one fielded"),
        ]
        return [text for amount, text in parts if amount]


def rating_of(
    rules: Rules, characters: Sequence[CharacterCard], mounts: Sequence[MountCard], claims: int = 0
) -> Stat:
    figures = rules.underdog
    hurts = sum(len(each.hurts) for each in characters) + sum(len(each.hurts) for each in mounts)
    return stat(
        "Rating",
        (len(characters) * figures.per_character, "for characters"),
        [
            (sum(each.level - 1 for each in characters) * figures.per_level, "for levels"),
            (
                sum(item.entry.price for each in characters for item in each.items),
                "for gear",
            ),
            (sum(mount.breed.price for mount in mounts if not mount.down), "for dinomounts"),
            (-hurts * figures.per_wound, "for Wounds and Injuries"),
            (claims * rules.frontier.claim_rating * has_claims(rules), "for claims"),
        ],
    )


def steps_for(rules: Rules, rating: int, opponent: int) -> int:
    return min(max(opponent - rating, 0) // rules.underdog.gap_per_step, rules.underdog.max_steps)


def gaps_of(ratings: Sequence[int]) -> list[int]:
    """How far each side lies behind its strongest opponent."""
    return [max(ratings) - rating for rating in ratings]


def bonus_for(rules: Rules, steps: int) -> Bonus:
    figures = rules.underdog
    return Bonus(
        steps=steps,
        rerolls=steps * figures.rerolls_per_step,
        pay=steps * figures.pay_per_step,
        surprise=steps // figures.steps_per_surprise,
        bonus_kills=figures.bonus_kills if steps >= figures.bonus_kills_from else 0,
    )
