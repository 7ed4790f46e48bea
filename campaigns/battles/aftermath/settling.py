"""Settling a battle and applying a correction to one, which are the same thing."""

from collections.abc import Iterator, Mapping

from campaigns.battles.aftermath.consequences import Answers, Consequences
from campaigns.battles.aftermath.scores import score_warnings
from campaigns.battles.aftermath.storing import read_sheet, write_sheet
from campaigns.battles.core.drafts import Draft, open_draft
from campaigns.battles.core.lineup import Fighter, Lineup, LineupSide
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.result_sheet import kill_cautions
from campaigns.battles.core.saving import save_battle, save_lineup
from campaigns.battles.core.scoring import open_to, scores_on, tallies_on
from campaigns.battles.table.ending import is_ahead, open_table
from campaigns.models import Battle
from posses.core.acts import Act, require_unchanged, service
from posses.core.snapshots import recorded_card
from posses.models import JournalEntry, Outing, Posse, Result, Status
from rules.engine.characters import CharacterCard
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import Rules
from rules.engine.words import counted, listed, money


def _require_complete(act: Act, draft: Draft) -> list[str]:
    """Returns a warning if the live table is still open."""
    table = open_table(act.world, draft)
    if table and is_ahead(table, draft.sheet):
        raise Refusal(
            "The live table has kills, casualties or tallies that differ from this sheet's. "
            "Tap “End it, and fill them in” first."
        )
    refuse_if(draft.problems)
    held = " An attack that waits for re-rolls will not count." if table and table.held else ""
    return [f"The live table is still open, and settling closes it.{held}"] if table else []


@service
def confirm(act: Act, number: int, was: str | None = None) -> JournalEntry:
    """For every side on which this person runs a posse. Any later change takes it back."""
    draft = open_draft(act, number)
    _require_complete(act, draft)
    return draft.save(act, f"Confirmed for {listed(_confirm(act, draft, was))}.")


def _confirm(act: Act, draft: Draft, was: str | None) -> list[str]:
    require_unchanged(was, draft.version_hash, "the sheet is not as you saw it, so read it again.")
    sides = [
        side
        for side in draft.lineup.sides
        if any(act.seat.runs(each.posse) for each in side.lineup_posses)
    ]
    if not sides:
        raise Refusal("You run no posse in this battle.")
    draft.sheet.confirmed |= {side.position: draft.version_hash for side in sides}
    return [side.name for side in sides]


@service
def settle(
    act: Act, number: int, answers: Answers | None = None, confirms: str = ""
) -> JournalEntry:
    """`confirms` is the sheet's version, from the last player to confirm it."""
    draft = open_draft(act, number)
    battle, lineup, corrects = draft.battle, draft.lineup, draft.corrects
    warnings = _require_complete(act, draft)
    if confirms:
        _confirm(act, draft, confirms)
    if not act.seat.is_game_master and draft.unconfirmed:
        raise Refusal(f"It is yet to be confirmed for {listed(draft.unconfirmed)}.")
    recorded = Posse.objects.filter(world=act.world, outings__battle=number) if corrects else []
    dropped = [posse for posse in recorded if posse not in lineup.posses]
    consequences = Consequences(act, [*lineup.posses, *dropped], mending=corrects)
    first = _what_is_corrected(draft) if corrects else _bonus_kills(draft)
    first |= {posse.pk: ["It is taken out of the battle."] for posse in dropped}
    rewritten = corrects and not Battle.objects.filter(pk=battle.pk, report=battle.report).exists()
    same = corrects and not rewritten and not answers and _is_as_recorded(draft)
    if draft.sheet.setup:
        save_lineup(act, battle, lineup)
        lineup = load_lineup(act.world, battle)
    write_sheet(act, battle, lineup, draft.sheet)
    scores = scores_on(draft.sheet, lineup)
    battle.status, battle.sheet = Status.SETTLED, None
    battle.settled_at = battle.settled_at or act.next_number()
    save_battle(battle)
    consequences.follow(battle, first=not corrects)
    if corrects:
        battle.requests.update(waiting=False)
    told = f"{battle.name or 'The battle'} was settled: {_results(lineup, scores)}."
    if same:
        told = f"{battle.dated} stands as it was recorded."
    elif corrects:
        told = f"{battle.dated} was corrected{', and its report rewritten' * rewritten}."
    return act.record(
        JournalEntry.Kind.CORRECTION if corrects else JournalEntry.Kind.BATTLE,
        told,
        [battle, *dropped, *lineup.posses, *lineup.places],
        warnings=[*warnings, *_warnings(draft)],
        **consequences.recalculate(answers, battle.title, first),
    )


