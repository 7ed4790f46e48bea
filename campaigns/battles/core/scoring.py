"""A result sheet's tallies, and the scores and results that follow from them."""

from collections.abc import Iterator, Mapping

from campaigns.battles.core.lineup import Lineup, LineupSide
from campaigns.battles.core.result_sheet import ResultSheet
from rules.engine import scenarios
from rules.engine.schema.scenarios import Tally


def follows_kills(tally: Tally) -> bool:
    return tally.counts not in ("by_hand", "departures")


def open_to(lineup: Lineup, side: LineupSide) -> list[Tally]:
    return scenarios.tallies_of(lineup.rules, lineup.scenario, side.position)


def from_kills(sheet: ResultSheet, lineup: Lineup, side: LineupSide, tally: Tally) -> int:
    """What the sheet's kills and casualties give. 0 for a tally that is kept by hand."""
    if not follows_kills(tally):
        return 0
    own = {each.number for each in side.fielded}
    enemies = [each for each in lineup.sides if each is not side]
    named = [kill.victim for kill in sheet.named_kills(lineup) if kill.killer in own]
    unnamed = sum(count for member, count in sheet.counts.items() if member in own)
    heads = {str(one.number) for enemy in enemies for one in enemy.fielded if one.leads}
    leaders = sum(victim in heads for victim in named)
    if len(enemies) == 1:
        # With one enemy, there is no doubt about whose casualties these are.
        fallen = {str(one.number) for one, _ in sheet.fallen(lineup) if one.number not in own}
        unnamed = unnamed if own else len(fallen)
        leaders += min(unnamed, len((fallen & heads) - set(named)))
    creatures = sum(not victim.isdecimal() for victim in named)
    if not any(enemy.fielded or enemy.row.outsider for enemy in enemies):
        creatures += unnamed
    return scenarios.count_of(tally, len(named) + unnamed, leaders, creatures)


def tallies_on(sheet: ResultSheet, lineup: Lineup) -> dict[int, dict[str, int]]:
    """Every count that each side may score, by position and key."""
    return {
        side.position: {
            tally.key: sheet.tallies.get(side.position, {}).get(
                tally.key, from_kills(sheet, lineup, side, tally)
            )
            for tally in open_to(lineup, side)
        }
        for side in lineup.sides
    }


def set_tally(
    sheet: ResultSheet, lineup: Lineup, side: LineupSide, tally: Tally, count: int
) -> None:
    """A count that agrees with the kills is not stored, so that it goes on following them."""
    own = sheet.tallies.setdefault(side.position, {})
    own[tally.key] = count
    if follows_kills(tally) and count == from_kills(sheet, lineup, side, tally):
        del own[tally.key]


def carry_tallies(
    sheet: ResultSheet, lineup: Lineup, table: Mapping[int, Mapping[str, int]]
) -> None:
    """Writes only what has changed on the table since last time, so edits by hand stand."""
    if not scenarios.is_scored(lineup.rules, lineup.scenario):
        return
    for side in lineup.sides:
        was, now = (each.get(side.position, {}) for each in (sheet.from_table.tallies, table))
        sheet.tallies.setdefault(side.position, {})
        for tally in open_to(lineup, side):
            count = now.get(tally.key, 0)
            if count == was.get(tally.key, 0 if side.fielded else None):
                continue
            if side.fielded:
                # The sheet may also hold kills that were never entered at the table.
                count = max(count, from_kills(sheet, lineup, side, tally))
            set_tally(sheet, lineup, side, tally, count)
    sheet.from_table.tallies = {side: dict(counts) for side, counts in table.items()}


def scores_on(sheet: ResultSheet, lineup: Lineup) -> dict[int, int]:
    """By position. Empty where the last side standing wins."""
    if not scenarios.is_scored(lineup.rules, lineup.scenario):
        return {}
    return {
        side: scenarios.score(lineup.rules, lineup.scenario, side, counts)
        for side, counts in tallies_on(sheet, lineup).items()
    }


def proposal(sheet: ResultSheet, lineup: Lineup) -> dict[int, str]:
    return dict(scenarios.proposed_results(scores_on(sheet, lineup)))


def is_tallied(sheet: ResultSheet, lineup: Lineup) -> bool:
    """Whether anyone has counted yet. Until then, 0 to 0 is no draw."""
    return bool(sheet.tallies) or any(scores_on(sheet, lineup).values())


def follow_score(sheet: ResultSheet, lineup: Lineup) -> None:
    if not sheet.overruled and (sheet.results or is_tallied(sheet, lineup)):
        sheet.results = proposal(sheet, lineup) or sheet.results


def score_problems(sheet: ResultSheet, lineup: Lineup) -> Iterator[str]:
    if not sheet.results and scenarios.is_scored(lineup.rules, lineup.scenario):
        yield "Enter the tallies, and the result follows."
    yield from scenarios.tally_problems(lineup.rules, lineup.scenario, tallies_on(sheet, lineup))
