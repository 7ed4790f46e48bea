"""One pass over a posse's battles and its game master's rulings, which yields its Wounds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.engine import injuries
from rules.engine.facts import Hurt
from rules.engine.injuries import Entity, Outcome
from rules.engine.rulebook import Rules


@dataclass(frozen=True, slots=True)
class Fall:
    """One member Taken Out of Action, with the dice rolled for it."""

    source: int
    entity: Entity
    check: int
    dice: tuple[int, ...]
    choice: str = ""
    # Added to the check, besides what the entity adds.
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Fight:
    number: int
    rules: Rules
    falls: Mapping[int, Fall]
    # One that is only started closes open choices, and does nothing else yet.
    settled: bool = True


@dataclass(frozen=True, slots=True)
class Infliction:
    member: int
    hurt: Hurt


@dataclass(frozen=True, slots=True)
class Cure:
    member: int
    source: int


Event = Fight | Infliction | Cure


@dataclass(slots=True)
class Replay:
    hurts: dict[int, list[Hurt]] = field(default_factory=dict)
    # By the number of the fall, and of the fight.
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    healed: dict[int, list[tuple[int, str]]] = field(default_factory=dict)


def replay(events: Iterable[Event]) -> Replay:
    state = Replay()
    for event in events:
        if isinstance(event, Fight):
            _fight(state, event)
            continue
        held = state.hurts.setdefault(event.member, [])
        if isinstance(event, Cure):
            held[:] = [hurt for hurt in held if hurt.source != event.source]
        elif event.hurt.permanent or not injuries.wound_in(held, event.hurt.location):
            held.append(event.hurt)
    return state


def _fight(state: Replay, fight: Fight) -> None:
    for member in sorted({*state.hurts, *fight.falls}):
        held = [
            replace(hurt, alternative="") if hurt.alternative else hurt
            for hurt in state.hurts.get(member, [])
        ]
        if fight.settled:
            held = _aftermath(state, fight, member, held)
        state.hurts[member] = held


def _aftermath(state: Replay, fight: Fight, member: int, held: list[Hurt]) -> list[Hurt]:
    rules, new = fight.rules, None
    if fall := fight.falls.get(member):
        held = injuries.relocated(rules, fall.entity, held)
        check = fall.check + fall.bonus
        outcome = injuries.outcome_of(rules, fall.entity, check, fall.dice, held)
        state.outcomes[fall.source] = outcome
        held, new = injuries.suffer(rules, fall.source, fall.entity, outcome, fall.choice, held)
    if fall or rules.injury.healing == "everyone":
        held, healed = injuries.heal(held)
        state.healed.setdefault(fight.number, []).extend((member, hurt.slug) for hurt in healed)
    return [*held, new] if new else held
