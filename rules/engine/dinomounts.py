"""A dinomount's card, and what it makes of its rider."""

from dataclasses import dataclass
from functools import lru_cache

from rules.engine.characters import CharacterCard
from rules.engine.facts import MountFacts
from rules.engine.injuries import HurtCard, hurt_cards
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Box, Breed
from rules.engine.stats import Source, Stat, stat, terms_of, tweak_terms

BOX_MEANINGS: dict[Box, str] = {
    "-": "nothing",
    "M": "-1 Movement",
    "A": "-1 Attack",
    "AR": "-1 AR",
    "B": "a Break Test",
    "HP": "the rider loses 1 HP",
    "X": "Taken Out of Action",
}


@dataclass(frozen=True, slots=True)
class MountCard:
    facts: MountFacts
    breed: Breed
    movement: Stat
    armor: Stat
    melee_attacks: Stat
    fear: Stat
    track: tuple[Box, ...]
    marked_at_start: int
    hurts: tuple[HurtCard, ...]
    sources: tuple[Source, ...]

    def __hash__(self) -> int:
        # For caches, and quicker than hashing every field, which equality still compares.
        return hash(self.facts)

    @property
    def number(self) -> int:
        return self.facts.number

    @property
    def name(self) -> str:
        return self.facts.name

    @property
    def down(self) -> bool:
        return self.facts.down_until is not None

    @property
    def stats(self) -> tuple[Stat, ...]:
        return self.movement, self.armor, self.melee_attacks, self.fear


@dataclass(frozen=True, slots=True)
class Mounted:
    """A rider's stats in the saddle."""

    movement: Stat
    armor: Stat
    melee_attacks: Stat

    @property
    def stats(self) -> tuple[Stat, ...]:
        return self.movement, self.armor, self.melee_attacks


def track_of(breed: Breed) -> tuple[Box, ...]:
    """The boxes that can be marked: the last counts as X, and none follows an X."""
    boxes: tuple[Box, ...] = (*breed.track[:-1], "X")
    return boxes[: boxes.index("X") + 1]


def track_key(track: tuple[Box, ...]) -> str:
    """What the boxes on this track mean."""
    meanings = (
        f"{box}: {words}" for box, words in BOX_MEANINGS.items() if box in track and box != "-"
    )
    return "; ".join(meanings)


@lru_cache(maxsize=1024)
def mount_card(rules: Rules, facts: MountFacts) -> MountCard:
    breed = rules.breeds[facts.breed]
    track = track_of(breed)
    hurts = hurt_cards(rules, facts.hurts, dinomount=True)
    sources = tuple((hurt.name, hurt.row.effects) for hurt in hurts)

    def total(title: str, name: str, low: int = 0, high: int | None = None) -> Stat:
        terms = [*terms_of(sources, name), *tweak_terms(facts.tweaks, name)]
        return stat(title, (getattr(breed, name), breed.name), terms, low, high)

    gash = max((boxes for boxes, _ in terms_of(sources, "marked_boxes")), default=0)
    return MountCard(
        facts=facts,
        breed=breed,
        movement=total("Movement bonus", "movement"),
        armor=total("AR bonus", "armor"),
        melee_attacks=total("Melee Attacks", "melee_attacks"),
        fear=total("Fear", "fear", rules.mounts.min_fear, rules.mounts.max_fear),
        track=track,
        marked_at_start=min(gash, len(track) - 1),
        hurts=hurts,
        sources=sources,
    )


def mounted(rules: Rules, rider: CharacterCard, mount: MountCard) -> Mounted:
    """The mount's bonuses come after the rider's own clamp."""
    return Mounted(
        movement=stat(
            "Mounted Movement",
            (rider.movement.value, "on foot"),
            [(mount.movement.value, mount.name), *terms_of(rider.sources, "mounted_movement")],
            low=rules.character.min_movement,
        ),
        armor=stat(
            "Mounted AR",
            (rider.armor.value, "on foot"),
            [(mount.armor.value, mount.name)],
            high=rules.character.max_armor,
        ),
        melee_attacks=mount.melee_attacks,
    )
