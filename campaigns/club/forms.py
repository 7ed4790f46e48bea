from typing import Any

from django import forms

from posses.roster.forms import NAME_LENGTH, FoundForm
from posses.seats import Seat
from posses.submitting import EditForm
from rules.engine.calendar import start_date
from rules.engine.rulebook import SHORT_SEASON_KILLS, Rules, default_rules, preset
from rules.fields import GameDate
from trailboss.forms import Form, Text, chips, two_lines
from trailboss.models import User


def _add_rule_fields(form: forms.BaseForm) -> None:
    kills = default_rules().levels.kills_per_level
    seasons = {
        "default": two_lines(
            "Default rules", f"A level for every {kills} kills, as the game has it."
        ),
        "short": two_lines(
            "Short season",
            f"A level for every {SHORT_SEASON_KILLS} kills, with Skill as a bonus.",
        ),
    }
    readings = {
        "": two_lines("Go by the rules above", "As written by default; a bonus in a Short season."),
        "as_written": two_lines("As written", "Roll at least your Skill. Skill 4 needs 4+."),
        "bonus": two_lines("Skill is a bonus", "Roll at least 13 - Skill. Skill 4 needs 9+."),
    }
    form.fields["season"] = chips("Rules", seasons, initial="default")
    form.fields["skill_check"] = chips(
        "Skill checks",
        readings,
        required=False,
        initial="",
        help_text="As written, the +1 Skill that levels bring makes checks harder.",
    )


def take_rules(values: dict[str, Any]) -> Rules:
    """Removes the rule fields from cleaned values."""
    short = values.pop("season") == "short"
    return preset(short_season=short, skill_check=values.pop("skill_check") or None)


class StartForm(Form):
    name = Text("Name of the campaign", NAME_LENGTH)
    start = GameDate(label="It starts on", initial=lambda: start_date(default_rules()))

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        _add_rule_fields(self)


class LoneFoundForm(FoundForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data, default_rules())
        _add_rule_fields(self)


def owner_field(seat: Seat, initial: int | None) -> forms.Field:
    players = User.objects.filter(memberships__campaign=seat.world.pk).order_by("folded_name")
    return forms.ModelChoiceField(
        players,
        label="Played by",
        required=False,
        initial=initial,
        empty_label="Nobody yet: the game master runs it",
    )


class CampaignFoundForm(FoundForm):
    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data, seat.world.rules)
        if seat.is_game_master:
            self.fields["owner"] = owner_field(seat, None)


class OwnerForm(Form):
    def __init__(self, data: Any, seat: Seat, owner: int | None) -> None:
        super().__init__(data)
        self.fields["owner"] = owner_field(seat, owner)


class CampaignForm(EditForm):
    name = Text("Name of the campaign", NAME_LENGTH)


class SwitchForm(Form):
    on = forms.BooleanField(widget=forms.HiddenInput, required=False)
