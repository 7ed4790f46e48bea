"""A battle's scenario on one page, with boxes to keep the score in.

Paper is handed round the table, so it holds nobody's private objective.
"""

from collections.abc import Iterator

from campaigns.battles.core.lineup import Lineup, LineupSide
from campaigns.battles.core.zones import zone_sides
from campaigns.files.paper.document import (
    TICK,
    Handout,
    Note,
    Panel,
    PrintedTable,
    TableDrawing,
    Track,
    dotted,
)
from campaigns.files.paper.members import written
from campaigns.models import Battle
from rules.engine import scenarios
from rules.engine.drawing import GRID_INCHES
from rules.engine.rulebook import Rules
from rules.engine.schema.scenarios import Feature, Objective, Tally
from rules.engine.words import counted, money
from rules.pages.briefing import (
    Briefing,
    briefing_of,
    creature_words,
    feature_effects,
    round_limit,
    tally_worth,
)
from trailboss.text.markdown import as_words

# A tally that can go higher gets room to write in instead.
_MOST_BOXES = 20
# For a tally that has no most.
_USUAL_BOXES = 10


def briefing(battle: Battle, lineup: Lineup, occasion: str) -> Handout:
    rules, scenario = lineup.rules, lineup.scenario
    told = briefing_of(rules, scenario, {side.position: side.name for side in zone_sides(lineup)})
    objective = told.parts.objective
    panels = [*_story(battle, told.parts), _setting_up(rules, told), _scoring(rules, told)]
    if told.features:
        panels.append(Panel("Features", parts=[_feature(rules, each) for each in told.features]))
    if scenario.private:
        panels.append(_private(rules))
    if objective and (objective.tallies or objective.rounds):
        panels.append(_score_card(lineup, objective))
    name = scenarios.name_of(rules, scenario) or "Shootout"
    return Handout(name, dotted("Briefing", occasion), panels, text_size=9.2)


def _notes(*pairs: tuple[str, str]) -> list[Note]:
    return [Note(lead, text) for lead, text in pairs if text]


def _story(battle: Battle, parts: scenarios.Parts) -> Iterator[Panel]:
    stories = [each.story for each in (parts.showdown, parts.objective) if each]
    story = next(filter(None, [battle.job.notice if battle.job else "", *stories]), "")
    prize = dotted(
        f"{battle.threat.title()} job: {money(battle.reward)} for a win" if battle.job else "",
        f"At stake: {battle.claim.name}" if battle.claim else "",
    )
    if story or prize:
        yield Panel("The story", prize, list(written("", as_words(story))))


def _setting_up(rules: Rules, told: Briefing) -> Panel:
    deployment, objective, _, showdown = told.parts
    notes = [
        Note(str(each.zone), each.name + (f" ({each.role.name})" if each.role else ""))
        for each in told.sides
    ]
    notes += [Note(letter, name) for letter, name in told.drawing.key]
    if deployment:
        text = (told.crowded and deployment.more_sides) or deployment.text
        notes.append(Note(f"{deployment.name}.", text))
    if objective:
        notes += _notes(
            (f"{objective.name}.", objective.setup),
            ("On nobody's side:", creature_words(rules, objective.creatures)),
        )
    if showdown:
        notes += _notes(("The opposition:", creature_words(rules, showdown.opposition)))
    order = "Lay out the table, roll for surprise, then take turns to place a model, winner first."
    notes.append(Note("", order))
    size = f'The table is {told.drawing.size}" each way, and a square is {GRID_INCHES}"'
    return Panel("Setting up", size, [TableDrawing(told.drawing, notes)])


def _scoring(rules: Rules, told: Briefing) -> Panel:
    _, objective, _, showdown = told.parts
    notes = []
    if objective:
        roles = [(f"{each.name}.", each.text) for each in objective.roles]
        notes += _notes(*roles, ("", objective.how))
    if showdown:
        notes += _notes((f"{showdown.name}.", showdown.special))
    scoring = objective.scoring if objective else ""
    if told.scored:
        most = money(rules.pay.most_scenario_pay)
        wins = told.to_win or "The highest score wins, even after a wipe-out."
        ending = f"{wins} It pays a posse at most {most}."
        notes.append(Note("Score.", f"{scoring} {ending}".strip()))
    else:
        notes.append(Note("To win.", scoring or "The last side standing wins."))
    title = f"Objective: {objective.name}" if objective else "Objective"
    return Panel(title, round_limit(objective), notes)


def _feature(rules: Rules, feature: Feature) -> Note:
    when = f", from round {feature.from_round}" if feature.from_round > 1 else ""
    text = f"{feature.text} {feature_effects(rules, feature)}"
    return Note(f"{feature.name}{when}.", text.strip())


def _private(rules: Rules) -> Panel:
    kills = counted(rules.pay.private_objective_kills, "awarded kill")
    prize = f"Meeting yours pays {money(rules.pay.private_objective_pay)} and {kills}"
    text = "They are left off this page. Once the battle starts, yours is in its briefing online."
    return Panel("Private objectives", prize, [Note("", text)])


def _score_card(lineup: Lineup, objective: Objective) -> Panel:
    rounds = [str(number) for number in range(1, (objective.rounds or 0) + 1)]
    if objective.extra_round_on:
        rounds.append(f"{len(rounds) + 1}?")
    tracks = [Track("Round", rounds)] if rounds else []
    tallies = objective.tallies
    if not tallies:
        return Panel("Rounds", tracks=tracks)
    rows = [
        [side.name, *(_boxes(lineup, side, each) for each in tallies), ""] for side in lineup.sides
    ]
    head = ["Side", *(f"{each.name}: {tally_worth(each)}" for each in tallies), "Score"]
    widths = [26, *[66 // len(tallies)] * len(tallies), 8]
    grid = PrintedTable(head, rows, widths, roomy=True, wordy=range(len(tallies) + 1))
    return Panel("Score", parts=[grid], tracks=tracks)


def _boxes(lineup: Lineup, side: LineupSide, tally: Tally) -> str:
    if tally not in scenarios.tallies_of(lineup.rules, lineup.scenario, side.position):
        return "-"
    count = tally.most or _USUAL_BOXES
    return " ".join(TICK * count) if count <= _MOST_BOXES else ""
