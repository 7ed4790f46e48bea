"""Starting a campaign or a lone posse, and choosing its rules."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.club import services
from campaigns.club.forms import row_choice
from campaigns.models import Campaign
from posses.core.submitting import Values, posted, submit
from posses.models import Posse
from posses.roster.forms import NAME_LENGTH, FoundForm
from rules.editing.additions import ADDITIONS
from rules.editing.lineage import without_retired
from rules.editing.shape import plain
from rules.engine.calendar import start_date
from rules.engine.rulebook import SHORT_SEASON_KILLS, Rules, default_rules, preset
from rules.fields import GameDate
from trailboss.accounts.access import user_of
from trailboss.models import User
from trailboss.web.forms import Form, Text, chips, tick, two_lines
from trailboss.web.idempotency import Done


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
    skill_check = values.pop("skill_check") or None
    if source := values.pop("rules_of", None):
        data = without_retired(plain(source.world.rules))
        data["combat"]["skill_check"] = skill_check or data["combat"]["skill_check"]
        return Rules.model_validate(data)
    return preset(short_season=short, skill_check=skill_check)


def _with_frontier(rules: Rules, *, wanted: bool, copied: bool) -> Rules:
    """Copied rules keep the frontier that they have."""
    frontier = ADDITIONS["frontier"]
    if wanted and frontier.on_offer(rules):
        return Rules.model_validate(frontier.added_to(plain(rules)))
    if wanted or copied:
        return rules
    return Rules.model_validate(frontier.switched(plain(rules), on=False))


class StartForm(Form):
    name = Text("Name of the campaign", NAME_LENGTH)
    start = GameDate(label="It starts on", initial=lambda: start_date(default_rules()))

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        _add_rule_fields(self)
        self.fields["frontier"] = tick(
            "Play with the frontier",
            help_text="Jobs against foes that play themselves, claims to fight over, and downtime "
            "between battles. You can add it at any time.",
        )
        own = Campaign.objects.filter(memberships__user=user)
        if own.exists():
            self.fields["rules_of"] = row_choice(
                "Or copy the rules of",
                own,
                "name",
                "No other campaign",
                help_text="Its published house rules take the place of the choice above.",
            )
            self.order_fields(["name", "start", "season", "rules_of"])


class LoneFoundForm(FoundForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data, default_rules())
        _add_rule_fields(self)


@login_required
def start(request: HttpRequest) -> HttpResponse:
    def begin(values: Values) -> Done:
        copied = bool(values.get("rules_of"))
        rules = _with_frontier(take_rules(values), wanted=values.pop("frontier"), copied=copied)
        campaign = services.start_campaign(user_of(request), rules=rules, **values)
        return Done(f"{campaign.name} has begun.", campaign.get_absolute_url())

    form = StartForm(posted(request), user_of(request))
    return submit(
        request, None, form, begin, home=reverse("home"), title="Start a campaign", verb="Start it"
    )


def founded(posse: Posse) -> Done:
    return Done(f"{posse.name} rode into town.", posse.get_absolute_url())


@login_required
def found_alone(request: HttpRequest) -> HttpResponse:
    def found(values: Values) -> Done:
        rules = take_rules(values)
        return founded(services.found_lone_posse(user_of(request), rules, **values))

    form = LoneFoundForm(posted(request))
    return submit(
        request, None, form, found, home=reverse("home"), template="posses/roster/found.html"
    )
