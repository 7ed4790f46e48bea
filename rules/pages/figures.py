"""The tables and worked examples of each page.

Tables go to templates as lists: a template would take an entry with the slug "items" for the
method of that name.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from rules.engine.advancement import trait_trees
from rules.engine.calendar import start_date
from rules.engine.characters import skill_target
from rules.engine.checks import PANICS, panic_of
from rules.engine.dice import SIDES
from rules.engine.dinomounts import BOX_MEANINGS, track_of
from rules.engine.injuries import ENTITIES, Entity, chance_of, check_bonus, is_unharmed
from rules.engine.levels import gains_at, kills_to_reach
from rules.engine.rulebook import SHORT_SEASON_KILLS, E, Rules, default_rules, offered
from rules.engine.schema.entries import Span
from rules.engine.underdogs import bonus_for

Figures = dict[str, Any]
_LEVELS_SHOWN = 10
_FACES = range(1, SIDES + 1)


class PostedAttack(NamedTuple):
    """The author's own worked example. It is quoted, so it shows only while it is true."""

    weapon: str = "laser-revolver"
    armor: int = 6
    dice: tuple[int, ...] = (8, 6, 12, 3)
    needed: int = 7
    hits: int = 3
    damage: int = 5


def _rows(table: Mapping[str, E]) -> list[tuple[str, E]]:
    return list(offered(table).items())


def posses(rules: Rules) -> Figures:
    return {"allegiances": _rows(rules.allegiances)}


def levels(rules: Rules) -> Figures:
    last = min(rules.levels.max_level or _LEVELS_SHOWN, _LEVELS_SHOWN)
    rows = [(kills_to_reach(rules, at, 0), gains_at(rules, at)) for at in range(1, last + 1)]
    return {"rows": rows, "short_season_kills": SHORT_SEASON_KILLS}


def dinomounts(rules: Rules) -> Figures:
    meanings = dict(BOX_MEANINGS)
    if rules.mounts.rider_damage == "every_hit":
        meanings["HP"] = meanings["-"]
    panics = []
    for panic, run in groupby(_FACES, lambda face: panic_of(rules, face)):
        faces = list(run)
        panics.append((Span(faces[0], faces[-1]), f"It {PANICS[panic]}."))
    return {
        "boxes": list(meanings.items()),
        "panics": panics,
        "posted_track": default_rules().breeds["ducky"].track,
    }


def combat(rules: Rules) -> Figures:
    posted, default = PostedAttack(), default_rules()
    weapon = rules.weapons.get(posted.weapon)
    holds = weapon == default.weapons[posted.weapon] and all(
        getattr(rules.combat, key) == getattr(default.combat, key)
        for key in ("short_attacks", "min_dice", "cover_armor", "critical_hits")
    )
    return {
        "example": posted if holds else None,
        "example_weapon": weapon,
        "skill_target": skill_target(rules, rules.character.skill, []).value,
    }


def underdogs(rules: Rules) -> Figures:
    steps, gap = range(1, rules.underdog.max_steps + 1), rules.underdog.gap_per_step
    return {"rows": [(step * gap, bonus_for(rules, step)) for step in steps]}


def injuries(rules: Rules) -> Figures:
    def table(*, dinomount: bool) -> list[Any]:
        rows = sorted(_rows(rules.injuries(dinomount=dinomount)), key=lambda row: row[1].roll)
        return [(slug, row, float(100 * chance_of(row))) for slug, row in rows]

    def unharmed(entity: Entity) -> float:
        return 100 * sum(is_unharmed(rules, entity, face) for face in _FACES) / SIDES

    return {
        "checks": [(name, check_bonus(rules, it), unharmed(it)) for it, name in ENTITIES.items()],
        "tables": [("character", table(dinomount=False)), ("dinomount", table(dinomount=True))],
    }


def travel(rules: Rules) -> Figures:
    return {"start": start_date(rules), "terrain": _rows(rules.terrain)}


def weapons(rules: Rules) -> Figures:
    rows = sorted(_rows(rules.weapons), key=lambda row: (row[1].level, row[1].price))
    return {
        "groups": [(level, list(run)) for level, run in groupby(rows, lambda row: row[1].level)]
    }


def gear(rules: Rules) -> Figures:
    return {
        "groups": [
            (title, sorted(_rows(table), key=lambda row: row[1].price))
            for title, table in (("Armor", rules.armor), ("Gear", rules.gear))
        ]
    }


def traits(rules: Rules) -> Figures:
    return {"trees": list(trait_trees(rules).items())}


def breeds(rules: Rules) -> Figures:
    rows = sorted(_rows(rules.breeds), key=lambda row: row[1].price)
    return {
        "breeds": [(slug, breed, track_of(breed)) for slug, breed in rows],
        "posted_track": default_rules().breeds["ducky"].track,
    }


def creatures(rules: Rules) -> Figures:
    return {"creatures": sorted(_rows(rules.creatures), key=lambda row: row[1].rating)}
