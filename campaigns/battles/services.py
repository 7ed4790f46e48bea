"""A battle's life until it is settled."""

from django.utils import timezone

from campaigns.aftermath.drafts import draft_of, is_open_to
from campaigns.battles.lineup import Fielding, Lineup
from campaigns.battles.marches import return_penalties, take_penalties
from campaigns.battles.mustering import digest_on, load_lineup, refield
from campaigns.battles.saving import battle_that_is, save_battle, save_lineup
from campaigns.battles.setup import Setup, fill, lineup_problems, proposed_lineup, setup_stamp
from campaigns.map.atlas import load_atlas
from campaigns.models import Battle
from posses.acts import Act, require_unchanged, service
from posses.models import JournalEntry, Outing, Posse, Status
from posses.reckoning import reckon
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.words import counted, sentence

_BATTLE = JournalEntry.Kind.BATTLE


def _record(act: Act, battle: Battle, lineup: Lineup, text: str) -> JournalEntry:
    for flank in lineup.flanks:
        if flank.side.steps_override is not None:
            steps = counted(flank.side.steps_override, "underdog step")
            text += f" {flank.name}: {steps} by the game master's word."
            text += f" Reason: {sentence(flank.side.override_reason)}"
    return act.record(_BATTLE, text, [battle, *lineup.posses], battle=battle.number)


def _write(act: Act, battle: Battle, lineup: Lineup, *, starting: bool = False) -> None:
    refuse_if(lineup_problems(lineup))
    if starting or battle.pk is None:
        battle.recorded_at = act.next_number()
    if starting:
        battle.status, battle.started_at = Status.STARTED, act.next_number()
        battle.rulebook_id = digest_on(act.world, battle.date)
        if act.seat.lone and battle.moment > act.world.now:
            act.change(act.world, date=battle.date, night=battle.night)
    before = list(Posse.objects.filter(world=act.world, outings__battle=battle.number))
    save_lineup(act, battle, lineup)
    if starting:
        take_penalties(act, battle)
    # A start closes the Injury choices that were open.
    if battle.started_at:
        reckon(act, list(dict.fromkeys([*before, *lineup.posses])))


def create(act: Act, setup: Setup, *, start: bool = False) -> tuple[Battle, Lineup]:
    battle = act.new(Battle, rulebook_id=act.world.rulebook_id, played_on=timezone.localdate())
    fill(battle, setup)
    lineup = proposed_lineup(act.world, setup)
    _require_own_posse(act, lineup)
    if setup.cell is None and setup.date >= act.world.date and (atlas := load_atlas(act.world)):
        posses = Posse.objects.filter(pk__in=[each.pk for each in lineup.posses])
        camps = {atlas.cell_of(each) for each in posses.select_related("traveller")}
        if len(camps) == 1:
            battle.cell = camp = camps.pop()
            battle.where = atlas.name(camp)
    _write(act, battle, lineup, starting=start)
    return battle, lineup


@service
def set_up(act: Act, setup: Setup, *, start: bool = False) -> JournalEntry:
    battle, lineup = create(act, setup, start=start)
    verb = "began" if start else "was planned"
    return _record(act, battle, lineup, f"{battle.title} {verb} on {battle.moment}.")


@service
def edit(act: Act, number: int, setup: Setup, was: str | None = None) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED, Status.STARTED, unless=is_open_to)
    draft = draft_of(act.seat, battle)
    old, sheet = draft.lineup, draft.sheet
    require_unchanged(was, setup_stamp(battle, old), f"it is {old.matchup}, on {battle.moment}.")
    fill(battle, setup)
    lineup = proposed_lineup(act.world, setup, battle)
    _require_own_posse(act, lineup)
    sheet.follow_edit(old, lineup)
    if draft.corrects:
        refuse_if(lineup_problems(lineup))
        sheet.keep_kills(old, lineup)
        sheet.setup = setup
        battle.save(update_fields=["report"])
        return draft.save(act, f"{battle.title} was edited.")
    battle.sheet = sheet.stored() or None
    _write(act, battle, lineup)
    return _record(act, battle, lineup, f"{battle.title} was edited.")


def _require_own_posse(act: Act, lineup: Lineup) -> None:
    if lineup.posses and not any(act.seat.keeps(posse) for posse in lineup.posses):
        raise Refusal("Players set up only the battles that their own posse is in.")


@service
def start(act: Act, number: int) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED)
    battle.played_on = timezone.localdate()
    lineup = load_lineup(act.world, battle)
    _write(act, battle, lineup, starting=True)
    return _record(act, battle, lineup, f"{battle.title} began on {battle.moment}.")


@service
def field(act: Act, number: int, posse: Posse, member: int, *, fielded: bool) -> JournalEntry:
    battle = battle_that_is(act, number, Status.PLANNED)
    lineup = load_lineup(act.world, battle)
    for flank in lineup.flanks:
        for place, contingent in enumerate(flank.contingents):
            fighter = next((each for each in contingent.fighters if each.number == member), None)
            if fighter and contingent.posse == posse:
                flank.contingents[place] = refield(
                    lineup.rules, contingent, Fielding({member: fielded})
                )
                _write(act, battle, lineup)
                text = (
                    f"{fighter.name} {'is fielded in' if fielded else 'sits out'} {battle.title}."
                )
                return act.record(JournalEntry.Kind.RECORD, text, [battle, posse, member])
    raise Refusal("That one is not in this battle.")


@service
def call_off(act: Act, number: int, *, cancel: bool) -> JournalEntry:
    """Cancel it, or put it back to planned. What was recorded for it is kept."""
    sources = (Status.PLANNED, Status.STARTED) if cancel else (Status.STARTED, Status.CANCELLED)
    battle = battle_that_is(act, number, *sources)
    battle.status, battle.started_at = Status.CANCELLED if cancel else Status.PLANNED, None
    save_battle(battle)
    return_penalties(act, battle)
    Outing.objects.filter(world=act.world, battle=number).update(started_at=None)
    lineup = load_lineup(act.world, battle)
    save_lineup(act, battle, lineup)
    reckon(act, lineup.posses)
    text = f"{battle.title} was {'cancelled' if cancel else 'put back to planned'}."
    return act.record(_BATTLE, text, [battle, *lineup.posses])
