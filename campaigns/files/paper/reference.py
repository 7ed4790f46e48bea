"""The rules needed at the table, with a campaign's own figures."""

from itertools import groupby

from campaigns.files.paper.document import Handout, Note, Panel, PrintedTable
from rules.engine.checks import PANICS, panic_of
from rules.engine.dice import SIDES
from rules.engine.dinomounts import BOX_MEANINGS
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.entries import Span
from rules.engine.words import counted, money


def _panel(title: str, notes: dict[str, str]) -> Panel:
    return Panel(title, parts=[Note(f"{lead}.", text) for lead, text in notes.items()])


def _turns(rules: Rules) -> Panel:
    combat = rules.combat
    needs = "the Skill" if combat.skill_check == "as_written" else "13 less the Skill"
    notes = {
        "Surprise": (
            "Each side rolls a D12; the highest goes first. Sides take turns, one model at a "
            "time: Movement, then Combat."
        ),
        "Rough ground": f'Each inch costs {combat.rough_multiplier}".',
        "Facing": f'A model attacks into its front half. Turning about costs {combat.turn_cost}".',
        "Charge": (
            f"{combat.charge_multiplier} times Movement, and {combat.charge_attacks:+d} Attack in "
            "close combat. Whoever leaves close combat suffers a free attack."
        ),
        "Skill check": f"A D12 of at least {needs}. The sheet shows the roll needed in brackets.",
    }
    return _panel("Turns and movement", notes)


def _attacks(rules: Rules) -> Panel:
    combat = rules.combat
    miss = "The Damage counts even with no hit." if combat.damage_on_miss else "No hit, no damage."
    notes = {
        "Dice": (
            f"A D12 for each Attack: {combat.short_attacks:+d} at Short range, "
            f"{combat.long_attacks:+d} at Long, never fewer than {combat.min_dice}. In close "
            "combat a rider adds the mount's melee Attacks."
        ),
        "Hits": (
            f"Each die that reaches the target's AR. Cover gives {combat.cover_armor:+d} AR "
            "against shots. A 12 always hits, and counts as "
            f"{counted(combat.critical_hits, 'hit')}."
        ),
        "Damage": f"Hits plus the weapon's Damage. {miss} At 0 HP a model is Taken Out of Action.",
        "Range": (
            'A shared edge takes the nearer band. A first band that starts beyond 1" is a '
            "minimum range."
        ),
        "Reload": "After an attack with that many 1s, the next firing turn is spent reloading.",
        "Blast": "The same dice attack everyone within it, each against their own AR.",
        "Double Shot": (
            f"With the trait: {combat.double_shot_attacks:+d} Attacks, "
            f"{combat.double_shot_damage:+d} Damage."
        ),
        "Bare hands": f"{counted(combat.bare_attacks, 'Attack')}, {combat.bare_damage} Damage.",
        "Night": "No shots at Long range, and every target of a shot is in cover.",
    }
    return _panel("Attacks", notes)


def _dinomounts(rules: Rules) -> Panel:
    meanings = {box: words for box, words in BOX_MEANINGS.items() if box != "-"}
    damage = "All of it marks the mount's track first, a box for each point."
    if rules.mounts.rider_damage == "every_hit":
        damage = "Each attack that does damage costs the rider 1 HP; the rest marks the track."
        meanings["HP"] = "nothing"
    notes = {
        "Damage to a rider": f"{damage} What is left past its end comes off the rider's HP.",
        "Boxes": "; ".join(f"{box}: {words}" for box, words in meanings.items()) + ".",
        "No rider": (
            f"It does not act, and its AR is {rules.mounts.riderless_armor} plus its bonus. "
            "Mounting takes a turn's Movement."
        ),
        "Break Test": (
            "D12 plus the rider's Courage must reach the mount's Fear. If not, a D12 decides its "
            "next turn:"
        ),
    }
    for panic, group in groupby(range(1, SIDES + 1), lambda face: panic_of(rules, face)):
        faces = list(group)
        notes[str(Span(faces[0], faces[-1]))] = f"It {PANICS[panic]}."
    return _panel("Dinomounts", notes)


def _aftermath(rules: Rules) -> Panel:
    injury, pay = rules.injury, rules.pay
    whose = (
        "Everyone's old Wounds"
        if injury.healing == "everyone"
        else "The old Wounds of those Taken Out of Action"
    )
    notes = {
        "Taken Out of Action": (
            f"Roll a D12, {injury.leader_bonus:+d} for a Leader, {injury.dinomount_bonus:+d} for "
            f"a dinomount. Unharmed on {injury.unharmed_on} or more. Otherwise roll 3D12 on the "
            "table for a Wound."
        ),
        "Injury": (
            "With a Wound already in that Location, the owner picks the new row or the old Wound "
            "as a permanent Injury."
        ),
        "Healing": (
            f"{whose} then heal. One that lingers survives "
            f"{counted(injury.lingers_for, 'healing')}."
        ),
        "Pay": (
            f"{money(pay.fighting)} for fighting, {money(pay.win)} more for a win or "
            f"{money(pay.draw)} for a draw, and {money(pay.per_kill)} a kill."
        ),
        "Levels": f"One for every {counted(rules.levels.kills_per_level, 'kill')}.",
    }
    return _panel("After the battle", notes)


def _injuries(rules: Rules, *, dinomount: bool) -> Panel:
    table = sorted(offered(rules.injuries(dinomount=dinomount)).values(), key=lambda row: row.roll)
    rows = [
        [str(row.roll), row.name, f"{row.location.title()}: {row.words or 'no effect'}"]
        for row in table
    ]
    grid = PrintedTable(("3D12", "Result", "Effect"), rows, (13, 30, 57), wordy=(0, 1, 2))
    return Panel("Dinomount injuries" if dinomount else "Character injuries", parts=[grid])


def rules_reference(rules: Rules, campaign: str) -> Handout:
    panels = [
        *(part(rules) for part in (_turns, _attacks, _dinomounts, _aftermath)),
        _injuries(rules, dinomount=False),
        _injuries(rules, dinomount=True),
    ]
    return Handout("Rules at the table", campaign, panels, two_columns=True, text_size=8.6)
