"""The panel of a character or a dinomount."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from campaigns.files.paper.document import (
    TICK,
    Figure,
    Note,
    Panel,
    Part,
    PrintedTable,
    Track,
    dotted,
)
from rules.engine.attacks import bare_hands
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard, mounted, track_key
from rules.engine.injuries import HurtCard
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Gear, Statline, Weapon
from rules.engine.words import counted, day, sentence

WEAPON_HEAD = (
    "Weapon",
    "Short",
    "Medium",
    "Long",
    "Attacks",
    "Damage",
    "Reload on",
    "Empty",
    "Notes",
)
WEAPON_WIDTHS = (26, 7, 8, 7, 7, 8, 10, 6, 27)
KILLS = Track("Kills", [""] * 10)
# Levels have no end, and nobody crosses off more boxes than this.
_MOST_BOXES = 120
_NAMES_IN_A_NOTE = 12


def hit_points(hp: int, label: str = "HP") -> Track:
    """Counts down, so the first box not crossed off is what is left."""
    if hp > _MOST_BOXES:
        return Track(f"{label} left", [str(hp), *[""] * 15])
    return Track(label, [str(left) for left in range(hp, 0, -1)])


def _ones(count: int) -> str:
    """How many 1s empty a gun."""
    return {0: "-", 1: "any 1", 2: "two 1s", 3: "three 1s"}.get(count, f"{count} 1s")


def _weapon_row(weapon: Statline) -> list[str]:
    kind = f"{weapon.size} {weapon.type}" if isinstance(weapon, Weapon) else weapon.type
    bands = (weapon.short, weapon.medium, weapon.long)
    return [
        weapon.name,
        *(f'{band}"' if band else "-" for band in bands),
        str(weapon.attacks),
        str(weapon.damage),
        _ones(weapon.reload),
        "" if weapon.melee else TICK,
        dotted(kind.capitalize(), f'{weapon.blast}" Blast' if weapon.blast else "", weapon.special),
    ]


def weapon_table(weapons: Iterable[Statline]) -> PrintedTable:
    return PrintedTable(
        WEAPON_HEAD, [_weapon_row(each) for each in weapons], WEAPON_WIDTHS, wordy=(0, 8)
    )


def inventory(lead: str, entries: Sequence[tuple[str, str]]) -> Iterator[Note]:
    """In paragraphs short enough for a page, however much is carried."""
    named = [
        name + (f" x{count}" if count > 1 else "") + (f" ({words})" if words else "")
        for (name, words), count in Counter(entries).items()
    ]
    for at in range(0, len(named), _NAMES_IN_A_NOTE):
        yield Note("" if at else lead, ", ".join(named[at : at + _NAMES_IN_A_NOTE]))


def written(lead: str, text: str) -> Iterator[Note]:
    """What somebody wrote, line by line, so that a page can break anywhere in it."""
    for place, line in enumerate(filter(str.strip, text.splitlines())):
        yield Note("" if place else lead, line)


def _hurts(hurts: Sequence[HurtCard]) -> Iterator[Note]:
    for each in hurts:
        words = f"{each.row.location.title()}: {each.row.effects.words or 'no effect'}"
        words = sentence(words + ("; lingers" if each.hurt.lingers else ""))
        if each.alternative:
            words += f" Provisional: the owner may choose {each.alternative.name} instead."
        yield Note(f"{each.kind}: {each.name}.", words)


def character_panel(
    rules: Rules, card: CharacterCard, mount: MountCard | None, notes: str, *, fielded: bool = True
) -> Panel:
    weapons = [item.entry for item in card.weapons if isinstance(item.entry, Weapon)]
    parts: list[Part] = [weapon_table(weapons or [bare_hands(rules)])]
    if mount:
        riding = mounted(rules, card, mount)
        words = (
            f'Move {riding.movement.value}", AR {riding.armor.value}, '
            f"{riding.melee_attacks.value:+d} melee Attacks"
        )
        parts.append(Note(f"Mounted on {mount.name}:", words))
    traits = [(trait.name, trait.effects.words) for trait in card.trait_list]
    allegiance = rules.allegiances.get(card.facts.allegiance) if card.allegiance else None
    if allegiance and allegiance.effects.words:
        parts += inventory("Allegiance:", [(allegiance.name, allegiance.effects.words)])
    kit = [(e.name, e.entry.effects.words) for e in card.kit if isinstance(e.entry, Gear)]
    parts += [*inventory("Traits:", traits), *inventory("Gear:", kit), *_hurts(card.hurts)]
    parts += written("Notes:", notes)
    kills = counted(card.facts.kills, "kill")
    if card.kills_to_next:
        kills += f", {card.kills_to_next} to level {card.level + 1}"
    aside = dotted(
        "" if fielded else "SITS OUT",
        "LEADER" if card.facts.leader else "",
        f"Level {card.level} {card.allegiance}".strip(),
        card.facts.gender,
        kills,
        f"{counted(card.picks_waiting, 'pick')} waiting" if card.picks_waiting else "",
    )
    figures = [
        Figure("Move", f'{card.movement.value}"'),
        Figure("AR", str(card.armor.value)),
        Figure("HP", str(card.hp.value)),
        Figure("Courage", f"{card.courage.value:+d}"),
        Figure("Skill", f"{card.skill.value} ({card.skill_target.value}+)"),
    ]
    return Panel(card.name, aside, parts, figures, [hit_points(card.hp.value), KILLS])


def mount_panel(card: MountCard, rider: str, notes: str, *, fielded: bool = True) -> Panel:
    until = card.facts.down_until
    aside = dotted(
        f"DOWN until {day(until)}" if until else "" if fielded else "SITS OUT",
        f"{card.breed.size.title()} {card.breed.name}",
        f"ridden by {rider}" if rider else "no rider",
    )
    figures = [
        Figure("Move", f'{card.movement.value:+d}"'),
        Figure("AR", f"{card.armor.value:+d}"),
        Figure("Melee", f"{card.melee_attacks.value:+d}"),
        Figure("Fear", str(card.fear.value)),
    ]
    boxes = ["" if box == "-" else box for box in card.track]
    track = Track("Damage", boxes, card.marked_at_start)
    return Panel(
        card.name,
        aside,
        [*_hurts(card.hurts), Note("Track:", track_key(card.track)), *written("Notes:", notes)],
        figures,
        [track],
    )
