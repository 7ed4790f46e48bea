"""Plans a night's battles from a draw, and takes a posse out of one again."""

import random
from collections.abc import Iterator

from campaigns.battles.core.consent import challenges_to
from campaigns.battles.core.saving import save_battle
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.setup import replanning
from campaigns.battles.setup.services import create_rolled
from campaigns.frontier.core.fights import plan_fight
from campaigns.frontier.jobs.board import roll_job
from campaigns.models import Battle
from campaigns.models.frontier import Job, Threat
from campaigns.models.map import Meeting
from campaigns.models.nights import GameNight, OddChoice
from campaigns.seasons.nights.draw import Draw, Plan, Sides, draw_for, posses_at
from campaigns.seasons.nights.listing import open_night
from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.core.previews import Changes
from posses.core.today import latest_moment
from posses.models import JournalEntry, Outing, Status
from rules.engine.calendar import Moment
from rules.engine.opposition import reward_for
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.scenarios import Scenario
from rules.engine.schema.scenarios import MAX_SIDES
from rules.engine.words import counted, listed

_STANDING = (Status.PLANNED, Status.STARTED, Status.SETTLED)


def battle_of(night: GameNight, posse: int) -> Battle | None:
    own = Outing.objects.filter(world=night.world_id, posse__number=posse).values("battle")
    return night.battles.filter(status__in=_STANDING, number__in=own).first()


def _give_up(battle: Battle) -> None:
    """One that was arranged before the night waits for another."""
    if battle.claim_id or (battle.name and not battle.job_id) or challenges_to(battle).exists():
        battle.game_night = None
        battle.save(update_fields=["game_night"])
        return
    replanning.cancel(battle)
    Job.objects.filter(pk=battle.job_id or 0).update(struck=True)
    Meeting.objects.filter(battle=battle).update(waiting=True, battle=None)


def unseat(act: Act, night: GameNight, posse: int) -> str:
    """Returns what that did, for the journal. The caller saves the night's `odd`."""
    night.odd.pop(str(posse), None)
    if (battle := battle_of(night, posse)) is None:
        return ""
    if battle.status != Status.PLANNED:
        raise Refusal(f"{battle.title} has begun. Put it back to planned first, on its page.")
    staked = battle.claim_id and posse in (battle.challenger, battle.defender)
    if not staked and replanning.leave(act, battle, posse):
        # Whoever made it three is now half of a pair.
        for number in Outing.objects.filter(world=act.world, battle=battle.number).values_list(
            "posse__number", flat=True
        ):
            night.odd.pop(str(number), None)
        return f" The battle goes on as {battle.title}."
    _give_up(battle)
    return f" {battle.title} is off for the night."


def take_back(act: Act, night: GameNight) -> None:
    battles = list(night.battles.filter(status__in=_STANDING))
    if begun := [each.title for each in battles if each.status != Status.PLANNED]:
        raise Refusal(f"Play has begun: {listed(begun)}. End the night instead.")
    for battle in battles:
        _give_up(battle)
    night.paired, night.odd = False, {}
    night.save(update_fields=["paired", "odd"])


@service
def unpair(act: Act, number: int) -> JournalEntry:
    night = open_night(act, number)
    if not night.paired:
        raise Refusal("The pairings have been taken back already.")
    take_back(act, night)
    return act.record(JournalEntry.Kind.NIGHT, "The night's pairings were taken back.", [night])


def plan_problems(draw: Draw, plan: Plan) -> Iterator[str]:
    for sides in plan.tables:
        names = listed(draw.entrants[number].name for number in sorted(posses_at(sides)))
        if len(sides) < 2:
            yield f"There is nobody to fight at the table of {names}. Move someone there."
        elif len(sides) > MAX_SIDES:
            yield f"A battle has {MAX_SIDES} sides at most, and {names} would make {len(sides)}."
    if plan.odd_choice == OddChoice.THIRD and not all(
        draw.third_side_at(plan, e) for e in plan.odd
    ):
        yield "No battle can take a third side. Choose something else for the odd one out."
    if not (plan.tables or plan.odd):
        yield "Nobody is waiting for a table."


