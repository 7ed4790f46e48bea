"""The game master's adjustments. Each has a reason, which the journal shows."""

from datetime import date
from typing import Any

from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.core.dues import ruling_words
from posses.core.loading import load_card
from posses.core.recalculate import recalculate
from posses.core.today import latest_moment
from posses.core.wound_history import load_histories
from posses.models import Adjustment, JournalEntry, Posse
from posses.shop.buying import acquire, holding_problems, on_offer
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import offered
from rules.engine.words import counted, day, money, sentence

Kind = Adjustment.Kind
CHARACTER_STATS = {
    "movement": "Movement",
    "armor": "AR",
    "hp": "HP",
    "courage": "Courage",
    "skill": "Skill",
}
MOUNT_STATS = {
    "movement": "Movement",
    "armor": "AR",
    "melee_attacks": "Melee Attacks",
    "fear": "Fear",
}


def rule(
    act: Act, posse: Posse, kind: Kind, reason: str, on: date | None = None, **fields: Any
) -> Adjustment:
    if on and on > (today := latest_moment(act.world).date):
        raise Refusal(f"That is in the future: it is only {day(today)}.", field="on")
    when = {"date": on or act.world.date, "rulebook_id": act.world.rulebook_id}
    return act.create(Adjustment, posse=posse, kind=kind, reason=reason, **when, **fields)


def _record(act: Act, ruling: Adjustment, text: str) -> JournalEntry:
    told = f"{text} Reason: {sentence(ruling.reason)}"
    return act.record(JournalEntry.Kind.ADJUSTMENT, told, [ruling.posse, ruling.member])


@service
def forgive_debt(act: Act, posse: Posse) -> JournalEntry:
    cash = act.open(posse).cash
    if cash >= 0:
        raise Refusal(f"{posse.name} owes nothing.")
    return _adjust_money(act, posse, -cash, "Its debt is forgiven")


@service
def adjust_money(act: Act, posse: Posse, amount: int, reason: str) -> JournalEntry:
    act.open(posse, overrules=True)
    return _adjust_money(act, posse, amount, reason)


def _adjust_money(act: Act, posse: Posse, amount: int, reason: str) -> JournalEntry:
    ruling = rule(act, posse, Kind.MONEY, reason, amount=amount)
    act.post(posse, amount, ruling_words(ruling), ruling.number)
    verb = "given" if amount > 0 else "fined"
    return _record(act, ruling, f"{posse.name} was {verb} {money(abs(amount))}.")


@service
def adjust_kills(act: Act, posse: Posse, member: int, amount: int, reason: str) -> JournalEntry:
    card = act.open(posse, overrules=True)
    character = card.character(member)
    if character.facts.kills + amount < 0:
        held = counted(character.facts.kills, "kill")
        raise Refusal(f"{character.name} has only {held} to lose.", field="amount")
    ruling = rule(act, posse, Kind.KILLS, reason, member=card.members[member], amount=amount)
    verb = "was awarded" if amount > 0 else "lost"
    return _record(act, ruling, f"{character.name} {verb} {counted(abs(amount), 'kill')}.")


@service
def adjust_stat(
    act: Act, posse: Posse, member: int, stat: str, amount: int, reason: str
) -> JournalEntry:
    card = load_card(posse)
    subject = card.member(member)
    stats = CHARACTER_STATS if isinstance(subject, CharacterCard) else MOUNT_STATS
    if stat not in stats:
        raise Refusal(f"{subject.name}'s stats are {', '.join(stats.values())}.", field="stat")
    row = card.members[member]
    ruling = rule(act, posse, Kind.STAT, reason, member=row, subject=stat, amount=amount)
    return _record(act, ruling, f"{subject.name} got {amount:+d} {stats[stat]}.")


def _held_at(card: PosseCard, ruling: Adjustment) -> tuple[set[int], set[int]]:
    """The sources of the member's Wounds and Injuries just before and just after a ruling."""
    history = load_histories([card.posse.pk])[card.posse.pk]
    steps = history.in_order()
    place, number = steps.index(ruling), ruling.member.number if ruling.member else 0
    before, after = (
        {hurt.source for hurt in history.replay(steps[:end]).hurts.get(number, [])}
        for end in (place, place + 1)
    )
    return before, after


@service
def inflict(
    act: Act, posse: Posse, member: int, slug: str, on: date, reason: str, *, permanent: bool
) -> JournalEntry:
    card = load_card(posse)
    victim = card.member(member)
    row = offered(act.rules.injuries(dinomount=isinstance(victim, MountCard))).get(slug)
    if row is None:
        raise Refusal(f"That row is not on {victim.name}'s table.", field="row")
    kind = Kind.INJURY if permanent else Kind.WOUND
    ruling = rule(act, posse, kind, reason, on, member=card.members[member], subject=slug)
    if ruling.number not in _held_at(card, ruling)[1]:
        raise Refusal(
            f"{victim.name} already has a Wound in the {row.location.title()} on {day(on)}, and "
            "nobody holds two in one Location. Remove that one, or make this an Injury."
        )
    recalculate(act, [posse])
    text = f"{victim.name} was given the {kind.label} {row.name}, on {day(on)}."
    if all(each.hurt.source != ruling.number for each in load_card(posse).member(member).hurts):
        text += " A later battle has seen it off."
    return _record(act, ruling, text)


@service
def cure(act: Act, posse: Posse, source: int, on: date, reason: str) -> JournalEntry:
    card = load_card(posse)
    held = ((each, hurt) for each in card.roster for hurt in each.hurts)
    patient, hurt = next((pair for pair in held if pair[1].hurt.source == source), (None, None))
    if patient is None or hurt is None:
        raise Refusal("Nobody here has that Wound or Injury any more.")
    row = card.members[patient.number]
    ruling = rule(act, posse, Kind.CURE, reason, on, member=row, source=source)
    if source not in _held_at(card, ruling)[0]:
        raise Refusal(f"{patient.name} did not have it yet on {day(on)}.", field="on")
    recalculate(act, [posse])
    return _record(
        act, ruling, f"{patient.name} was rid of the {hurt.kind} {hurt.name}, on {day(on)}."
    )


@service
def give_gear(act: Act, posse: Posse, member: int | None, gear: str, reason: str) -> JournalEntry:
    """`gear` is "kind:slug". Without a member it goes to the stash."""
    card = act.open(posse)
    item = on_offer(act.rules, *gear.split(":"))
    holder = card.members[card.character(member).number] if member else None
    if member:
        refuse_if(holding_problems(card, card.character(member), item))
    gift = acquire(act, posse, item, holder, 0)
    ruling = rule(act, posse, Kind.GEAR, reason, member=holder, item=gift, subject=gear)
    return _record(act, ruling, f"{(holder or posse).name} was given {item.name}.")
