"""Injury rolls. The faces are stored, with who rolled them and how, before any outcome shows."""

import random
from typing import Any

from campaigns.battles.aftermath.rolls import rolls_on
from campaigns.battles.core.drafts import Draft, open_draft
from campaigns.battles.core.lineup import Fighter
from campaigns.battles.core.result_sheet import Fall
from campaigns.battles.core.stale import require_as_shown
from posses.core.acts import Act, service
from posses.models import JournalEntry
from rules.engine import dice
from rules.engine.injuries import TABLE_DICE, check_bonus
from rules.engine.refusal import Refusal


def _fall_of(draft: Draft, member: int) -> tuple[Fighter, Fall]:
    fighter = draft.lineup.place_of(member).fighter
    fall = draft.sheet.falls.get(member)
    if fall is None or not fall.out:
        raise Refusal(f"{fighter.name} is not marked as Taken Out of Action.")
    return fighter, fall


def _store_faces(draft: Draft, fighter: Fighter, fall: Fall, faces: dice.Faces) -> str:
    """Returns what was rolled, in words."""
    rules, told = draft.lineup.rules, []
    if fall.check is None:
        fall.check, faces = faces[0], faces[1:]
        bonus = check_bonus(rules, fighter.entity) + fighter.injury_bonus
        told.append(f"{fall.check}{f' {bonus:+d}' if bonus else ''} on the D12")
    # Dice typed ahead for someone who turns out unharmed count for nothing.
    if faces and fall.next_roll(rules, fighter):
        dice.require_count(faces, TABLE_DICE, "faces")
        fall.dice, fall.choice = faces, ""
        told.append(f"{' '.join(map(str, faces))} on 3D12")
    return f"{fighter.name}: {', then '.join(told)}"


def _server_faces(fall: Fall, rng: random.Random | None) -> dice.Faces:
    return dice.roll(TABLE_DICE + (fall.check is None), rng)


def _fact(fighter: Fighter, fall: Fall) -> dict[str, Any]:
    return {"member": fighter.number, "check": fall.check, "dice": list(fall.dice)}


@service
def roll_injury(
    act: Act,
    number: int,
    member: int,
    step: str,
    faces: dice.Faces | None = None,
    rng: random.Random | None = None,
    was: str | None = None,
) -> JournalEntry:
    """`step` is the roll that the page asked for, or "again". Without faces, the server rolls."""
    draft = open_draft(act, number)
    fighter, fall = _fall_of(draft, member)
    if step == "again" and draft.corrects and faces is None:
        raise Refusal(
            "A settled battle's dice are never rolled again. Type what they really showed."
        )
    if step == "again":
        told = f"{fighter.name}'s dice have changed meanwhile. Look again first."
        require_as_shown(was, fall.faces, told)
        fall.check, fall.dice, fall.choice, fall.rerolls = None, (), "", fall.rerolls + 1
    elif step != fall.next_roll(draft.lineup.rules, fighter):
        raise Refusal(f"That has been rolled for {fighter.name} meanwhile, and stands.")
    if faces is not None and (fall.check is not None or len(faces) != 1 + TABLE_DICE):
        dice.require_count(faces, 1 if fall.check is None else TABLE_DICE, "faces")
    told = _store_faces(draft, fighter, fall, faces or _server_faces(fall, rng))
    how = "typed from real dice" if faces else "rolled by the server"
    text = f"{'Re-roll' if step == 'again' else 'Injury roll'}, {how}. {told}."
    rolls = [_fact(fighter, fall)]
    return draft.save(act, text, [member], JournalEntry.Kind.ROLL, rolls=rolls, by_server=not faces)


@service
def roll_all(act: Act, number: int, rng: random.Random | None = None) -> JournalEntry:
    """Whatever is still unrolled, and nothing else."""
    draft = open_draft(act, number)
    fallen = draft.sheet.fallen(draft.lineup)
    due = [(each, fall) for each, fall in fallen if fall.next_roll(draft.lineup.rules, each)]
    if not due:
        raise Refusal("Every injury has been rolled for.")
    told = [_store_faces(draft, each, fall, _server_faces(fall, rng)) for each, fall in due]
    return draft.save(
        act,
        f"Injury rolls, rolled by the server. {'. '.join(told)}.",
        [fighter.number for fighter, _ in due],
        JournalEntry.Kind.ROLL,
        rolls=[_fact(*pair) for pair in due],
        by_server=True,
    )


@service
def choose(act: Act, number: int, member: int, choice: str) -> JournalEntry:
    draft = open_draft(act, number)
    fighter, fall = _fall_of(draft, member)
    if not act.seat.keeps(draft.lineup.place_of(member).posse):
        raise Refusal(f"That choice is for {fighter.name}'s owner or a game master.")
    if not any(roll.has_choice for roll in rolls_on(draft) if roll.fall is fall):
        raise Refusal(f"There is nothing to choose for {fighter.name}: no Location was hit twice.")
    fall.choice = choice
    row = "the new row" if choice == "new" else "the old Wound"
    return draft.save(act, f"Chosen: {row} becomes {fighter.name}'s Injury.", [member])
