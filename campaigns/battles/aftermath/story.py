"""A settled battle, as its page tells it."""

from dataclasses import dataclass
from typing import Any, cast

from campaigns.battles.aftermath.rolls import Roll
from campaigns.battles.core.lineup import Fighter, Lineup, LineupPosse, LineupSide
from campaigns.battles.core.result_sheet import Fall, reward_words
from posses.models import Adjustment, Casualty, Kill, Posse
from rules.engine.characters import CharacterCard
from rules.engine.injuries import Outcome
from rules.engine.levels import level_for
from rules.engine.pay import pay_for
from rules.engine.rulebook import Rules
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


def story_of(lineup: Lineup, today: Rules) -> list[tuple[LineupSide, list[PosseStory]]]:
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
            fighters.append(
                FighterStory(fighter, _lines(lineup.rules, today, fighter, own, awards), roll)
            )
        pay = pay_for(lineup.rules, outing.result, made, outing.steps)
        parts = listed(
            f"{money(amount)} for {_PAY_PARTS[part]}" for part, amount in pay.items() if amount
        )
        given = [
            f"Reward: {reward_words(today, row.kind, row.amount, row.subject)}. "
            + sentence(row.reason)
            for row in rewards
            if row.outing_id == outing.pk and not row.member_id
        ]
        return PosseStory(lineup_posse, sum(pay.values()), parts, given, fighters)

    return [(side, [posse_story(each) for each in side.lineup_posses]) for side in lineup.sides]


def _lines(
    rules: Rules, today: Rules, fighter: Fighter, kills: list[Kill], awards: list[Adjustment]
) -> list[str]:
    appearance = fighter.appearance
    assert appearance
    lines = [] if fighter.fielded else ["Sat out."]
    victims = [kill.victim_name or counted(kill.count, "unnamed foe") for kill in kills]
    if victims:
        lines.append(f"Took out {listed(victims)}.")
    if (bonus := appearance.earned_kills - sum(kill.count for kill in kills)) > 0:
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
