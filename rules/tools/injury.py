from typing import Any

from django import forms

from rules.engine import injuries
from rules.engine.dice import SIDES, Faces, roll
from rules.engine.facts import Hurt
from rules.engine.schema.entries import InjuryRow
from rules.fields import DiceField
from rules.tools.fields import Slugs, Word, quoted
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_OWNERS = {False: "character", True: "dinomount"}


class InjuryTool(Tool):
    slug = "injury"
    title = "Injury roll"
    about = "Unharmed, Wounded or Injured for good?"
    topic = "injuries"
    rolls = True

    entity = Word("Who was Taken Out of Action?", injuries.ENTITIES, initial="member")
    check = WholeNumber("The D12", 1, SIDES)
    dice = DiceField("The 3D12, if hurt")
    wounds = Slugs("Wounds held now")

    def clean_wounds(self) -> list[Hurt]:
        if "entity" not in self.cleaned_data:
            return []
        dinomount = self.cleaned_data["entity"] == "dinomount"
        table = self.rules.injuries(dinomount=dinomount)
        other_table = self.rules.injuries(dinomount=not dinomount)
        held: list[Hurt] = []
        problems = []
        for slug in dict.fromkeys(self.cleaned_data["wounds"]):
            if slug not in table and slug in other_table:
                problems.append(
                    f"{other_table[slug].name} is a {_OWNERS[not dinomount]}'s Wound, "
                    f"not a {_OWNERS[dinomount]}'s."
                )
            elif slug not in table:
                problems.append(f"{quoted(slug)} is not a Wound in these rules.")
            elif twin := injuries.wound_in(held, table[slug].location):
                problems.append(
                    f"Nobody holds two Wounds in one Location: keep {table[twin.slug].name} "
                    f"or {table[slug].name}."
                )
            else:
                held.append(Hurt(0, slug, table[slug].location))
        if problems:
            raise forms.ValidationError(problems)
        return held

    def clean(self) -> None:
        entity, check = self.cleaned_data.get("entity"), self.cleaned_data.get("check")
        if entity and check and injuries.is_unharmed(self.rules, entity, check):
            # These dice are never read, so nothing can be wrong with them.
            self.errors.pop("dice", None)
            self.cleaned_data["dice"] = ()

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        check = roll(1)
        unharmed = injuries.is_unharmed(self.rules, given.get("entity", "member"), *check)
        return {"check": check, "dice": () if unharmed else roll(injuries.TABLE_DICE)}

    def answer(self, given: dict[str, Any]) -> Answer:
        entity, check, faces = given["entity"], given["check"], given["dice"]
        outcome = injuries.outcome_of(self.rules, entity, check, faces, given["wounds"])
        table = self.rules.injuries(dinomount=entity == "dinomount")
        bonus = injuries.check_bonus(self.rules, entity)
        shown = outcome.choices or ([outcome.result] if outcome.result else [])
        return Answer(
            {
                "outcome": outcome.kind,
                "result": outcome.result,
                "location": outcome.location,
                "choices": outcome.choices,
            },
            {
                "check": [check],
                "bonus": bonus,
                "score": check + bonus,
                "table_dice": faces,
                "total": sum(faces),
                "rows": [table[slug] for slug in shown],
            },
        )

    def wound_lists(self) -> list[tuple[str, list[tuple[str, InjuryRow, bool]], int]]:
        """Each table's rows with whether they are ticked, and how many are."""
        held, lists = self["wounds"].value(), []
        mine = self["entity"].value() == "dinomount"
        for dinomount, owner in _OWNERS.items():
            # A slug that both tables use means the row in the entity's own.
            theirs = {} if dinomount == mine else self.rules.injuries(dinomount=mine)
            rows = [
                (slug, row, slug in held and slug not in theirs)
                for slug, row in self.rules.injuries(dinomount=dinomount).items()
                if slug in held or not row.retired
            ]
            lists.append((owner, rows, sum(ticked for _, _, ticked in rows)))
        return lists
