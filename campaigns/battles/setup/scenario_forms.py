"""The scenario's part of the set-up form, and the form that rolls it again."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.battles.core.stale import StepForm
from rules.engine import scenarios
from rules.engine.rulebook import Rules, offered
from rules.engine.scenarios import EDGE, PARTS, SHOOTOUT, Scenario
from rules.engine.schema.base import Entry
from rules.engine.schema.scenarios import MAX_FEATURES, MAX_SIDES, Showdown
from rules.fields import DiceField
from rules.pages.briefing import creature_words, showdown_limits
from trailboss.web.forms import chips, hidden_choice, tick, two_lines

_GONE = {"invalid_choice": "The rules no longer offer that. Choose another."}


def _choices(table: Mapping[str, Entry], chosen: Collection[str]) -> list[tuple[str, str]]:
    """A retired entry is offered only to the battle that has it."""
    return [(slug, each.name) for slug, each in table.items() if not each.retired or slug in chosen]


def _terms(rules: Rules, showdown: Showdown) -> str:
    foes = creature_words(rules, showdown.opposition)
    return showdown_limits(showdown) + (f" It brings {foes}." if foes else "")


def _showdown(rules: Rules, chosen: str) -> forms.Field:
    options = [
        (slug, two_lines(name, _terms(rules, rules.showdowns[slug])))
        for slug, name in _choices(rules.showdowns, [chosen])
    ]
    return chips("Showdown", [("", "No Showdown"), *options], required=False, error_messages=_GONE)


def _part(label: str, table: Mapping[str, Entry], chosen: str, default: str) -> forms.Field:
    blank = f"Not chosen ({table[default].name})" if default in table else "Not chosen"
    options = [("", blank), *_choices(table, [chosen])]
    return forms.ChoiceField(label=label, choices=options, required=False, error_messages=_GONE)


def scenario_fields(rules: Rules, old: Scenario) -> dict[str, forms.Field]:
    """None under rules that have no scenarios."""
    if not (scenarios.has_scenarios(rules) or old):
        return {}
    fields: dict[str, forms.Field] = {
        # A page from before the rules had scenarios leaves this out, and so changes none.
        "scenario": forms.BooleanField(widget=forms.HiddenInput, required=False),
        "showdown": _showdown(rules, old.showdown),
        "deployment": _part("Deployment", rules.deployments, old.deployment, EDGE),
        "objective": _part("Objective", rules.objectives, old.objective, SHOOTOUT),
        "features": forms.MultipleChoiceField(
            label=f"Up to {MAX_FEATURES} Features",
            choices=_choices(rules.features, old.features),
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages=_GONE,
        ),
        "role_side": forms.TypedChoiceField(
            choices=[(n, f"Side {n + 1}") for n in range(MAX_SIDES)],
            coerce=int,
            empty_value=None,
            required=False,
        ),
        "private": tick(
            "Deal private objectives",
            help_text="A secret task for each posse. Meeting it pays.",
        ),
        "dice": DiceField("Your own dice"),
    }
    if not (offered(rules.private_objectives) or old.private):
        del fields["private"]
    return fields


def scenario_initial(scenario: Scenario) -> dict[str, Any]:
    names = ("showdown", "deployment", "objective", "features", "role_side", "private")
    return {"scenario": True} | {name: getattr(scenario, name) for name in names}


def scenario_in(rules: Rules, values: Mapping[str, Any], old: Scenario) -> Scenario:
    """A Showdown settles the other parts. The battle's own stays as it was, whatever its rules."""
    if not values.get("scenario"):
        return old
    if slug := values.get("showdown"):
        chosen = old if slug == old.showdown else scenarios.from_showdown(rules, slug)
    else:
        ticked = values.get("features", ())
        features = [*(slug for slug in old.features if slug in ticked), *ticked]
        deployment, objective = values.get("deployment", ""), values.get("objective", "")
        chosen = Scenario(deployment, objective, tuple(dict.fromkeys(features)))
    role_side = old.role_side if values.get("role_side") is None else values["role_side"]
    return replace(chosen, private=bool(values.get("private")), role_side=role_side, rolls=())


class RollForm(StepForm):
    """No part is the whole scenario."""

    part = hidden_choice(PARTS, required=False)
    dice = DiceField("Your own dice")
