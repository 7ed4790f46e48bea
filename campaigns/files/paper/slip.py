"""The result slip, in the order of the aftermath form."""

from collections.abc import Iterator, Sequence

from campaigns.battles.core.lineup import Fighter, Lineup, LineupSide
from campaigns.files.paper.document import (
    TICK,
    Handout,
    Note,
    Panel,
    Part,
    PrintedTable,
    Ruled,
    dotted,
)
from posses.models import Result
from rules.engine.rulebook import Rules
from rules.engine.scenarios import name_of, tallies_of
from rules.engine.words import counted, listed, money

_RESULTS = "\N{NO-BREAK SPACE} ".join(f"{TICK} {label}" for label in Result.labels)
_BLANK_LINES = 7
_BLANK_ROLLS = 2 * _BLANK_LINES


def _lines(rows: Sequence[Sequence[str]]) -> PrintedTable:
    head = ("Who", "Out", "Took out (names)", "Kills not named")
    return PrintedTable(head, rows, (32, 6, 48, 14), roomy=True, wordy=(0, 2))


def _line(fighter: Fighter) -> list[str]:
    if fighter.is_mount:
        return [fighter.name, TICK, "Its kills count for its rider.", "-"]
    return [fighter.name + " (Leader)" * fighter.leads, TICK, "", ""]


def _scenario_notes(lineup: Lineup, side: LineupSide) -> Iterator[Note]:
    if tallies := tallies_of(lineup.rules, lineup.scenario, side.position):
        yield Note("Tallies.", dotted(*(f"{each.name} ______" for each in tallies)))
    if lineup.scenario.private:
        for each in side.lineup_posses:
            yield Note(f"Private objective of {each.name}.", f"{TICK} Met, by {'_' * 24}")


def _side(lineup: Lineup, side: LineupSide) -> Panel:
    standing = [f"Rating {money(side.rating)}"]
    if side.lineup_posses and side.bonus.steps:
        steps = counted(side.bonus.steps, "step")
        standing.append(f"Underdog, {steps}: {listed(side.bonus.words) or 'no bonus'}")
    if side.march_penalty:
        standing.append(f"-{side.march_penalty} to surprise, from a Forced March")
    standing += [
        f"{source}: {gives}"
        for posse, source, gives in lineup.advantages
        if posse in side.lineup_posses
    ]
    parts: list[Part] = [Note("", dotted(*standing)), *_scenario_notes(lineup, side)]
    if rows := [_line(fighter) for each in side.lineup_posses for fighter in each.fielded]:
        parts.append(_lines(rows))
    return Panel(side.name, _RESULTS, parts)


def _closing(rules: Rules, rolls: int) -> list[Panel]:
    injury = rules.injury
    needs = (
        f"Unharmed on {injury.unharmed_on}+ · Leader {injury.leader_bonus:+d} · "
        f"dinomount {injury.dinomount_bonus:+d}"
    )
    head = ("Who was Taken Out of Action", "D12", "3D12, if hurt", "Second hit there: which row?")
    row = ["", "", "", f"{TICK} New  {TICK} Existing"]
    return [
        Panel(
            "Injury rolls", needs, [PrintedTable(head, [row] * rolls, (42, 10, 23, 25), roomy=True)]
        ),
        Panel("Scenario rewards", "Money, kills or gear, and for whom", [Ruled([""])]),
        Panel("Report", "How did it go?", [Ruled([""] * 4)]),
    ]


def result_slip(lineup: Lineup, occasion: str, link: str) -> Handout:
    rolls = max(len(lineup.places), 1)
    panels = [*(_side(lineup, each) for each in lineup.sides), *_closing(lineup.rules, rolls)]
    scenario = name_of(lineup.rules, lineup.scenario)
    return Handout("Result slip", dotted(occasion, scenario), panels, link=link)


def blank_slip(rules: Rules) -> Handout:
    tallies = [Ruled(["Tallies, and who met a private objective"])] if rules.objectives else []
    side = Panel("Side:", _RESULTS, [_lines([["", TICK, "", ""]] * _BLANK_LINES), *tallies])
    when = f"Battle ______________________________ · Date ______________ · {TICK} Day {TICK} Night"
    return Handout("Result slip", when, [side, side, *_closing(rules, _BLANK_ROLLS)])
