"""Break Tests at the table."""

from rules.engine.checks import PANICS, holds_nerve, panic_of
from rules.engine.dice import Faces, require_count
from rules.engine.refusal import Refusal
from rules.engine.stats import total_of
from rules.engine.table.models import Model
from rules.engine.table.state import Line, Table


def courage_for(table: Table, mount: Model) -> int:
    rider = table.partner(mount)
    if mount.dinomount is None or rider is None or rider.character is None:
        raise Refusal("A Break Test takes a dinomount with a rider.")
    return rider.character.courage.value + total_of((*rider.sources, *mount.sources), "break_tests")


def break_test(table: Table, mount: Model, faces: Faces) -> Line:
    """A second face says what comes of a failure. Without it, that roll is due next."""
    courage, fear = courage_for(table, mount), mount.worn().fear.value
    if len(faces) != 2:
        require_count(faces, 1, "faces")
    mount.tests_due = max(mount.tests_due - 1, 0)
    told = f"{mount.name}'s Break Test is {faces[0]} {courage:+d} against Fear {fear}:"
    if holds_nerve(faces[0], courage, fear):
        return Line(f"{told} it holds.", faces[:1])
    mount.panic = "due"
    outcome = panic(table, mount, faces[1:]).text if faces[1:] else "Roll for what it does."
    return Line(f"{told} it fails. {outcome}", faces)


def panic(table: Table, mount: Model, faces: Faces) -> Line:
    if mount.panic != "due":
        raise Refusal(f"{mount.name} has no failed Break Test to roll for.")
    require_count(faces, 1, "faces")
    outcome = panic_of(table.rules, faces[0])
    mount.panic, mount.panic_round = outcome, table.round
    return Line(f"On a {faces[0]}, in its next turn {mount.name} {PANICS[outcome]}.", faces)
