from typing import Any

from django import forms

from rules.engine.items import load_of
from rules.engine.rulebook import offered
from rules.engine.schema.base import MAX_LEVEL
from rules.engine.schema.entries import Weapon
from rules.tools.fields import Slugs, quoted
from rules.tools.tool import Answer, Tool
from trailboss.text.sorting import name_key
from trailboss.web.forms import WholeNumber


class CarryTool(Tool):
    slug = "carry"
    title = "Carry check"
    about = "Can one character carry all these weapons?"
    topic = "shop"
    also_reads = ("weapons",)
    live = True

    weapons = Slugs("Weapons")
    level = WholeNumber("The character's level", 1, MAX_LEVEL, initial=1)

    def clean_weapons(self) -> list[Weapon]:
        slugs, table = self.cleaned_data["weapons"], self.rules.weapons
        if unknown := [slug for slug in dict.fromkeys(slugs) if slug not in table]:
            raise forms.ValidationError(
                [f"{quoted(slug)} is not a weapon in these rules." for slug in unknown]
            )
        return [table[slug] for slug in slugs]

    def clean_level(self) -> int:
        level: int = self.cleaned_data["level"]
        if level > (self.rules.levels.max_level or level):
            raise forms.ValidationError(f"These rules stop at level {self.rules.levels.max_level}.")
        return level

    def answer(self, given: dict[str, Any]) -> Answer:
        load = sum(load_of(self.rules, weapon) for weapon in given["weapons"])
        limit = self.rules.shop.carry_limit
        problems = [f"Too much to carry: the load is {load} of {limit}."] if load > limit else []
        problems += dict.fromkeys(
            f"{weapon.name} needs level {weapon.level}."
            for weapon in given["weapons"]
            if weapon.level > given["level"]
        )
        return Answer({"load": load, "allowed": not problems, "problems": problems})

    def carried(self) -> list[tuple[str, Weapon]]:
        table = self.rules.weapons
        return [(slug, table[slug]) for slug in self["weapons"].value() if slug in table]

    def on_offer(self) -> list[tuple[str, Weapon]]:
        return sorted(offered(self.rules.weapons).items(), key=lambda row: name_key(row[1].name))
