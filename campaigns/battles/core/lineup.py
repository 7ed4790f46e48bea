"""Who faces whom, with the ratings and the underdog's bonuses worked out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Battle, Side
from posses.core.cards import PosseCard
from posses.models import Appearance, Outing, Posse
from rules.engine.advantages import Advantage, terms_for
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.facts import Piece
from rules.engine.injuries import Entity, entity_of
from rules.engine.jobs import FOES
from rules.engine.opposition import budget_for, sized
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.scenarios import Scenario
from rules.engine.schema.entries import Creature
from rules.engine.stats import Term
from rules.engine.underdogs import Bonus, bonus_for, gaps_of, steps_for
from rules.engine.words import listed
from trailboss.text.labels import distinct


@dataclass(frozen=True, slots=True)
class Fighter:
    """A character or a dinomount in a line-up."""

    card: CharacterCard | MountCard
    member_id: int
    fielded: bool
    # None until it is saved.
    appearance: Appearance | None = None
    # Not in the posse as the battle recorded it, and left out unless someone fields them.
    extra: bool = False
    # What its posse's claims add to its injury check.
    injury_bonus: int = 0
    # The number of their photo as it is today, or 0.
    photo: int = 0

    @property
    def number(self) -> int:
        return self.card.number

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def is_mount(self) -> bool:
        return isinstance(self.card, MountCard)

    @property
    def leads(self) -> bool:
        return isinstance(self.card, CharacterCard) and self.card.facts.leader

    @property
    def entity(self) -> Entity:
        return entity_of(dinomount=self.is_mount, leader=self.leads)


@dataclass(frozen=True, slots=True)
class LineupPosse:
    """One posse in a battle: as it is today until the battle starts, and then as recorded."""

    posse: Posse
    rating: int
    fighters: list[Fighter]
    outing: Outing | None = None
    # Today's card. None once the battle has recorded the posse.
    card: PosseCard | None = None
    # In an edit: all the gear that it has ever owned, and what is wrong with who is given it.
    owned: Mapping[int, Piece] = field(default_factory=dict)
    faults: tuple[str, ...] = ()
    advantages: tuple[Advantage, ...] = ()

    @property
    def number(self) -> int:
        return self.posse.number

    @property
    def name(self) -> str:
        return self.posse.name

    @property
    def fielded(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.fielded]

    @property
    def stand_in(self) -> Fighter | None:
        """Until the start: whoever is to lead in place of the posse's own Leader."""
        characters = self.card.characters if self.card else ()
        own = [each.number for each in characters if each.facts.leader]
        others = (each for each in self.fighters if each.leads and each.number not in own)
        return next(others, None) if own else None

    @property
    def march_penalty(self) -> int:
        if self.outing and self.outing.started_at:
            return self.outing.march_penalty or 0
        return self.posse.march_penalty


class Herd(NamedTuple):
    """A side's creatures of one kind. `head` is how many."""

    slug: str
    creature: Creature
    head: int

    def __str__(self) -> str:
        return self.creature.name if self.head == 1 else f"{self.creature.name} x{self.head}"


@dataclass(slots=True)
class LineupSide:
    """One side: its posses, creatures and outsider, and its bonus as an underdog."""

    row: Side
    lineup_posses: list[LineupPosse]
    herds: list[Herd]
    gap: int = 0
    # The name of its band, if it is opposition.
    band: str = ""
    bonus: Bonus = field(default_factory=lambda: Bonus(0, 0, 0, 0, 0))

    @property
    def position(self) -> int:
        return self.row.position

    @property
    def fielded(self) -> list[Fighter]:
        return [fighter for each in self.lineup_posses for fighter in each.fielded]

    @property
    def march_penalty(self) -> int:
        """Allies share the largest of their penalties."""
        return max((each.march_penalty for each in self.lineup_posses), default=0)

    @property
    def surprise_terms(self) -> list[Term]:
        """Allies share the best of their advantages."""
        own = (terms_for(each.advantages, "surprise") for each in self.lineup_posses)
        best = max(own, key=lambda terms: sum(amount for amount, _ in terms), default=[])
        underdog = self.bonus.surprise if self.lineup_posses else 0
        return [(underdog, "underdog"), *best, (-self.march_penalty, "Forced March")]

    @property
    def parts(self) -> list[tuple[str, int]]:
        """Each name on this side, with its rating."""
        outsider = [(self.row.outsider, self.row.outsider_rating)] if self.row.outsider else []
        return [
            *((each.name, each.rating) for each in self.lineup_posses),
            *outsider,
            *((str(herd), herd.creature.rating * herd.head) for herd in self.herds),
        ]

    @property
    def name(self) -> str:
        return self.band or listed(name for name, _ in self.parts)

    @property
    def rating(self) -> int:
        return sum(rating for _, rating in self.parts)


class Placed(NamedTuple):
    side: LineupSide
    posse: Posse
    fighter: Fighter


