"""Planning, starting, editing and calling off a battle."""

import random
from dataclasses import replace
from typing import Any

from campaigns.battles.core.cautions import call_off_warnings, scenario_cautions, start_warnings
from campaigns.battles.core.consent import (
    ask_again,
    ask_consent,
    needs_consent,
    require_consent,
    withdraw_challenges,
)
from campaigns.battles.core.drafts import draft_of, is_open_to
from campaigns.battles.core.limits import crowd_problems, limit_problems, models_in
from campaigns.battles.core.lineup import Fielding, Lineup, line_up
from campaigns.battles.core.loading import digest_on, fielding_of, load_lineup, refield, rules_of
from campaigns.battles.core.marches import return_penalties, take_penalties
from campaigns.battles.core.private_objectives import dealt_in, visible_to
from campaigns.battles.core.saving import battle_that_is, save_battle, save_lineup
from campaigns.battles.core.scenario import scenario_words, with_scenario
from campaigns.battles.core.setup import (
    Setup,
    fill,
    lineup_problems,
    proposed_lineup,
    setup_version,
)
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.core.starts import Start, start_of
from campaigns.battles.setup.rolling import (
    ScenarioDice,
    can_roll,
    scenario_version,
    setup_of,
    unchosen,
)
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from posses.core.acts import Act, Unchanged, require_unchanged, service, version_hash
from posses.core.recalculate import recalculate
from posses.models import JournalEntry, Outing, Posse, Status
from rules.engine.calendar import Moment
from rules.engine.dice import Faces
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.scenarios import Scenario, has_scenarios
from rules.engine.words import counted, sentence

_BATTLE = JournalEntry.Kind.BATTLE


def _record(act: Act, battle: Battle, lineup: Lineup, text: str, start: Start) -> JournalEntry:
    for side in lineup.sides:
        if side.row.steps_override is not None:
            steps = counted(side.row.steps_override, "underdog step")
            text += f" {side.name}: {steps} by the game master's word."
            text += f" Reason: {sentence(side.row.override_reason)}"
    noted = start.stored() if battle.started_at else {}
    told = " ".join([text, *start.warnings])
    return act.record(_BATTLE, told, [battle, *lineup.posses], battle=battle.number, **noted)


def _require_allowed(act: Act, battle: Battle, lineup: Lineup, old: Lineup | None = None) -> None:
    refuse_if([*lineup_problems(lineup), *limit_problems(lineup, battle, old)])
    if act.seat.is_game_master:
        return
    if not any(act.seat.keeps(posse) for posse in lineup.posses):
        raise Refusal("Players set up only the battles that their own posse is in.")
    given = {side.position: side.row.steps_override for side in old.sides} if old else {}
    if any(side.row.steps_override != given.get(side.position) for side in lineup.sides):
        raise Refusal("Only a game master sets the underdog steps.")


def _begin(act: Act, battle: Battle, as_of: Moment | None) -> None:
    battle.recorded_at = act.next_number()
    battle.status, battle.started_at = Status.STARTED, act.next_number()
    battle.rulebook_id = digest_on(act.world, as_of.date if as_of else None)
    if act.seat.lone and battle.moment > act.world.now:
        act.change(act.world, date=battle.date, night=battle.night)


def _write(
    act: Act, battle: Battle, lineup: Lineup, as_of: Moment | None = None, warned: str | None = None
) -> Start:
    """`warned` is the version of the warnings that the page showed."""
    if not battle.started_at:
        save_lineup(act, battle, lineup)
        return Start()
    warnings = start_warnings(lineup, battle.moment)
    if warnings and warned not in (None, version_hash(warnings)):
        raise Refusal(*warnings, "Nothing was changed yet. Tap again to go ahead.")
    before = Posse.objects.filter(world=act.world, outings__battle=battle.number)
    dropped = [posse for posse in before if posse not in lineup.posses]
    joining = [each.posse for each in lineup.lineup_posses if each.card]
    if dropped:
        return_penalties(act, battle, dropped)
    save_lineup(act, battle, lineup)
    take_penalties(act, battle, joining, as_of)
    # A start closes the Injury choices that were open.
    recalculate(act, [*dropped, *lineup.posses])
    return Start(as_of, warnings)