def _plan_table(
    act: Act, draw: Draw, sides: Sides, now: Moment, scenario: Scenario, rng: random.Random
) -> tuple[Battle, str]:
    if arranged := draw.arranged_as(sides):
        battle = arranged.battle
        battle.game_night = draw.night
        if battle.moment < now:
            battle.date, battle.night, battle.rank = now.date, now.night, 0
        save_battle(battle)
        return battle, ""
    meeting = draw.meeting_of(sides)
    setup = Setup(
        tuple(map(SideSetup, sides)),
        now.date,
        now.night,
        cell=meeting.cell if meeting else None,
        where=meeting.place if meeting else "",
        scenario=scenario,
    )
    battle, _, rolled = create_rolled(act, setup, rng=rng, game_night=draw.night)
    if meeting:
        act.change(meeting, waiting=False, battle=battle)
    return battle, rolled


def _plan_job(act: Act, night: GameNight, card: PosseCard, rng: random.Random) -> Battle:
    if (job := roll_job(act, None, [], rng, [Threat.EASY, Threat.DEADLY])) is None:
        raise Refusal("These rules have no job to give. Choose something else for the odd one out.")
    job.threat, job.reward = Threat.FAIR, reward_for(act.rules, Threat.FAIR)
    job.anywhere, job.extra, job.only_for = True, True, card.posse.number
    job.taken_at = act.next_number()
    job.save()
    terms = {"job": job, "reward": job.reward, "game_night": night}
    return plan_fight(act, card, job, None, Scenario.from_data(job.scenario), job.threat, **terms)[
        0
    ]


@service
def pair(
    act: Act,
    number: int,
    plan: Plan | None = None,
    *,
    private: bool = False,
    was: str | None = None,
    rng: random.Random | None = None,
) -> JournalEntry:
    """Seats those who have no table yet. Without a plan, as the rules propose."""
    night, rng = open_night(act, number), rng or random.SystemRandom()
    draw = draw_for(act.world, night)
    require_as_shown(was, draw.version, "Someone has come or gone meanwhile. Look again first.")
    plan = plan or draw.proposal
    refuse_if(plan_problems(draw, plan))
    third = plan.odd_choice == OddChoice.THIRD
    joins = {each: draw.third_side_at(plan, each) for each in plan.odd if third}
    at = {each.sides: each.battle for each in draw.seated}
    for each in list(map(int, night.odd)):
        if each in draw.entrants:
            unseat(act, night, each)
    now, scenario, told = latest_moment(act.world), Scenario(private=private), []
    for sides in plan.tables:
        at[sides], rolled = _plan_table(act, draw, sides, now, scenario, rng)
        told.append((at[sides], f"{draw.why(sides)} {rolled}".strip()))
    text = f"The night was paired, with {counted(len(plan.tables), 'battle')}."
    if night.paired:
        text = " ".join(f"{battle.title} was added to the night." for battle, _ in told)
    for each in plan.odd:
        odd, night.odd[str(each)] = draw.entrants[each], str(plan.odd_choice)
        if sides := joins.get(each) or ():
            at[sides].refresh_from_db()
            replanning.add_side(act, at[sides], each)
        elif plan.odd_choice == OddChoice.JOB:
            job = _plan_job(act, night, load_card(odd.posse), rng)
            told.append((job, "A fair job, for the odd one out."))
        text += f" {odd.name} is the odd one out, and {OddChoice(plan.odd_choice).label.lower()}."
    seated = {*plan.odd, *(n for sides in plan.tables for n in posses_at(sides))}
    # Whoever was left out by hand is not playing, and so not waiting.
    night.answers |= {str(each): each in seated for each in draw.entrants}
    night.paired = True
    night.save(update_fields=["paired", "odd", "answers"])
    changes = [Changes(title=each.title, lines=[why], highlights=[]) for each, why in told]
    about = [night.number, *(battle.number for battle, _ in told), *seated]
    return act.record(JournalEntry.Kind.NIGHT, text.strip(), about, changes=changes)