def _results(lineup: Lineup, scores: Mapping[int, int]) -> str:
    """Such as "Reds won and Blues lost. The score was 3 to 1"."""
    sides = lineup.sides
    if all(side.row.result == Result.DRAW for side in sides):
        told = f"{listed(side.name for side in sides)} drew"
    else:
        told = listed(f"{side.name} {Result(side.row.result).label.lower()}" for side in sides)
    if not any(scores.values()):
        return told
    return f"{told}. The score was {' to '.join(str(scores.get(e.position, 0)) for e in sides)}"


def _is_as_recorded(draft: Draft) -> bool:
    if draft.sheet.setup:
        return False
    return draft.sheet.model_copy(update={"report": None}) == read_sheet(draft.lineup)


def _bonus_kills(draft: Draft) -> dict[int, list[str]]:
    return {
        each.posse.pk: [f"As underdogs, all who were fielded get {counted(kills, 'bonus kill')}."]
        for side in draft.lineup.sides
        for each in side.lineup_posses
        if (kills := side.bonus.bonus_kills)
    }


def _what_is_corrected(draft: Draft) -> dict[int, list[str]]:
    """The changes to the battle itself, which no card shows."""
    lines: dict[int, list[str]] = {}
    for side in draft.lineup.sides:
        result = draft.sheet.results[side.position]
        for lineup_posse in side.lineup_posses:
            own, outing = lines.setdefault(lineup_posse.posse.pk, []), lineup_posse.outing
            if outing is None:
                own.append("It is added to the battle.")
                continue
            if outing.result != result:
                own.append(
                    f"Its result goes from {outing.get_result_display()} to {Result(result).label}."
                )
            own += _scenario_lines(draft, side, outing)
            if outing.moment != draft.battle.moment:
                own.append(f"The battle moves from {outing.moment} to {draft.battle.moment}.")
            if outing.steps != side.bonus.steps:
                own.append(f"Its underdog steps go from {outing.steps} to {side.bonus.steps}.")
            for fighter in lineup_posse.fighters:
                was = fighter.appearance
                if fighter.fielded != bool(was and was.fielded):
                    own.append(f"{fighter.name} {'was fielded' if fighter.fielded else 'sat out'}.")
                if fighter.leads and not (was and was.leader):
                    own.append(f"{fighter.name} led.")
                own += _gear_lines(draft.lineup.rules, fighter)
            if outing.rating != lineup_posse.rating:
                old, new = money(outing.rating), money(lineup_posse.rating)
                own.append(f"Its rating in that battle goes from {old} to {new}.")
    return lines


def _scenario_lines(draft: Draft, side: LineupSide, outing: Outing) -> Iterator[str]:
    lineup = draft.lineup
    counts = tallies_on(draft.sheet, lineup)[side.position]
    was = outing.tallies if outing.objective == lineup.scenario.objective else {}
    for tally in open_to(lineup, side):
        if (old := was.get(tally.key, 0)) != counts[tally.key]:
            yield f"Its tally of {tally.name} goes from {old} to {counts[tally.key]}."
    met = bool(draft.sheet.private_answers(lineup).get(outing.posse.number))
    if met != bool(outing.private_met_by):
        yield f"It {'met' if met else 'did not meet'} its private objective."


def _gear_lines(rules: Rules, fighter: Fighter) -> Iterator[str]:
    if fighter.appearance and isinstance(now := fighter.card, CharacterCard):
        was = recorded_card(rules, fighter.appearance.facts or {})
        if isinstance(was, CharacterCard) and set(was.facts.pieces) != set(now.facts.pieces):
            old, new = (
                listed(item.name for item in card.items) or "nothing" for card in (was, now)
            )
            yield f"{fighter.name} carried {new}, where the record had {old}."


def _warnings(draft: Draft) -> Iterator[str]:
    results = {draft.sheet.results[side.position] for side in draft.lineup.sides}
    if results in ({"win"}, {"loss"}):
        yield "Every side has the same result, and it is not a draw. Is that meant?"
    yield from score_warnings(draft)
    yield from kill_cautions(draft.sheet, draft.lineup)
    unsettled = Outing.objects.filter(status__in=[Status.PLANNED, Status.STARTED])
    for outing in unsettled.filter(posse__in=draft.lineup.posses).select_related("posse"):
        if outing.place < draft.battle.place:
            yield (
                f"{outing.posse.name} has an earlier battle that is not settled: {outing.title}, "
                f"on {outing.moment}. Settling that later may change these Wounds and Injuries."
            )
