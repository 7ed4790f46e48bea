"""What new rules change on a card, beyond the stats and levels that `ChangeTracker` reports."""

from collections.abc import Iterator

from posses.core.cards import PosseCard
from rules.editing.differences import entry_changes
from rules.editing.shape import plain
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.items import ItemCard
from rules.engine.schema.base import Entry
from rules.engine.words import counted

# These say who may get an entry, and are not on the card of someone who has it.
_NOT_ON_CARDS = ("price", "roll", "location", "lingers", "tree", "requires", "about")
_BREED_STATS = ("movement", "armor", "melee_attacks", "fear")


def card_changes(before: PosseCard, after: PosseCard) -> list[str]:
    lines = [*_items("The stash", before.stash, after.stash)]
    for old, new in zip(before.characters, after.characters, strict=True):
        lines += _character(old, new)
        was, now = before.saddle(old).mounted, after.saddle(new).mounted
        if was and now:
            lines += [
                f"{new.name}: {earlier.name} {earlier.value} to {later.value}."
                for earlier, later in zip(was.stats[:2], now.stats[:2], strict=True)
                if earlier.value != later.value
            ]
    for old_mount, new_mount in zip(before.mounts, after.mounts, strict=True):
        lines += _entry(new_mount.name, old_mount.breed, new_mount.breed, _BREED_STATS)
        lines += _hurts(old_mount, new_mount)
    return list(dict.fromkeys(lines))


def _entry(owner: str, old: Entry, new: Entry, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    if old == new:
        return
    was, now = (
        {key: value for key, value in plain(each).items() if key not in (*_NOT_ON_CARDS, *skipped)}
        for each in (old, new)
    )
    if moved := "; ".join(entry_changes(type(new), was, now)):
        yield f"{owner}'s {old.name}: {moved}."
    if new.retired and not old.retired:
        yield f"{owner} keeps {new.name}, which is retired."


def _items(owner: str, old: list[ItemCard], new: list[ItemCard]) -> Iterator[str]:
    for was, now in zip(old, new, strict=True):
        yield from _entry(owner, was.entry, now.entry)


def _hurts(old: CharacterCard | MountCard, new: CharacterCard | MountCard) -> Iterator[str]:
    for was, now in zip(old.hurts, new.hurts, strict=True):
        yield from _entry(new.name, was.row, now.row)


def _character(old: CharacterCard, new: CharacterCard) -> Iterator[str]:
    name = new.name
    yield from _items(name, [*old.items], [*new.items])
    yield from _hurts(old, new)
    for slug, trait in (old.traits | new.traits).items():
        if slug not in new.traits:
            yield f"{name}'s {trait.name} lies dormant."
        elif slug not in old.traits:
            yield f"{name}'s {trait.name} is in force again."
        else:
            yield from _entry(name, old.traits[slug], trait, ("level",))
    if old.allegiance != new.allegiance:
        yield f"{name}: allegiance {old.allegiance or 'none'} to {new.allegiance or 'none'}."
    elif new.allegiance and old.sources[0][1] != new.sources[0][1]:
        yield f"{name}'s allegiance now gives: {new.sources[0][1].words or 'no change'}."
    if (was := old.skill_target.value) != (now := new.skill_target.value):
        yield f"{name}: a Skill check goes from {was}+ to {now}+."
    if old.load != new.load:
        yield f"{name}: load {old.load} to {new.load}."
    if old.level == new.level and old.picks_waiting != new.picks_waiting:
        yield f"{name} has {counted(new.picks_waiting, 'pick')} to make, not {old.picks_waiting}."