def create(
    act: Act, setup: Setup, *, start: bool = False, warned: str | None = None, **terms: Any
) -> tuple[Battle, Lineup, Start]:
    """`terms` are more of the battle's fields, such as its job or its stake."""
    setup = replace(setup, already_played=start and setup.already_played)
    setup = with_scenario(act.rules, setup, Scenario())
    battle = act.new(
        Battle,
        rulebook_id=act.world.rulebook_id,
        played_on=act.world.real_date(),
        report=setup.report,
        recorded_at=act.next_number(),
        **terms,
    )
    fill(battle, setup)
    lineup, as_of = proposed_lineup(act.world, setup, battle), setup.as_of(act.world)
    _require_allowed(act, battle, lineup)
    if setup.cell is None and setup.date >= act.world.date and (hex_map := load_map(act.world)):
        posses = Posse.objects.filter(pk__in=[each.pk for each in lineup.posses])
        camps = {hex_map.cell_of(each) for each in posses.select_related("traveller")}
        if len(camps) == 1:
            battle.cell = camp = camps.pop()
            battle.where = hex_map.name(camp)
    if start:
        _begin(act, battle, as_of)
    return battle, lineup, _write(act, battle, lineup, as_of, warned)


@service
def set_up(
    act: Act, setup: Setup, *, start: bool = False, warned: str | None = None
) -> JournalEntry:
    if start and needs_consent(act.seat, (n for side in setup.sides for n in side.posses)):
        start = False
    battle, lineup, begun = create(act, setup, start=start, warned=warned)
    verb = "began" if start else "was planned"
    text = f"{battle.title} {verb} on {battle.moment}."
    if lineup.scenario:
        text += f" {scenario_words(lineup)}"
    text += ask_consent(act, battle, lineup.posses)
    return _record(act, battle, lineup, text, begun)


def create_rolled(
    act: Act, setup: Setup, faces: Faces = (), rng: random.Random | None = None, **terms: Any
) -> tuple[Battle, Lineup, str]:
    """Plans a battle, and rolls the parts of its scenario that are not chosen.

    Also returns the roll in words, for the journal. Rules with no scenarios roll nothing.
    """
    if not has_scenarios(act.rules):
        return *create(act, setup, **terms)[:2], ""
    dice = ScenarioDice(unchosen(act.rules, setup.scenario), faces, rng)
    rolled = replace(setup, scenario=dice.roll(act.rules, setup.scenario))
    battle, lineup, _ = create(act, rolled, **terms)
    return battle, lineup, dice.words(lineup)


@service
def set_up_rolled(
    act: Act, setup: Setup, faces: Faces = (), rng: random.Random | None = None
) -> JournalEntry:
    battle, lineup, rolled = create_rolled(act, setup, faces, rng)
    text = f"{battle.title} was planned on {battle.moment}. {rolled}".strip()
    text += ask_consent(act, battle, lineup.posses)
    return _record(act, battle, lineup, text, Start())


@service
def roll_scenario(
    act: Act, number: int, dice: ScenarioDice, was: str | None = None
) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED, Status.STARTED)
    old = load_lineup(act.world, battle)
    told = "Someone has changed the scenario meanwhile, so nothing was rolled. Look again first."
    require_as_shown(was, scenario_version(battle), told)
    scenario = dice.roll(old.rules, old.scenario)
    if not can_roll(battle, old.rules):
        raise Refusal("This battle is under way. Edit it to change its scenario.")
    setup = replace(setup_of(battle, old), scenario=scenario)
    setup = with_scenario(old.rules, setup, old.scenario)
    fill(battle, setup)
    lineup = proposed_lineup(act.world, setup, battle)
    if old.scenario.showdown and len(lineup.sides) < 2:
        raise Refusal("Without the Showdown there is nobody to fight. Add another side first.")
    _require_allowed(act, battle, lineup, old)
    save_lineup(act, battle, lineup)
    text = f"The scenario of {battle.title}. {dice.words(lineup)}"
    return act.record(JournalEntry.Kind.ROLL, text, [battle, *lineup.posses])


