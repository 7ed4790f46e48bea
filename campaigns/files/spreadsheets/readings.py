"""What a row was read as, in words for the preview."""

from collections.abc import Iterable, Iterator

from posses.arrivals.arrival import Named, NewCharacter, NewMount
from rules.engine.schema.entries import Weapon, reload_words
from rules.engine.words import counted, listed, money


def character_words(
    who: NewCharacter, items: Iterable[str], mount: tuple[str, Named] | None, *, leads: bool
) -> Iterator[str]:
    yield f"{'Leader' if leads else 'Character'}, level {who.level}, {counted(who.kills, 'kill')}"
    yield from who.details.values()
    yield who.allegiance.name if who.allegiance else ""
    yield f"picks {listed(each.entry.name for each in who.picks)}" * bool(who.picks)
    yield f"carries {listed(items)}" * bool(who.items)
    if mount:
        yield f"rides {mount[0] + ', ' if mount[0] else ''}a {mount[1].name}"
    yield from marks_of(who)


def marks_of(who: NewCharacter | NewMount) -> Iterator[str]:
    for scar in who.scars:
        yield f"{'Injury' if scar.permanent else 'Wound'}: {scar.row.name}"
    for tweak in who.tweaks:
        yield f"{tweak.stat.replace('_', ' ')} {tweak.amount:+d}"
    if isinstance(who, NewMount) and who.down:
        yield "down"
    if who.paid.price:
        yield f"cost {money(who.paid.price)}"
    if who.notes:
        yield f"notes: {who.notes[:300]}"


def weapon_words(weapon: Weapon) -> str:
    parts = [
        f"{weapon.size.title()} {weapon.type}, level {weapon.level}, {money(weapon.price)}",
        *(f'{name} {band}"' for name, band in weapon.bands.items()),
        f"Attacks {weapon.attacks}, Damage {weapon.damage}, Reload {reload_words(weapon.reload)}",
        f'Blast {weapon.blast}"' if weapon.blast else "",
        weapon.special,
    ]
    return "; ".join(filter(None, parts))
