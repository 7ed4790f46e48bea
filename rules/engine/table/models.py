"""The characters, dinomounts and creatures on the table."""

from dataclasses import dataclass, field, replace

from rules.engine.attacks import bare_hands
from rules.engine.characters import CharacterCard, skill_target
from rules.engine.dinomounts import MountCard
from rules.engine.rulebook import Rules
from rules.engine.schema.entries import Box, Creature, Statline
from rules.engine.stats import Source, Stat, giver_of, stat, terms_of
from rules.engine.tracks import penalty


@dataclass(slots=True)
class Model:
    key: str
    name: str
    side: int
    # HP, or the boxes of a damage track.
    most: int
    weapons: tuple[Statline, ...] = ()
    sources: tuple[Source, ...] = ()
    posse: int = 0
    character: CharacterCard | None = None
    dinomount: MountCard | None = None
    creature: Creature | None = None
    # A creature's slug, where the battle was set up with it.
    herd: str = ""

    # HP lost, or boxes marked.
    lost: int = 0
    killer: str = ""
    # A rider's mount, or a mount's rider.
    partner: str = ""
    # The places of the weapons that must be reloaded.
    empty: set[int] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    # The name of what doubles Movement this turn.
    rushing: str = ""
    acted: bool = False
    # As on a clock. 0 until it is rolled, and None where it is not random.
    facing: int | None = None
    tests_due: int = 0
    # "due" between a failed Break Test and the roll for what comes of it.
    panic: str = ""
    panic_round: int = 0
    # A scenario's markers, and those that players typed.
    markers: tuple[str, ...] = ()
    # It has left the table on its feet.
    gone: bool = False
    # The scenario brought it, on nobody's side.
    wanders: bool = False
    # The Features that bear on it.
    conditions: tuple[Source, ...] = ()
    # The D12 of an order that it has yet to carry out.
    order: int = 0
    # The key of the enemy who last hurt it.
    hurt_by: str = ""
    # The key of the one that it last attacked.
    attacked: str = ""

    def __hash__(self) -> int:
        # For the caches of drawn cards. Equality still compares every field.
        return hash((self.key, self.name))

    @property
    def left(self) -> int:
        return self.most - self.lost

    @property
    def out(self) -> bool:
        return self.lost >= self.most

    @property
    def present(self) -> bool:
        return not (self.out or self.gone)

    @property
    def acts(self) -> bool:
        return self.present and not self.dinomount

    def has(self, effect: str) -> str:
        return giver_of(self.sources, effect)

    @property
    def once_a_battle(self) -> dict[str, str]:
        return {
            name: each.words for name, each in self.sources if each.fast_move or each.once_a_battle
        }

    @property
    def reminders(self) -> list[tuple[str, str]]:
        """Wounds and Injuries, and whatever else does more than change a number."""
        card = self.character or self.dinomount
        hurts = {hurt.name for hurt in card.hurts} if card else set()
        return [
            (name, each.words)
            for name, each in self.sources
            if (name, each) not in self.conditions
            and (
                name in hurts
                or (name not in self.used and not all(type(v) is int for v in each.active.values()))
            )
        ]

    def worn(self) -> MountCard:
        """A dinomount's card with what its marked boxes have cost it."""
        card = self.dinomount
        assert card

        def less(bonus: Stat, box: Box) -> Stat:
            marks = (penalty(card.track, self.lost, box), "damage track")
            return stat(bonus.name, bonus.terms[0], [*bonus.terms[1:], marks], low=0)

        return replace(
            card,
            movement=less(card.movement, "M"),
            armor=less(card.armor, "AR"),
            melee_attacks=less(card.melee_attacks, "A"),
        )


def character_model(rules: Rules, card: CharacterCard, side: int, posse: int) -> Model:
    carried = [item.entry for item in card.weapons if isinstance(item.entry, Statline)]
    weapons = (*carried, bare_hands(rules))
    model = Model(
        str(card.number), card.name, side, card.hp.value, weapons, card.sources, posse, card
    )
    if model.has("guns_empty"):
        model.empty = {place for place, weapon in enumerate(weapons) if not weapon.melee}
    return _facing(model)


def mount_model(card: MountCard, side: int, posse: int) -> Model:
    model = Model(str(card.number), card.name, side, len(card.track), (), card.sources, posse)
    model.dinomount, model.lost = card, card.marked_at_start
    return _facing(model)


def _facing(model: Model) -> Model:
    model.facing = 0 if model.has("random_facing") else None
    return model


def creature_model(rules: Rules, slug: str, key: str, name: str, side: int) -> Model:
    creature = rules.creatures[slug]
    return Model(
        key, name, side, creature.hp, creature.weapons or (bare_hands(rules),), creature=creature
    )


def take_condition(rules: Rules, model: Model, source: Source) -> None:
    """Applies a Feature's effects. A mount takes only those that its rider cannot."""
    name, effects = source
    model.conditions += (source,)

    def shifted(was: Stat, amount: int, low: int | None = None, high: int | None = None) -> Stat:
        if not amount:
            return was
        terms = [*was.terms[1:], (amount, name)]
        return stat(was.name, was.terms[0], terms, low, high)

    if mount := model.dinomount:
        fear = shifted(mount.fear, effects.fear, rules.mounts.min_fear, rules.mounts.max_fear)
        model.dinomount = replace(mount, fear=fear)
        model.lost = max(model.lost, min(effects.marked_boxes, model.most - 1))
        return
    model.sources += (source,)
    if not model.out:
        model.most = max(model.most + effects.hp, model.lost + 1)
    if effects.guns_empty:
        model.empty |= {place for place, weapon in enumerate(model.weapons) if not weapon.melee}
    if effects.random_facing:
        model.facing = 0
    if card := model.character:
        base = rules.character
        model.character = replace(
            card,
            hp=shifted(card.hp, model.most - card.hp.value),
            movement=shifted(card.movement, effects.movement, base.min_movement, base.max_movement),
            armor=shifted(card.armor, effects.armor, base.min_armor, base.max_armor),
            courage=shifted(card.courage, effects.courage),
            skill_target=shifted(card.skill_target, -effects.skill_checks, 1),
            sources=model.sources,
        )


def own_stats(rules: Rules, model: Model) -> tuple[Stat, Stat, Stat, Stat, Stat]:
    """Movement, AR, Courage, Skill and the Skill check's target, on foot."""
    if card := model.character:
        return card.movement, card.armor, card.courage, card.skill, card.skill_target
    beast = model.creature
    assert beast

    def total(title: str, name: str, low: int | None = None) -> Stat:
        return stat(title, (getattr(beast, name), beast.name), terms_of(model.sources, name), low)

    return (
        total("Movement", "movement", min(beast.movement, rules.character.min_movement)),
        total("AR", "armor", 0),
        total("Courage", "courage"),
        stat("Skill", (beast.skill, beast.name)),
        skill_target(rules, beast.skill, terms_of(model.sources, "skill_checks")),
    )