@dataclass(frozen=True)
class Lineup:
    rules: Rules
    sides: list[LineupSide]
    scenario: Scenario = field(default_factory=Scenario)
    # Against opposition: how hard it is.
    threat: str = ""

    @property
    def advantages(self) -> list[tuple[LineupPosse, str, str]]:
        """Each one's posse, its source, and what it gives."""
        return [
            (posse, each.source, each.words(self.rules))
            for posse in self.lineup_posses
            for each in posse.advantages
        ]

    @property
    def lineup_posses(self) -> list[LineupPosse]:
        return [each for side in self.sides for each in side.lineup_posses]

    @property
    def owners(self) -> set[int | None]:
        return {posse.owner_id for posse in self.posses}

    @property
    def posses(self) -> list[Posse]:
        return [each.posse for each in self.lineup_posses]

    @property
    def fighters(self) -> list[Fighter]:
        """Those who sit out too."""
        return [fighter for each in self.lineup_posses for fighter in each.fighters]

    @property
    def outings(self) -> list[Outing]:
        return [each.outing for each in self.lineup_posses if each.outing]

    @property
    def underdogs(self) -> list[LineupSide]:
        return [side for side in self.sides if side.lineup_posses and side.bonus.steps]

    @property
    def matchup(self) -> str:
        return " v ".join(side.name for side in self.sides)

    @cached_property
    def places(self) -> dict[int, Placed]:
        """Everyone who is fielded, by number."""
        return {
            fighter.number: Placed(side, lineup_posse.posse, fighter)
            for side in self.sides
            for lineup_posse in side.lineup_posses
            for fighter in lineup_posse.fielded
        }

    @cached_property
    def labels(self) -> dict[int, str]:
        """The fielded ones' names, by number, with the posse's where two are called alike."""
        names = [fighter.name for *_, fighter in self.places.values()]
        names += [herd.creature.name for side in self.sides for herd in side.herds]
        times = Counter(name.casefold() for name in names)
        labels = distinct(
            f"{each.name} ({posse.name})" if times[each.name.casefold()] > 1 else each.name
            for _, posse, each in self.places.values()
        )
        return dict(zip(self.places, labels, strict=True))

    @property
    def models(self) -> int:
        return len(self.places) + sum(herd.head for side in self.sides for herd in side.herds)

    def place_of(self, number: int) -> Placed:
        if number not in self.places:
            raise Refusal("That one is not fielded in this battle.")
        return self.places[number]

    def side(self, position: int) -> LineupSide:
        for side in self.sides:
            if side.position == position:
                return side
        raise Refusal("This battle has no such side.")


@dataclass(frozen=True, slots=True)
class Carried:
    """One piece of gear in a battle. A holder of 0 is nobody."""

    holder: int
    upgrades: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fielding:
    """Choices about rosters, by number. Whoever it does not name stays as they were."""

    fielded: Mapping[int, bool] = field(default_factory=dict)
    leaders: Mapping[int, int] = field(default_factory=dict)
    # Only for a battle that has started.
    gear: Mapping[int, Carried] = field(default_factory=dict)


def _herds(rules: Rules, row: Side, posses: list[LineupPosse]) -> list[Herd]:
    hired = Counter(each.hired for posse in posses for each in posse.advantages)
    heads = Counter(row.creatures) + Counter(
        {s: n for s, n in hired.items() if s in rules.creatures}
    )
    return [Herd(slug, rules.creatures[slug], n) for slug, n in sorted(heads.items())]


def _size_opposition(lineup: Lineup, band: str) -> None:
    rules, takers = lineup.rules, sum(side.rating for side in lineup.sides if side.lineup_posses)
    for side in lineup.sides:
        if side.position == FOES and not side.lineup_posses:
            side.row.creatures = sized(rules, band, budget_for(rules, takers, lineup.threat))
            side.herds = _herds(rules, side.row, [])


def line_up(
    rules: Rules,
    sides: Iterable[tuple[Side, list[LineupPosse]]],
    scenario: Scenario,
    battle: Battle | None,
) -> Lineup:
    found = [LineupSide(row, posses, _herds(rules, row, posses)) for row, posses in sides]
    lineup = Lineup(rules, found, scenario, battle.threat if battle else "")
    if battle and battle.band in rules.bands and not any(e.started_at for e in lineup.outings):
        _size_opposition(lineup, battle.band)
    if battle and battle.band in rules.bands and found and not found[-1].lineup_posses:
        found[-1].band = rules.bands[battle.band].name
    # Nobody is an underdog against opposition.
    gaps = [0] * len(found) if lineup.threat else gaps_of([side.rating for side in found])
    for side, gap in zip(lineup.sides, gaps, strict=True):
        steps = side.row.steps_override
        side.gap = gap
        side.bonus = bonus_for(rules, steps_for(rules, 0, gap) if steps is None else steps)
    return lineup
