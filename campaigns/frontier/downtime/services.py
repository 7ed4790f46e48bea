import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from campaigns.battles.core.stale import require_as_shown
from campaigns.frontier.core.finds import award
from campaigns.frontier.core.rolls import seeded
from campaigns.frontier.core.sites import out_of_town
from campaigns.frontier.downtime.allowance import Allowance, allowances
from campaigns.frontier.downtime.choices import Choice, choices_for
from campaigns.frontier.downtime.rumors import follow_rumor
from campaigns.map.hex_map import load_map
from campaigns.models.frontier import Downtime
from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.core.recalculate import recalculate
from posses.models import Adjustment, JournalEntry, Member, Posse
from rules.engine import dice
from rules.engine.advantages import Advantage
from rules.engine.downtime import DowntimeOutcome, outcome_of
from rules.engine.jobs import filled_in
from rules.engine.refusal import Refusal
from rules.engine.words import capital, counted, money

Kind = Adjustment.Kind


def _chosen(act: Act, card: PosseCard, due: Allowance, slug: str, option: str) -> Choice:
    rows = list(Downtime.objects.filter(posse=card.posse, after=due.after))
    choice = choices_for(card, rows, out_of_town(load_map(act.world), card.posse)).get(slug)
    if choice is None:
        raise Refusal("These rules have no such downtime action.")
    if choice.obstacle:
        raise Refusal(choice.obstacle)
    if choice.options and option not in choice.options:
        raise Refusal(f"That is no longer a choice for {choice.action.name}. Choose again.")
    return choice


def _subject(card: PosseCard, choice: Choice, option: str) -> tuple[Member | None, str]:
    """The member that it is about, and the name of their Wound or Injury."""
    if choice.action.needs == "character":
        return card.members[int(option)], ""
    for member in card.roster if choice.action.is_medical else ():
        for each in member.hurts:
            if str(each.hurt.source) == option:
                return card.members[member.number], each.name
    return None, ""


@service
def take(
    act: Act,
    posse: Posse,
    slug: str,
    option: str = "",
    faces: dice.Faces | None = None,
    was: str | None = None,
    rng: random.Random | None = None,
) -> JournalEntry:
    """`option` is what the action needs chosen. Without faces, the server rolls."""
    # Costs and stakes are checked first. A loss that a die brings must not be dodged.
    card = act.open(posse, overrules=True)
    due = allowances(act.rules, [posse]).get(posse.pk)
    if due is None or not due.left:
        raise Refusal(f"{card.name} has no downtime left. It gets more after its next battle.")
    told = "Downtime has been spent or earned meanwhile. Look again first."
    require_as_shown(was, f"{due.after}-{due.taken}", told)
    choice = _chosen(act, card, due, slug, option)
    action, die, by_server = choice.action, None, not faces
    if action.is_rolled:
        dice.require_count(faces := faces or dice.roll(1, rng), 1, "faces")
        die = choice.die or faces[0]
    outlaw = act.rules.creatures[option] if action.needs == "outlaw" else None
    stake = int(option) if action.needs == "stake" else None
    outcome = outcome_of(act.rules, action, die, stake, outlaw)
    member, _ = _subject(card, choice, option)
    who = member.name if member else outlaw.name if outlaw else card.characters[0].name
    result = outcome.result
    boon = Advantage(action.name, 0, result.rerolls, result.surprise, 0, option if outlaw else "")
    lines = [filled_in(result.story, posse=card.name, who=who)]
    lines += _apply(act, card, due, choice, option, outcome)
    if gives := boon.words(act.rules):
        lines.append(f"{capital(gives)} in the next battle.")
    act.create(
        Downtime,
        posse=posse,
        after=due.after,
        action=slug,
        die=die,
        by_server=by_server,
        text=" ".join(lines),
        advantage=boon.stored() if gives else None,
    )
    how = (
        "the die of its undone try"
        if choice.die
        else "the server's die"
        if by_server
        else "a real die"
    )
    head = f"{action.name}, with {die} on {how}." if die else f"{action.name}."
    rolled: dict[str, Any] = {"die": die} if die else {}
    return act.record(
        JournalEntry.Kind.DOWNTIME, " ".join([head, *lines]), [posse, member], **rolled
    )


def _apply(
    act: Act, card: PosseCard, due: Allowance, choice: Choice, option: str, outcome: DowntimeOutcome
) -> Iterator[str]:
    result, (member, hurt) = outcome.result, _subject(card, choice, option)
    # A battle may be dated after the calendar, and a cure must come after its Wound.
    on = max(act.world.date, due.date)
    give = partial(award, act, card.posse, cause="Downtime", reason=choice.action.name, date=on)
    if outcome.money:
        give(Kind.MONEY, amount=outcome.money)
        yield f"It {'brings in' if outcome.money > 0 else 'costs'} {money(abs(outcome.money))}."
    if member and result.kills:
        give(Kind.KILLS, member=member, amount=result.kills)
        yield f"{member.name} gains {counted(result.kills, 'awarded kill')}."
    if member and result.cures:
        give(Kind.CURE, member=member, source=int(option))
        recalculate(act, [card.posse])
        yield f"{member.name} is rid of {hurt}."
    if result.finds != "nothing":
        rng = seeded(act.world, "rumor", card.posse.number, due.after)
        yield follow_rumor(act, card.posse, result.finds, rng)
