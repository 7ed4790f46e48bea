"""An Objective at the table: its tallies, and its last round."""

from rules.engine.dice import require_count
from rules.engine.refusal import Refusal
from rules.engine.table.events import ExtraRound, Score
from rules.engine.table.state import Line, Table
from rules.engine.words import counted, listed


def tally(table: Table, event: Score) -> Line:
    line = next((each for each in table.tally_lines(event.side) if each.key == event.tally), None)
    if line is None:
        raise Refusal("That side has no such tally in this battle.")
    side, name = table.sides[event.side], line.tally.name
    if not line.by_hand:
        raise Refusal(f"{name} counts itself from what happens at the table.")
    if event.step > 0 and line.full:
        if line.tally.shared and line.count != line.tally.most:
            raise Refusal(
                f"{name}: the sides have all {line.tally.most} between them. "
                "Take one off another side first."
            )
        raise Refusal(f"{name}: {side.name} has {line.count}, which is the most.")
    tapped = side.tapped.get(line.key, 0) + event.step
    if tapped < 0 and line.count:
        raise Refusal(f"{name}: those counted themselves. Undo them in the log.")
    if tapped < 0:
        raise Refusal(f"{name}: {side.name} has none to take off.")
    side.tapped[line.key] = tapped
    count, points = table.tallies[event.side][line.key], table.scores[event.side]
    change = "one more" if event.step > 0 else "one fewer"
    return Line(
        f"{name}: {change} for {side.name}, making {count}. It has {counted(points, 'point')}."
    )


def extra_round(table: Table, event: ExtraRound) -> Line:
    if not (needed := table.extra_round_due):
        raise Refusal("No roll for another round is due.")
    require_count(event.faces, 1, "faces")
    table.extra_round = event.faces[0] >= needed
    outcome = (
        f"round {table.limit} is played, and is the last" if table.extra_round else "time is up"
    )
    return Line(f"Needing {needed} for one more round: {outcome}.", event.faces, needed)


def round_notice(table: Table) -> str:
    """What the limit makes of the round that has just begun. Blank for most rounds."""
    objective, limit = table.objective, table.limit
    if objective is None or limit is None:
        return ""
    if table.round == limit + 1:
        needed = table.extra_round_due
        then = f"Roll a D12: on {needed} or more there is another." if needed else "Time is up."
        return " ".join([f"Round {limit} is over. {then}", *_still_marked(table)])
    if table.round == limit:
        last = "may be the last" if objective.extra_round_on else "is the last"
        return f"Round {limit} begins, and {last}."
    return ""


def _still_marked(table: Table) -> list[str]:
    """What is held at the end may score, and is easily forgotten."""
    return [
        f"Still {word}: {listed(names)}."
        for word in (table.objective.markers if table.objective else ())
        if (names := [e.name for e in table.models.values() if e.present and word in e.markers])
    ]
