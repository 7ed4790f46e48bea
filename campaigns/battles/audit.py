"""Checks that battles, their sides and their outings agree."""

from collections import Counter
from collections.abc import Iterator

from campaigns.battles.core.saving import shared_fields
from campaigns.battles.table.loading import load_live
from campaigns.battles.table.progress import progress_of
from campaigns.models import Battle, Side
from posses.models import Member, Outing, Photo, Posse, Status, World
from rules.engine.scenarios import Scenario, tallies_of, tally_problems
from trailboss.grouping import grouped


def audit_battles(world: World) -> Iterator[str]:
    battles = {battle.number: battle for battle in Battle.objects.filter(world=world)}
    numbers = {battle.pk: number for number, battle in battles.items()}
    rows = Side.objects.filter(battle__world=world)
    sides = {(numbers[side.battle_id], side.position): side for side in rows}
    for outing in Outing.objects.filter(world=world).select_related("posse"):
        if (side := sides.get((outing.battle, outing.side))) is None:
            yield f"{outing.posse.name}: {outing.title} has no side for it."
            continue
        battle = battles[outing.battle]
        expected = shared_fields(battle) | {
            "result": side.result,
            "tallies": side.tallies,
            "objective": battle.scenario.get("objective", "") if side.tallies else "",
        }
        for name, value in expected.items():
            if getattr(outing, name) != value:
                yield f"{outing.posse.name}: its {name} in {outing.title} is not the battle's."
        if outing.private_met_by and not _could_meet(outing):
            yield f"{outing.posse.name}: nobody could meet a private objective in {outing.title}."
    for battle in battles.values():
        kept = battle.progress if battle.status == Status.STARTED else None
        if kept and kept != progress_of(load_live(world, battle).fold().table):
            yield f"{battle.dated}: its round or score is not that of its table."
    tallied = grouped((side for side in rows if side.tallies), lambda side: numbers[side.battle_id])
    for number, own in tallied.items():
        yield from (f"{battles[number].dated}: {x}" for x in _tally_faults(battles[number], own))


def _could_meet(outing: Outing) -> bool:
    earner = outing.appearances.filter(member__number=outing.private_met_by or 0, fielded=True)
    return bool(outing.private_objective) and earner.exists()


def _tally_faults(battle: Battle, sides: list[Side]) -> Iterator[str]:
    try:
        scenario = Scenario.from_data(battle.scenario)
        yield from tally_problems(battle.rules, scenario, {s.position: s.tallies for s in sides})
    except (AttributeError, TypeError, ValueError):
        yield "its scenario or its tallies cannot be read."
        return
    for side in sides:
        known = {tally.key for tally in tallies_of(battle.rules, scenario, side.position)}
        for key in sorted(side.tallies.keys() - known):
            yield f'side {side.position + 1} has a tally, "{key}", that it could not score.'


def audit_photos(world: World) -> Iterator[str]:
    """Each photo and its subject must name each other."""
    named: Counter[tuple[int, int]] = Counter()
    for model in (Posse, Member):
        rows = model.objects.filter(world=world).exclude(photo=0)
        named.update(list(rows.values_list("photo", "number")))
    for battle, photos in Battle.objects.filter(world=world).values_list("number", "photos"):
        named.update((photo, battle) for photo in photos)
    stored = Counter(list(Photo.objects.filter(world=world).values_list("number", "subject")))
    for photo, subject in named - stored:
        yield f"Row {subject} names photo {photo}, which is missing, repeated or another's."
    for photo, subject in stored - named:
        yield f"Photo {photo} is of row {subject}, which does not name it."
