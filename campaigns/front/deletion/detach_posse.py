"""Parts posses whose battles were shared, so that each keeps its own history whole."""

from collections.abc import Iterable

from campaigns.battles.core.marches import return_penalties
from campaigns.models import Battle, Side
from campaigns.models.house_rules import RulesVersion
from campaigns.models.map import Leg, Map, Place, Traveller
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.core.recalculate import recalculate
from posses.journal.reading import entries_of
from posses.models import (
    Adjustment,
    Casualty,
    Item,
    JournalEntry,
    Kill,
    LedgerEntry,
    LevelUp,
    Member,
    Mention,
    Outing,
    Posse,
    Purchase,
    Row,
    Status,
    World,
)
from rules.engine.words import listed
from trailboss.grouping import grouped


def _stand_in(side: Side, outings: list[Outing]) -> None:
    """The side keeps its name and its rating, so nobody's underdog steps move."""
    names = [*filter(None, [side.outsider]), *(outing.posse.name for outing in outings)]
    side.outsider = listed(names)[:200]
    side.outsider_rating += sum(outing.rating for outing in outings)


def _forget_victims(posse: Posse) -> None:
    """A kill keeps its victim's name, and stands whatever becomes of the victim."""
    members = [str(number) for number in posse.members.values_list("number", flat=True)]
    Kill.objects.filter(world=posse.world_id, victim__in=members).update(victim="")


def leave_as_outsider(posse: Posse) -> None:
    outings = {(each.battle, each.side): each for each in posse.outings.select_related("posse")}
    battles = Battle.objects.filter(world=posse.world_id, number__in=[n for n, _ in outings])
    sides = list(Side.objects.filter(battle__in=battles).select_related("battle"))
    for side in sides:
        if outing := outings.get((side.battle.number, side.position)):
            _stand_in(side, [outing])
    Side.objects.bulk_update(sides, ["outsider", "outsider_rating"])
    # A draft may name the posse, or its members.
    battles.update(sheet=None)
    _forget_victims(posse)


def move_out(act: Act, posse: Posse) -> None:
    """Into a world of its own. Numbers are local to a world, so they all still hold."""
    _call_off_battles(act, posse)
    old = act.world
    world = World.objects.create(
        rulebook_id=old.rulebook_id,
        date=old.date,
        night=old.night,
        sequence=old.sequence,
        time_zone=old.time_zone,
    )
    _copy_rows(RulesVersion.objects.filter(world=old), world)
    _copy_battles(posse, world)
    _copy_journal(old, posse, world)
    _copy_map(old, world)
    for model in (Member, Item, LevelUp, Purchase, Adjustment, LedgerEntry, Traveller, Leg):
        model.objects.filter(posse=posse).update(world=world)
    kills = Kill.objects.filter(appearance__member__posse=posse)
    kills.exclude(victim__contains=":").update(victim="")
    kills.update(world=world)
    Casualty.objects.filter(appearance__member__posse=posse).update(world=world)
    # For the posses that move out after this one.
    leave_as_outsider(posse)
    posse.outings.update(world=world)
    Posse.objects.filter(pk=posse.pk).update(world=world)


def _call_off_battles(act: Act, posse: Posse) -> None:
    """A start took its march penalty and closed its Injury choices. It gets both back."""
    started = posse.outings.filter(status=Status.STARTED).values("battle")
    for battle in Battle.objects.filter(world=act.world, number__in=started):
        return_penalties(act, battle)
    posse.outings.filter(settled_at=None).delete()
    recalculate(act, [posse])


def _copy_rows(rows: Iterable[Row], world: World) -> None:
    if copies := list(rows):
        for row in copies:
            row.pk, row.world = None, world
        type(copies[0])._default_manager.bulk_create(copies)


def _copy_battles(posse: Posse, world: World) -> None:
    numbers = posse.outings.values("battle")
    shared = Outing.objects.filter(world=posse.world_id, battle__in=numbers).exclude(posse=posse)
    others = grouped(shared.select_related("posse"), lambda outing: (outing.battle, outing.side))
    battles = Battle.objects.filter(world=posse.world_id, number__in=numbers)
    for battle in battles.prefetch_related("sides"):
        sides = list(battle.sides.all())
        battle.pk, battle.world, battle.sheet = None, world, None
        battle.save(force_insert=True)
        for side in sides:
            _stand_in(side, others[battle.number, side.position])
            side.pk, side.battle = None, battle
        Side.objects.bulk_create(sides)


def _copy_map(old: World, world: World) -> None:
    for row in Map.objects.filter(world=old):
        row.world = world
        row.save(force_insert=True)
    _copy_rows(Place.objects.filter(world=old, void=False), world)


def _copy_journal(old: World, posse: Posse, world: World) -> None:
    """Without the notes that undo an act, since those may name rows that stay behind."""
    entries = list(entries_of(old, [posse.number]).prefetch_related("mentions"))
    copies = {
        entry.pk: JournalEntry(
            world=world,
            data={name: value for name, value in entry.data.items() if name != "rows"},
            **{
                name: getattr(entry, name)
                for name in ("number", "actor", "person", "at", "date", "kind", "text")
            },
        )
        for entry in entries
    }
    JournalEntry.objects.bulk_create(copies.values())
    for entry in entries:
        copies[entry.pk].undoes = copies.get(entry.undoes_id or 0)
    update_rows([copy for copy in copies.values() if copy.undoes], ["undoes"])
    Mention.objects.bulk_create(
        Mention(world=world, subject=mention.subject, entry=copies[entry.pk])
        for entry in entries
        for mention in entry.mentions.all()
    )
