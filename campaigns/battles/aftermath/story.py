"""A settled battle, as its page tells it."""

from dataclasses import dataclass
from typing import Any, cast

from campaigns.battles.aftermath.rolls import Roll
from campaigns.battles.core.lineup import Fighter, Lineup, LineupPosse, LineupSide
from campaigns.battles.core.private_objectives import dealt_in
from campaigns.battles.core.result_sheet import Fall, reward_words
from posses.core.dues import scenario_dues
from posses.models import Adjustment, Casualty, Kill, Posse
from rules.engine import scenarios
from rules.engine.characters import CharacterCard
from rules.engine.injuries import Outcome
from rules.engine.levels import level_for
from rules.engine.pay import pay_for
from rules.engine.rulebook import Rules
from rules.engine.schema.scenarios import PrivateObjective
from rules.engine.words import counted, listed, money, sentence
from trailboss.grouping import grouped

_PAY_PARTS = {"fighting": "fighting", "win": "the win", "draw": "the draw"}
_PAY_PARTS |= {"kills": "kills", "underdog": "being the underdog"}


@dataclass(frozen=True, slots=True)
class FighterStory:
    fighter: Fighter
    lines: list[str]
    roll: Roll | None


@dataclass(frozen=True, slots=True)
class PosseStory:
    lineup_posse: LineupPosse
    pay: int
    pay_parts: str
    rewards: list[str]
    fighters: list[FighterStory]
    private: PrivateObjective | None


@dataclass(frozen=True, slots=True)
class SideStory:
    side: LineupSide
    posses: list[PosseStory]
    # Such as "3 points (Eggs: 3)". Blank where the last side standing wins.
    score: str
    # Its result is not the one that the score gives.
    overruled: bool


def story_of(lineup: Lineup, today: Rules) -> list[SideStory]:
    where: dict[str, Any] = {"appearance__outing__in": lineup.outings, "void": False}
    kills = grouped(Kill.objects.filter(**where), lambda row: row.appearance_id)
    casualties = {row.appearance_id: row for row in Casualty.objects.filter(**where)}
    rewards = Adjustment.objects.filter(outing__in=lineup.outings, void=False)

    def posse_story(lineup_posse: LineupPosse) -> PosseStory:
        outing = lineup_posse.outing
        assert outing
        fighters, made = [], 0
        for fighter in lineup_posse.fighters:
            assert fighter.appearance
            own = kills[fighter.appearance.pk]
            made += sum(kill.count for kill in own)
            awards = [row for row in rewards if row.member_id == fighter.member_id]
            casualty = casualties.get(fighter.appearance.pk)
            roll = _roll(lineup.rules, lineup_posse.posse, fighter, casualty)
            met = outing.private_met_by == fighter.number
            lines = _lines(lineup.rules, today, fighter, own, awards, met=met)
            fighters.append(FighterStory(fighter, lines, roll))
        pay = pay_for(lineup.rules, outing.result, made, outing.steps)
        paid = [(amount, _PAY_PARTS[part]) for part, amount in pay.items()]
        paid += [(amount, words) for _, amount, words in scenario_dues(outing)]
        parts = listed(f"{money(amount)} for {words}" for amount, words in paid if amount)
        given = [
            f"Reward: {reward_words(today, row.kind, row.amount, row.subject)}. "
            + sentence(row.reason)
            for row in rewards
            if row.outing_id == outing.pk and not row.member_id
        ]
        private = lineup.rules.private_objectives.get(dealt_in(lineup).get(lineup_posse.number, ""))
        total = sum(amount for amount, _ in paid)
        return PosseStory(lineup_posse, total, parts, given, fighters, private)

    scores = {
        side.position: scenarios.score(
            lineup.rules, lineup.scenario, side.position, side.row.tallies
        )
        for side in lineup.sides
        if scenarios.is_scored(lineup.rules, lineup.scenario)
    }
    proposed = scenarios.proposed_results(scores)
    return [
        SideStory(
            side,
            [posse_story(each) for each in side.lineup_posses],
            _score(lineup, side, scores[side.position]) if scores else "",
            bool(scores) and proposed[side.position] != side.row.result,
        )
        for side in lineup.sides
    ]


def _score(lineup: Lineup, side: LineupSide, points: int) -> str:
    role = scenarios.role_of(lineup.rules, lineup.scenario, side.position)
    counts = "; ".join(
        f"{tally.name}: {count}"
        for tally in scenarios.tallies_of(lineup.rules, lineup.scenario, side.position)
        if (count := side.row.tallies.get(tally.key))
    )
    told = counted(points, "point") + (f" as {role.name}" if role else "")
    return f"{told} ({counts})" if counts else told


def _lines(
    rules: Rules,
    today: Rules,
    fighter: Fighter,
    kills: list[Kill],
    awards: list[Adjustment],
    *,
    met: bool,
) -> list[str]:
    appearance = fighter.appearance
    assert appearance
    lines = [] if fighter.fielded else ["Sat out."]
    victims = [kill.victim_name or counted(kill.count, "unnamed foe") for kill in kills]
    if victims:
        lines.append(f"Took out {listed(victims)}.")
    awarded = rules.pay.private_objective_kills * met
    if met:
        prize = f", for {counted(awarded, 'awarded kill')}" if awarded else ""
        lines.append(f"Met the private objective{prize}.")
    if (bonus := appearance.earned_kills - awarded - sum(kill.count for kill in kills)) > 0:
        lines.append(f"Got {counted(bonus, 'bonus kill')} as an underdog.")
    lines += [
        f"Was awarded {counted(row.amount, 'kill')}: {sentence(row.reason)}" for row in awards
    ]
    if isinstance(fighter.card, CharacterCard):
        gained = appearance.earned_kills + sum(row.amount for row in awards)
        if (level := level_for(rules, fighter.card.facts.kills + gained)) > fighter.card.level:
            lines.append(f"Reached level {level}.")
    if appearance.healed:
        table = today.injuries(dinomount=fighter.is_mount)
        lines.append(f"Healed: {listed(table[slug].name for slug in appearance.healed)}.")
    return lines


def _roll(rules: Rules, posse: Posse, fighter: Fighter, casualty: Casualty | None) -> Roll | None:
    if casualty is None:
        return None
    fall = Fall(check=casualty.check_die, dice=casualty.dice, choice=casualty.choice)
    outcome = Outcome(
        cast("Any", casualty.outcome), casualty.result or None, None, casualty.existing or None
    )
    return Roll(rules, posse, fighter, fall, outcome if casualty.outcome else None)