@service
def edit(
    act: Act, number: int, setup: Setup, was: str | None = None, warned: str | None = None
) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED, Status.STARTED, unless=is_open_to)
    draft = draft_of(act.seat, battle)
    if battle.threat and not act.seat.is_game_master:
        raise Refusal("Only a game master changes the terms of a job or of a guarded claim.")
    old, sheet, version = draft.lineup, draft.sheet, setup_version(battle, draft.lineup)
    require_unchanged(was, version, f"it is {old.matchup}, on {battle.moment}.")
    as_of = None if draft.corrects else _follow_date(act, battle, setup)
    setup = with_scenario(rules_of(act.world, battle), setup, old.scenario)
    fill(battle, setup)
    battle.report = setup.report
    lineup = proposed_lineup(act.world, replace(setup, already_played=False), battle)
    _require_allowed(act, battle, lineup, old)
    same_rosters = fielding_of(lineup) == fielding_of(old)
    if same_rosters and setup_version(battle, lineup) == version:
        raise Unchanged
    sheet.follow_edit(old, lineup)
    if not same_rosters:
        sheet.confirmed = {}
    text = f"{battle.title} was edited."
    if lineup.scenario != old.scenario:
        text = " ".join([text, scenario_words(lineup), *scenario_cautions(battle, old, lineup)])
    if visible_to(act.seat, battle, lineup).keys() & _hidden(act, battle, old):
        text += " That shows its private objectives to the game master, who had a posse in it."
    if draft.corrects:
        sheet.keep_kills(old, lineup)
        sheet.setup, sheet.report = setup, setup.report
        return draft.save(act, text)
    battle.sheet = sheet.stored() or None
    text += ask_consent(act, battle, lineup.posses, old.posses)
    begun = _write(act, battle, lineup, as_of, warned)
    return _record(act, battle, lineup, text, begun)


def _hidden(act: Act, battle: Battle, lineup: Lineup) -> set[int]:
    return dealt_in(lineup).keys() - visible_to(act.seat, battle, lineup).keys()


def _follow_date(act: Act, battle: Battle, setup: Setup) -> Moment | None:
    """A battle entered as already played takes the rules and march penalties of its new date."""
    entered = start_of(act.world, battle).as_of
    if entered is None or entered == setup.moment:
        return entered
    as_of = replace(setup, already_played=True).as_of(act.world)
    battle.rulebook_id = digest_on(act.world, as_of.date if as_of else None)
    save_battle(battle)
    return_penalties(act, battle)
    take_penalties(act, battle, None, as_of)
    return as_of


@service
def start(act: Act, number: int, warned: str | None = None) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED)
    battle.played_on = act.world.real_date()
    lineup = load_lineup(act.world, battle)
    battle.ally_asked = 0
    require_consent(act, battle, lineup.posses)
    refuse_if([*lineup_problems(lineup), *crowd_problems(models_in(lineup, battle))])
    _begin(act, battle, None)
    begun = _write(act, battle, lineup, warned=warned)
    return _record(act, battle, lineup, f"{battle.title} began on {battle.moment}.", begun)


@service
def field(act: Act, number: int, posse: Posse, member: int, *, fielded: bool) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED)
    old = load_lineup(act.world, battle)
    own = (each for part in old.lineup_posses if part.posse == posse for each in part.fighters)
    fighter = next((each for each in own if each.number == member), None)
    if fighter is None:
        raise Refusal("That one is not in this battle.")
    if fighter.fielded == fielded:
        raise Unchanged
    choice = Fielding({member: fielded})
    lineup = line_up(
        old.rules,
        (
            (side.row, [refield(old.rules, each, choice) for each in side.lineup_posses])
            for side in old.sides
        ),
        old.scenario,
        battle,
    )
    refuse_if([*lineup_problems(lineup), *limit_problems(lineup, battle, old)])
    save_lineup(act, battle, lineup)
    text = f"{fighter.name} {'is fielded in' if fielded else 'sits out'} {battle.title}."
    return act.record(JournalEntry.Kind.RECORD, text, [battle, posse, member])


@service
def call_off(act: Act, number: int, *, cancel: bool, was: str | None = None) -> JournalEntry:
    """Cancel it, or put it back to planned. What was recorded for it is kept."""
    sources = (Status.PLANNED, Status.STARTED) if cancel else (Status.STARTED, Status.CANCELLED)
    battle = battle_that_is(act, number, *sources)
    require_as_shown(was, battle.status, f"This battle is {battle.status} now. Look again first.")
    if battle.status == Status.CANCELLED and (battle.job_id or battle.claim_id):
        raise Refusal("Its job or its claim went free when it was cancelled. Take that up afresh.")
    warnings, was_cancelled = list(call_off_warnings(battle)), battle.status == Status.CANCELLED
    battle.status, battle.started_at = Status.CANCELLED if cancel else Status.PLANNED, None
    save_battle(battle)
    return_penalties(act, battle)
    Outing.objects.filter(world=act.world, battle=number).update(started_at=None)
    lineup = load_lineup(act.world, battle)
    save_lineup(act, battle, lineup)
    recalculate(act, lineup.posses)
    text = f"{battle.title} was {'cancelled' if cancel else 'put back to planned'}."
    if cancel:
        withdraw_challenges(battle)
    elif was_cancelled:
        text += ask_again(act, battle, lineup.posses)
    return act.record(_BATTLE, text, [battle, *lineup.posses], warnings=warnings)
