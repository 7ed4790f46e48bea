"""One casualty's injury roll, step by step, as pages show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.battles.core.drafts import Draft
from campaigns.battles.core.lineup import Fighter
from campaigns.battles.core.result_sheet import Fall
from campaigns.battles.core.saving import shared_fields
from posses.core.wound_history import load_histories
from posses.models import FOUGHT, Outing, Posse
from posses.wounds.words import outcome_words
from rules.engine.facts import Hurt
from rules.engine.injuries import Outcome, check_bonus, outcome_of, relocated
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import InjuryRow
from rules.engine.words import listed


@dataclass(frozen=True, slots=True)
class Roll:
    rules: Rules
    posse: Posse
    fighter: Fighter
    fall: Fall
    # None while a die is still to be rolled.
    outcome: Outcome | None
    held: Sequence[Hurt] = ()
    # The posse has started a later battle, so a choice cannot be left open.
    fought_since: bool = False

    def _row(self, slug: str | None) -> InjuryRow | None:
        return self.rules.injuries(dinomount=self.fighter.is_mount).get(slug or "")

    @property
    def step(self) -> str:
        return self.fall.next_roll(self.rules, self.fighter)

    @property
    def bonus(self) -> int:
        return check_bonus(self.rules, self.fighter.entity) + self.fighter.injury_bonus

    @property
    def bonus_words(self) -> str:
        own = check_bonus(self.rules, self.fighter.entity)
        terms = [
            (own, "as a dinomount" if self.fighter.is_mount else "as a Leader"),
            (self.fighter.injury_bonus, "for a claim"),
        ]
        return listed(f"{amount:+d} {why}" for amount, why in terms if amount)

    @property
    def check_faces(self) -> tuple[int, ...]:
        return (self.fall.check,) if self.fall.check else ()

    @property
    def check_total(self) -> int:
        return (self.fall.check or 0) + self.bonus

    @property
    def total(self) -> int:
        return sum(self.fall.dice)

    @property
    def row(self) -> InjuryRow | None:
        return self._row(self.outcome.result if self.outcome else None)

    @property
    def existing(self) -> InjuryRow | None:
        return self._row(self.outcome.existing if self.outcome else None)

    @property
    def has_choice(self) -> bool:
        return self.outcome is not None and len(self.outcome.choices) > 1

    @property
    def old_wounds(self) -> list[InjuryRow]:
        rows = (self._row(hurt.slug) for hurt in self.held if not hurt.permanent)
        return [row for row in rows if row]

    @property
    def verdict(self) -> str:
        if self.outcome is None:
            return ""
        return outcome_words(
            self.rules,
            dinomount=self.fighter.is_mount,
            outcome=self.outcome.kind,
            result=self.outcome.result or "",
            existing=self.outcome.existing or "",
            choice=self.fall.choice,
        )


def rolls_on(draft: Draft) -> list[Roll]:
    lineup, fallen = draft.lineup, draft.sheet.fallen(draft.lineup)
    if not fallen:
        return []
    outing = Outing(battle=draft.battle.number, **shared_fields(draft.battle))
    held: dict[int, list[Hurt]] = {}
    later = set()
    for pk, history in load_histories([posse.pk for posse in lineup.posses]).items():
        held |= history.held_before(outing)
        others = (each for each in history.outings if each.battle != outing.battle)
        if any(each.status in FOUGHT and each.place > outing.place for each in others):
            later.add(pk)
    rolls = []
    for fighter, fall in fallen:
        hurts, outcome = held.get(fighter.number, []), None
        if fall.check and not fall.next_roll(lineup.rules, fighter):
            hurts = relocated(lineup.rules, fighter.entity, hurts)
            check = fall.check + fighter.injury_bonus
            outcome = outcome_of(lineup.rules, fighter.entity, check, fall.dice, hurts)
        posse = lineup.places[fighter.number].posse
        rolls.append(Roll(lineup.rules, posse, fighter, fall, outcome, hurts, posse.pk in later))
    return rolls
