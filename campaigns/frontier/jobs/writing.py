"""The game master's own jobs."""

from datetime import timedelta
from typing import Any

from django import forms

from campaigns.battles.core.stale import StepForm, require_as_shown
from campaigns.frontier.jobs.services import FRONTIER, job_on_board, require_untaken, terms_of
from campaigns.frontier.travel.routes import route_through
from campaigns.map.hex_map import HexMap, load_map
from campaigns.models.frontier import Job, Threat
from posses.core.acts import Act, differing, service
from posses.models import JournalEntry, World
from rules.engine import jobs
from rules.engine.opposition import reward_for
from rules.engine.refusal import Refusal
from rules.engine.rulebook import offered
from rules.engine.scenarios import name_of
from rules.engine.schema.base import MAX_PRICE
from rules.engine.words import day
from rules.fields import GameDate
from trailboss.text.labels import distinct
from trailboss.web.forms import Prose, Text, WholeNumber, chips, tick

NOTICE_LENGTH = 1000
MOST_JOBS = 100
_USUAL_DAYS = 14


def _select(label: str, names: dict[str, str], **options: Any) -> forms.Field:
    choices = list(zip(names, distinct(names.values()), strict=True))
    return forms.ChoiceField(label=label, choices=choices, required=False, **options)


class JobForm(StepForm):
    name = Text("Title", 100)
    notice = Prose("Notice", NOTICE_LENGTH)
    threat = chips("Threat", Threat.choices, initial=Threat.FAIR)
    reward = WholeNumber(
        "Reward ($)", 0, MAX_PRICE, required=False, help_text="Leave it out for the usual."
    )
    last_day = GameDate(label="Last day")

    def __init__(self, data: Any, world: World, hex_map: HexMap | None, job: Job | None) -> None:
        initial: dict[str, Any] = {"last_day": world.date + timedelta(days=_USUAL_DAYS)}
        if job:
            names = ("name", "notice", "reward", "last_day", "band", "kind", "anywhere")
            initial = {name: getattr(job, name) for name in names}
            initial |= {"was": terms_of(job), "threat": job.threat or Threat.FAIR}
        super().__init__(data, initial=initial)
        rules = world.rules
        bands = {
            s: e.name for s, e in rules.bands.items() if not e.retired or (job and job.band == s)
        }
        kinds = {
            slug: f"{each.name}: {name_of(rules, jobs.scenario_for(rules, each)) or 'Shootout'}"
            for slug, each in rules.job_kinds.items()
            if (each.sort == "fight" and slug in offered(rules.job_kinds))
            or (job and job.kind == slug)
        }
        self.fields["band"] = _select("Foes", bands)
        self.fields["kind"] = _select("Scenario", {"": "A plain shootout"} | kinds)
        if hex_map:
            for name, cell in (("where", job.cell), ("goal", job.goal)) if job else ():
                self.initial[name] = "" if cell is None else hex_map.name(cell)
            self.fields["where"] = Text("Where", 100, help_text="A town, or a hex such as K12.")
            self.fields["goal"] = Text(
                "Carry it to",
                100,
                required=False,
                help_text="A town makes it a haul, with no foes.",
            )
            self.fields["anywhere"] = tick("Waive the ride: it can be taken from anywhere")


def _fields(act: Act, typed: dict[str, Any]) -> dict[str, Any]:
    rules, hex_map = act.rules, load_map(act.world)
    if typed["last_day"] < act.world.date:
        raise Refusal(f"That is past: it is {day(act.world.date)}.", field="last_day")
    fields = {
        name: typed[name] for name in ("name", "notice", "last_day", "threat", "band", "kind")
    }
    usual = reward_for(rules, typed["threat"])
    if hex_map and typed.get("where"):
        cell = hex_map.find(typed["where"], "where")
        hex_map.require_passable(cell, "where")
        fields |= {"cell": cell, "goal": None, "anywhere": typed["anywhere"]}
        if typed["goal"]:
            goal = hex_map.find(typed["goal"], "goal")
            if goal not in hex_map.towns or goal == cell:
                raise Refusal("A haul goes to a town, other than where it starts.", field="goal")
            miles = len(route_through(hex_map, cell, [goal])) * hex_map.grid.hex_miles
            usual = jobs.haul_pay(rules, miles)
            fields |= {"goal": goal, "band": "", "threat": ""}
    if fields["threat"] and fields["band"] not in rules.bands:
        raise Refusal("Choose its foes.", field="band")
    kind = rules.job_kinds.get(fields["kind"]) if fields["threat"] else None
    fields["scenario"] = jobs.scenario_for(rules, kind).as_data() if kind else {}
    return fields | {"reward": usual if typed["reward"] is None else typed["reward"]}


@service
def write(act: Act, typed: dict[str, Any]) -> JournalEntry:
    if not jobs.has_jobs(act.rules):
        raise Refusal("Jobs are switched off in this campaign's rules.")
    posted = Job.objects.filter(world=act.world, on_board=True, void=False, struck=False)
    if posted.filter(extra=True).count() >= MOST_JOBS:
        raise Refusal(f"The board holds {MOST_JOBS} jobs of your own. Strike one first.")
    job = act.create(Job, extra=True, **_fields(act, typed))
    return act.record(FRONTIER, f"A job was posted: {job.name}.", [job], event=True)


@service
def change(act: Act, number: int, typed: dict[str, Any]) -> JournalEntry:
    job = job_on_board(act, number)
    require_untaken(job)
    told = "Someone changed this job meanwhile. Send it again to replace that."
    require_as_shown(typed["was"], terms_of(job), told)
    act.change(job, **differing(job, **_fields(act, typed)))
    return act.record(FRONTIER, f"The job {job.name} was changed.", [job], event=True)


@service
def strike(act: Act, number: int) -> JournalEntry:
    job = job_on_board(act, number)
    if not job.is_haul or job.delivered_at:
        require_untaken(job)
    act.change(job, struck=True)
    return act.record(FRONTIER, f"The job {job.name} was struck off the board.", [job], event=True)
