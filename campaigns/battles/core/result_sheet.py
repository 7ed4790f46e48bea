"""The result sheet: a battle's outcome until it is settled. It is stored as `Battle.sheet`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from campaigns.battles.core.lineup import Fighter, Lineup, LineupSide
from campaigns.battles.core.setup import Setup
from campaigns.models import Battle
from rules.engine.injuries import is_unharmed
from rules.engine.rulebook import Rules
from rules.engine.scenarios import is_scored
from rules.engine.words import counted, listed, money


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Fall(_Stored):
    """A casualty. Its dice are kept if it is unmarked, so that marking it again is no re-roll."""

    out: bool = True
    check: int | None = None
    dice: tuple[int, ...] = ()
    choice: str = ""
    rerolls: int = 0

    @property
    def faces(self) -> str:
        """A version of the dice. It counts re-rolls, since one may bring the same faces."""
        return "-".join(map(str, (self.rerolls, self.check, *self.dice)))

    def next_roll(self, rules: Rules, fighter: Fighter) -> str:
        """The roll that is due: "check", "table" or none."""
        if self.check is None:
            return "check"
        unharmed = is_unharmed(rules, fighter.entity, self.check + fighter.injury_bonus)
        return "" if self.dice or unharmed else "table"


class NamedKill(_Stored):
    number: int
    killer: int
    # A member's number, or a creature as "side:slug". Blank if the line-up lacks it.
    victim: str
    victim_name: str


def reward_words(rules: Rules, kind: str, amount: int, gear: str) -> str:
    if kind == "gear":
        aisle, slug = gear.split(":")
        return rules.items(aisle)[slug].name
    return money(amount) if kind == "money" else counted(amount, "kill")


class Reward(_Stored):
    number: int
    posse: int
    kind: str
    reason: str
    member: int | None = None
    amount: int = 0
    gear: str = ""

    def words(self, rules: Rules) -> str:
        return reward_words(rules, self.kind, self.amount, self.gear)


class FromTable(_Stored):
    """What the live table has written on the sheet so far."""

    # Each fallen model's killer, and the number of that kill's line, by the model's key.
    fallen: dict[str, str] = {}
    kills: dict[str, int] = {}
    winner: int | None = None
    tallies: dict[int, dict[str, int]] = {}


class ResultSheet(_Stored):
    # By the side's position.
    results: dict[int, str] = {}
    # By the side's position and the tally's key. One that counts itself from the kills is here
    # only where people have given it another number.
    tallies: dict[int, dict[str, int]] = {}
    # People have chosen the results, so those no longer follow the score.
    overruled: bool = False
    # By the posse's number: the character who met its private objective, or 0 if none did.
    met_by: dict[int, int] = {}
    # Kills whose victims are not named, and falls, by the member's number.
    counts: dict[int, int] = {}
    falls: dict[int, Fall] = {}
    kills: list[NamedKill] = []
    rewards: list[Reward] = []
    from_table: FromTable = Field(default_factory=FromTable)
    # The version of the sheet as each side confirmed it.
    confirmed: dict[int, str] = {}
    # In a correction: the sides, rosters and date, once they have been edited.
    setup: Setup | None = None
    # In a correction: the report, once it has been edited.
    report: str | None = None

    @classmethod
    def of(cls, battle: Battle) -> Self:
        return cls.model_validate(battle.sheet or {})

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def fallen(self, lineup: Lineup) -> list[tuple[Fighter, Fall]]:
        return [
            (fighter, self.falls[number])
            for number, (*_, fighter) in lineup.places.items()
            if number in self.falls and self.falls[number].out
        ]

    def named_kills(self, lineup: Lineup) -> list[NamedKill]:
        """Those that the line-up still allows, since it may have been edited meanwhile."""
        allowed = {
            side.position: {victim.key: victim.head for victim in victims_of(lineup, side)}
            for side in lineup.sides
        }
        standing = []
        claimed: Counter[str] = Counter()
        for kill in self.kills:
            if kill.killer in lineup.places:
                heads = allowed[lineup.places[kill.killer].side.position]
                if not kill.victim or claimed[kill.victim] < heads.get(kill.victim, 0):
                    claimed[kill.victim] += 1
                    standing.append(kill)
        return standing

    def follow_edit(self, old: Lineup, new: Lineup) -> None:
        """Results and tallies go by position, so drop any whose position holds other posses."""

        def posses(lineup: Lineup) -> dict[int, set[int]]:
            return {s.position: {each.number for each in s.lineup_posses} for s in lineup.sides}

        was, now = posses(old), posses(new)
        kept = {
            side for side in was.keys() & now if was[side] == now[side] or was[side] & now[side]
        }
        self.results = {side: result for side, result in self.results.items() if side in kept}
        self.tallies = {side: counts for side, counts in self.tallies.items() if side in kept}
        if old.scenario.objective != new.scenario.objective:
            self.tallies, self.from_table.tallies = {}, {}
            # A result stands until someone asks for the new Objective's score.
            self.overruled = bool(self.results) and is_scored(new.rules, new.scenario)

    def keep_kills(self, old: Lineup, new: Lineup) -> None:
        """When the wrong opponent is replaced, the kills made against it stay as plain counts."""
        standing = self.named_kills(new)
        for kill in self.named_kills(old):
            if kill not in standing and kill.killer in new.places:
                self.kills.remove(kill)
                self.counts[kill.killer] = self.counts.get(kill.killer, 0) + 1

    def rewards_due(self, lineup: Lineup) -> list[Reward]:
        posses = {posse.number for posse in lineup.posses}
        return [
            reward
            for reward in self.rewards
            if reward.posse in posses and (reward.member is None or reward.member in lineup.places)
        ]

    def private_answers(self, lineup: Lineup) -> dict[int, int]:
        """`met_by` for the line-up as it is. The Leader stands in for one no longer fielded."""
        answers = {}
        for each in lineup.lineup_posses if lineup.scenario.private else ():
            if (member := self.met_by.get(each.number)) is not None:
                leads = {one.number: one.leads for one in each.fielded if not one.is_mount}
                stand_in = max(leads, key=leads.__getitem__, default=0)
                answers[each.number] = member if not member or member in leads else stand_in
        return answers

    def unclaimed(self, lineup: Lineup, side: LineupSide) -> list["Victim"]:
        """The enemies of this side whose kill nobody has claimed."""
        claimed = Counter(kill.victim for kill in self.named_kills(lineup))
        return [each for each in victims_of(lineup, side) if claimed[each.key] < each.head]

    def problems(self, lineup: Lineup) -> Iterator[str]:
        """What must be recorded before the battle can be settled."""
        if silent := [side.name for side in lineup.sides if side.position not in self.results]:
            yield f"Record the result for {listed(silent)}."
        unrolled = [
            lineup.labels[each.number]
            for each, fall in self.fallen(lineup)
            if fall.next_roll(lineup.rules, each)
        ]
        if unrolled:
            yield f"Roll for the injuries of {listed(unrolled)}."


class Victim(NamedTuple):
    key: str
    name: str
    # As a picker shows it.
    label: str
    head: int = 1


def victims_of(lineup: Lineup, side: LineupSide) -> Iterator[Victim]:
    kinds = Counter(herd.slug for each in lineup.sides for herd in each.herds)
    for enemy in lineup.sides:
        if enemy.position != side.position:
            for each in enemy.fielded:
                yield Victim(str(each.number), each.name, lineup.labels[each.number])
            for herd in enemy.herds:
                name = herd.creature.name
                label = f"{name} (side {enemy.position + 1})" if kinds[herd.slug] > 1 else name
                yield Victim(f"{enemy.position}:{herd.slug}", name, label, herd.head)


def kill_cautions(sheet: ResultSheet, lineup: Lineup) -> Iterator[str]:
    """Two people may each record one kill, one by name and one by count."""
    out = [str(fighter.number) for fighter, _ in sheet.fallen(lineup)]
    killers = Counter(kill.killer for kill in sheet.named_kills(lineup) if kill.victim)
    killers.update(sheet.counts)
    for side in lineup.sides:
        if any(enemy.row.outsider for enemy in lineup.sides if enemy is not side):
            continue
        made = sum(killers[each.number] for each in side.fielded)
        fallen = sum(
            each.head for each in victims_of(lineup, side) if each.key in out or ":" in each.key
        )
        if made > fallen:
            yield (
                f"{side.name} has {counted(made, 'kill')}, and at most {fallen} of its enemies "
                "went down. Is a kill counted twice, or a casualty not marked Out?"
            )
