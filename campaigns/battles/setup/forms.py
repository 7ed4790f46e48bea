from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q
from django.forms import BoundField
from django.http import QueryDict

from campaigns.battles.core.limits import HIGHEST_RATING, MOST_OF_A_KIND, REPORT_LENGTH
from campaigns.battles.core.lineup import Carried, Fielding, Lineup
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.core.stale import shown_field, version_field
from campaigns.battles.setup.scenario_forms import scenario_fields, scenario_in, scenario_initial
from campaigns.map.hex_map import require_map
from campaigns.models import Battle
from posses.core.seats import Seat
from posses.models import Posse
from rules.engine.items import UPGRADE_NAMES
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.scenarios import Scenario
from rules.engine.schema.scenarios import MAX_SIDES
from rules.fields import GameDate
from trailboss.text.labels import distinct
from trailboss.text.sorting import Alphabetical
from trailboss.web.forms import Form, Prose, Text, WholeNumber, chips

_SIDES_ON_OFFER = 4
_SIDE_FIELDS = ("posses-", "creature-", "outsider-", "rating-", "steps-")


@dataclass(frozen=True)
class SideFields:
    number: int
    posses: BoundField
    creatures: list[BoundField]
    outsider: list[BoundField]
    override: list[BoundField]

    @property
    def has_extras(self) -> bool:
        return any(each.value() or each.errors for each in (*self.creatures, *self.override))

    @property
    def in_use(self) -> bool:
        return self.has_extras or any(each.value() for each in (self.posses, *self.outsider))


