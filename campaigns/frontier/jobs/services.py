"""Taking a job, and asking an ally along."""

from dataclasses import replace

from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.saving import battle_that_is, save_lineup
from campaigns.battles.core.setup import lineup_problems, proposed_lineup
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.setup.rolling import setup_of
from campaigns.frontier.core.fights import plan_fight, why_no_fight
from campaigns.frontier.core.sites import Rider, require_present
from campaigns.frontier.jobs.board import battles_for
from campaigns.frontier.jobs.hauls import carried, plan_haul
from campaigns.frontier.jobs.solo import season_of
from campaigns.frontier.travel.services import depart
from campaigns.map.hex_map import load_map, require_map
from campaigns.models import Battle
from campaigns.models.frontier import Job
from posses.core.acts import Act, service, version_hash
from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse, Status
from rules.engine.jobs import MOST_TAKERS, has_jobs
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.scenarios import Scenario
from rules.engine.words import day, money

FRONTIER = JournalEntry.Kind.FRONTIER


def job_on_board(act: Act, number: int) -> Job:
    if not has_jobs(act.rules):
        raise Refusal("Jobs are switched off in this campaign's rules.")
    jobs = Job.objects.filter(world=act.world, number=number, on_board=True, void=False)
    if (job := jobs.filter(struck=False).first()) is None:
        raise Refusal("That job is no longer on the board.")
    return job


def require_untaken(job: Job) -> None:
    for battle in battles_for([job])[job.pk]:
        raise Refusal(f"{job.name} is {'done' if battle.settled_at else 'taken'} already.")
    if job.taken_by:
        raise Refusal(f"{job.name} has been taken already.")


def terms_of(job: Job) -> str:
    fields = ("name", "notice", "cell", "goal", "band", "threat", "reward", "last_day", "anywhere")
    return version_hash(*(getattr(job, name) for name in fields), job.kind)


@service
def take(act: Act, posse: Posse, number: int, was: str | None = None) -> JournalEntry:
    job, card = job_on_board(act, number), load_card(posse)
    require_untaken(job)
    require_as_shown(was, terms_of(job), "That job has been changed meanwhile. Read it again.")
    if job.only_for not in (0, posse.number):
        raise Refusal("That job was offered to another posse.")
    if job.last_day < act.world.date:
        raise Refusal(f"Its last day was {day(job.last_day)}.")
    hex_map = load_map(act.world)
    require_present(hex_map, card, job)
    if job.is_haul:
        return _take_haul(act, card, job)
    if reason := why_no_fight(card):
        raise Refusal(reason)
    if (season := season_of(act.seat)) and season.is_over:
        raise Refusal("The season is over. Begin another, and the board is yours again.")
    scenario, terms = Scenario.from_data(job.scenario), {"job": job, "reward": job.reward}
    battle, _ = plan_fight(act, card, job, hex_map, scenario, job.threat, ranked=False, **terms)
    # Noted, so that the move of the calendar that posted it can no longer be undone.
    act.change(job, taken_at=battle.number)
    text = f"{posse.name} took the job {job.name}, for {money(job.reward)}."
    return act.record(FRONTIER, text, [battle, posse, job], battle=battle.number)


def _take_haul(act: Act, card: PosseCard, job: Job) -> JournalEntry:
    number, hex_map = card.posse.number, require_map(act.world)
    for other in carried(act.world):
        if other.carrier == number:
            raise Refusal(f"A posse carries one haul at a time, and {card.name} has {other.name}.")
    plan = plan_haul(Rider(hex_map, card), job)
    if not plan.in_time:
        raise Refusal(plan.words)
    act.change(job, taken_at=act.next_number(), taken_by=number, carrier=number)
    march = plan.extra_hours, plan.march_days
    left = depart(act, hex_map, card.posse, [job.goal or 0], *march, must_change=False)
    text = f"{card.name} took the haul {job.name}, for {money(job.reward)}. {left}"
    return act.record(JournalEntry.Kind.TRAIL, text, [card.posse])


@service
def drop(act: Act, posse: Posse, number: int) -> JournalEntry:
    """House: it goes back to where it came from."""
    job = job_on_board(act, number)
    if job.carrier != posse.number or job.delivered_at:
        raise Refusal(f"{posse.name} is not carrying that.")
    act.change(job, taken_by=0, carrier=0)
    return act.record(FRONTIER, f"{posse.name} gave up the haul {job.name}.", [posse, job])


def _job_battle(act: Act, number: int) -> Battle:
    battle = battle_that_is(act, number, Status.PLANNED)
    if battle.job is None:
        raise Refusal("An ally comes along on a job, and this battle is not one.")
    return battle


def _ally_for(act: Act, battle: Battle, number: int) -> PosseCard:
    assert battle.job
    posse = Posse.objects.filter(world=act.world, number=number, archived=False).first()
    takers = load_lineup(act.world, battle).posses
    if posse is None or posse in takers:
        raise Refusal("Choose another posse that is riding in this campaign.")
    if len(takers) >= MOST_TAKERS or battle.job.only_for:
        raise Refusal("This job has no room for another posse.")
    card = load_card(posse)
    if reason := why_no_fight(card):
        raise Refusal(reason)
    require_present(load_map(act.world), card, battle.job)
    return card


def _join(act: Act, battle: Battle, card: PosseCard) -> JournalEntry:
    setup = setup_of(battle, load_lineup(act.world, battle))
    takers = replace(setup.sides[0], posses=(*setup.sides[0].posses, card.posse.number))
    lineup = proposed_lineup(act.world, replace(setup, sides=(takers, *setup.sides[1:])), battle)
    refuse_if(lineup_problems(lineup))
    battle.ally_asked = 0
    save_lineup(act, battle, lineup)
    text = f"{card.name} rides along on {battle.title}, for half of the reward."
    return act.record(FRONTIER, text, [battle, *lineup.posses], battle=battle.number)


@service
def ask_along(act: Act, number: int, ally: int) -> JournalEntry:
    """One that the asker runs comes at once. Another's owner must answer."""
    battle = _job_battle(act, number)
    card = _ally_for(act, battle, ally)
    if act.seat.runs(card.posse):
        return _join(act, battle, card)
    act.change(battle, ally_asked=ally)
    return act.record(FRONTIER, f"{card.name} was asked along on {battle.title}.", [battle, ally])


@service
def answer_asking(act: Act, posse: Posse, number: int, *, comes: bool) -> JournalEntry:
    battle = _job_battle(act, number)
    if battle.ally_asked != posse.number:
        raise Refusal(f"{posse.name} is no longer asked along.")
    if comes:
        return _join(act, battle, _ally_for(act, battle, posse.number))
    act.change(battle, ally_asked=0)
    return act.record(FRONTIER, f"{posse.name} stays out of {battle.title}.", [battle, posse])