class BattleForm(Form):
    name = Text("Title", 100, required=False, help_text="Optional.")
    date = GameDate(label="Date")
    time = chips("Time", {"day": "Day", "night": "Night"}, initial="day")
    played_on = GameDate(
        label="Really played on",
        required=False,
        help_text="Orders the battles of one game date.",
    )
    report = Prose("Report", REPORT_LENGTH)
    was = version_field()
    warned = shown_field()

    def __init__(
        self,
        data: Any,
        seat: Seat,
        rules: Rules,
        initial: dict[str, Any],
        scenario: Scenario | None = None,
    ) -> None:
        self._world, self.rules, self.old_scenario = seat.world, rules, scenario or Scenario()
        super().__init__(data, initial=initial | scenario_initial(self.old_scenario))
        self.fields |= scenario_fields(rules, self.old_scenario)
        if scenario is not None:
            # A battle that exists rolls on its own page.
            self.fields.pop("dice", None)
        self.fields["played_on"].initial = seat.world.real_date()
        if seat.has_map:
            help_text = (
                "A town or a hex. Left empty, it is where the posses are, if they are together."
            )
            self.fields["where"] = Text("Where", 100, required=False, help_text=help_text)
        chosen = [number for n in range(MAX_SIDES) for number in initial.get(f"posses-{n}", ())]
        posses = Posse.objects.filter(world=seat.world).order_by(Alphabetical("name"), "number")
        if not seat.lone:
            posses = posses.filter(Q(archived=False) | Q(number__in=chosen))
        names = dict(posses.values_list("number", "name"))
        choices = list(zip(names, distinct(names.values()), strict=True))
        self.posse_count = len(choices)
        if seat.lone and not chosen:
            self.initial.setdefault("posses-0", [choices[0][0]])
        self._creatures = [
            slug
            for slug, creature in rules.creatures.items()
            if not creature.retired
            or any(f"creature-{slug}-{n}" in initial for n in range(MAX_SIDES))
        ]
        self._positions = range(_sides_to_offer(data, initial))
        for n in self._positions:
            self.fields[f"posses-{n}"] = forms.TypedMultipleChoiceField(
                label=f"Side {n + 1}",
                choices=choices if not seat.lone or self.initial.get(f"posses-{n}") else [],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            for slug in self._creatures:
                label = f"{rules.creatures[slug].name} (${rules.creatures[slug].rating})"
                self.fields[f"creature-{slug}-{n}"] = WholeNumber(
                    label, 0, MOST_OF_A_KIND, required=False
                )
            if (seat.lone and not self.initial.get(f"posses-{n}")) or initial.get(f"outsider-{n}"):
                self.fields[f"outsider-{n}"] = Text("Opponent's name", 200, required=False)
                self.fields[f"rating-{n}"] = WholeNumber(
                    "Their rating ($)", 0, HIGHEST_RATING, required=False
                )
            # Disabled for a player, whose edit then keeps what the game master set.
            locked = {"required": False, "disabled": not seat.is_game_master}
            self.fields[f"steps-{n}"] = WholeNumber(
                "Set the underdog steps", 0, rules.underdog.max_steps, **locked
            )
            self.fields[f"reason-{n}"] = Text("Reason", 200, **locked)

    def _bound(self, *names: str) -> list[BoundField]:
        return [self[name] for name in names if name in self.fields]

    @property
    def sides(self) -> list[SideFields]:
        return [
            SideFields(
                n + 1,
                self[f"posses-{n}"],
                self._bound(*(f"creature-{slug}-{n}" for slug in self._creatures)),
                self._bound(f"outsider-{n}", f"rating-{n}"),
                self._bound(f"steps-{n}", f"reason-{n}"),
            )
            for n in self._positions
        ]

    @property
    def has_more_sides(self) -> bool:
        return any(side.in_use for side in self.sides[2:])

    def clean_where(self) -> str:
        typed: str = self.cleaned_data["where"]
        if not typed or typed == self.initial.get("where"):
            # The town may have been renamed since.
            self.cleaned_data["cell"] = self.initial.get("cell") if typed else None
            return typed
        try:
            hex_map = require_map(self._world)
            self.cleaned_data["cell"] = cell = hex_map.find(typed)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return hex_map.name(cell)

    def clean(self) -> None:
        for n in self._positions:
            name = self.cleaned_data.get(f"outsider-{n}")
            rating = self.cleaned_data.get(f"rating-{n}", 0)
            if name and rating is None:
                self.add_error(f"rating-{n}", "Give their rating, for the underdog's bonus.")
            elif rating and name == "":
                self.add_error(f"outsider-{n}", "Give them a name.")
        if self.cleaned_data.get("dice") and step_in(self.data) != "roll":
            self.add_error("dice", "Tap “Use my dice” to roll with these, or clear them.")

    def setup(self) -> Setup:
        """As far as the form makes sense, so that ratings can show while it is filled in."""
        values = self.cleaned_data if self.is_bound else self.initial
        sides = tuple(
            SideSetup(
                posses=tuple(values.get(f"posses-{n}", ())),
                creatures={
                    slug: values[f"creature-{slug}-{n}"]
                    for slug in self._creatures
                    if values.get(f"creature-{slug}-{n}")
                },
                outsider=values.get(f"outsider-{n}", ""),
                outsider_rating=values.get(f"rating-{n}") or 0,
                steps_override=values.get(f"steps-{n}"),
                override_reason=values.get(f"reason-{n}", ""),
            )
            for n in self._positions
        )
        return Setup(
            sides,
            values.get("date") or self.initial["date"],
            night=values.get("time") == "night",
            name=values.get("name", ""),
            report=values.get("report", ""),
            played_on=values.get("played_on"),
            cell=values.get("cell"),
            where=values.get("where", ""),
            fielding=fielding_in(self.data) if self.is_bound else Fielding(),
            already_played=self.data.get("then") == "record",
            scenario=scenario_in(self.rules, values, self.old_scenario),
        )


def step_in(data: Any) -> str:
    """What was tapped. The Enter key rolls typed dice, and otherwise only shows the ratings."""
    if data.get("then") == "enter":
        return "roll" if data.get("dice", "").strip() else "weigh"
    return "weigh" if "weigh" in data else str(data.get("then", ""))


def each_on_its_own(data: QueryDict, seat: Seat) -> QueryDict:
    """Puts every posse on a side. Those beyond the most sides are dealt out as allies."""
    posses = Posse.objects.filter(world=seat.world, archived=False)
    numbers = [str(each.number) for each in posses.order_by(Alphabetical("name"), "number")]
    data = data.copy()
    for n in range(MAX_SIDES):
        data.setlist(f"posses-{n}", numbers[n::MAX_SIDES])
    return data


def _sides_to_offer(data: Any, initial: dict[str, Any]) -> int:
    """One more than are in use, since each has a field for every creature."""
    filled = [name for values in (data or {}, initial) for name in values if values.get(name)]
    used = [
        n + 2
        for n in range(MAX_SIDES)
        if any(name.endswith(f"-{n}") and name.startswith(_SIDE_FIELDS) for name in filled)
    ]
    return min(max([_SIDES_ON_OFFER, *used]), MAX_SIDES)


def numbers_in(values: list[str]) -> list[int]:
    return [int(each) for each in values if each.isdecimal() and len(each) < 10]


def _pairs_in(values: list[str]) -> dict[int, int]:
    pairs = (numbers_in(each.split(":")) for each in values)
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


def fielding_in(data: Any) -> Fielding:
    """An unticked box sends nothing, so the page also lists whom it showed."""
    fielded = numbers_in(data.getlist("fielded"))
    return Fielding(
        {number: number in fielded for number in (*numbers_in(data.getlist("shown")), *fielded)},
        _pairs_in(data.getlist("leader")),
        {
            piece: Carried(holder, _upgrades_in(data.getlist(f"upgrades-{piece}")))
            for piece, holder in _pairs_in(data.getlist("carrier")).items()
        },
    )


def _upgrades_in(values: list[str]) -> tuple[str, ...]:
    return tuple(each for each in " ".join(values).split() if each in UPGRADE_NAMES)


def initial_of(battle: Battle, lineup: Lineup) -> dict[str, Any]:
    initial: dict[str, Any] = {
        "name": battle.name,
        "date": battle.date,
        "time": "night" if battle.night else "day",
        "played_on": battle.played_on,
        "report": battle.report,
        "cell": battle.cell,
        "where": battle.where,
    }
    for side in lineup.sides:
        n, row = side.position, side.row
        initial |= {f"creature-{slug}-{n}": head for slug, head in row.creatures.items()}
        initial |= {
            f"posses-{n}": [each.number for each in side.lineup_posses],
            f"outsider-{n}": row.outsider,
            f"rating-{n}": row.outsider_rating if row.outsider else None,
            f"steps-{n}": row.steps_override,
            f"reason-{n}": row.override_reason,
        }
    return initial


class StartForm(Form):
    warned = shown_field()


class FieldedForm(Form):
    fielded = forms.BooleanField(widget=forms.HiddenInput, required=False)
