"""Posses that are away or villains, and catching up those that come late or come back."""

from collections.abc import Iterator

from campaigns.models import Membership
from posses.adjustments.services import rule
from posses.core.acts import Act, differing, service
from posses.core.cards import PosseCard
from posses.core.dues import ruling_words
from posses.core.loading import load_card, load_cards
from posses.core.previews import ChangeTracker
from posses.models import Adjustment, JournalEntry, Posse, World
from rules.engine.catch_up import median, shortfall
from rules.engine.refusal import Refusal
from rules.engine.words import counted, listed, money

_REASON = "Catching up"


def cards_in_town(world: World) -> list[PosseCard]:
    return load_cards(world=world, away=False, archived=False, villain=False)


@service
def set_away(act: Act, posse: Posse, *, away: bool) -> JournalEntry:
    posse = Posse.objects.get(pk=posse.pk)
    if posse.away == away:
        raise Refusal(f"{posse.name} is {'already' if away else 'not'} away.")
    act.change(posse, away=away)
    text = f"{posse.name} is {'away' if away else 'back in town'}."
    return act.record(JournalEntry.Kind.POSSE, text, [posse])


@service
def set_villain(act: Act, posse: Posse, *, villain: bool) -> JournalEntry:
    posse = Posse.objects.get(pk=posse.pk)
    players = Membership.objects.filter(campaign=act.world.pk, game_master=False)
    if villain and players.filter(user=posse.owner_id).exists():
        raise Refusal("Only a game master's posse can be a villain.")
    act.change(posse, **differing(posse, villain=villain))
    text = f"{posse.name} is {'now' if villain else 'no longer'} a villain."
    return act.record(JournalEntry.Kind.POSSE, text, [posse])


@service
def catch_up(act: Act, posse: Posse, *, cash: bool = True, kills: bool = True) -> JournalEntry:
    others = [card for card in cards_in_town(act.world) if card.posse.pk != posse.pk]
    if not others:
        raise Refusal("There is no other posse in town to catch up with.")
    watch = ChangeTracker(act, pk=posse.pk)
    card = watch.before[posse.pk]
    lines, granted = [], []
    # Kills come first, since the levels that they bring raise the rating.
    if kills:
        target = median(each.facts.kills for other in others for each in other.characters)
        lines.append(f"The median character has {counted(target, 'kill')}.")
        if total := _grant_kills(act, card, target):
            granted.append(counted(total, "kill"))
    if cash:
        target = median(map(_worth, others))
        among = counted(len(others), "other posse")
        lines.append(f"The median of rating plus cash is {money(target)}, among {among}.")
        if amount := shortfall(_worth(load_card(posse)), target):
            ruling = rule(act, posse, Adjustment.Kind.MONEY, _REASON, amount=amount)
            act.post(posse, amount, ruling_words(ruling), ruling.number)
            granted.append(money(amount))
    if not granted:
        raise Refusal(f"{card.name} is not behind.", *lines)
    return act.record(
        JournalEntry.Kind.ADJUSTMENT,
        f"{card.name} caught up, with {listed(granted)}.",
        [posse, *card.characters],
        changes=watch.changes({posse.pk: lines}),
        warnings=list(_warnings(card, cash=cash)),
    )


def _worth(card: PosseCard) -> int:
    return card.rating.value + card.cash


def _grant_kills(act: Act, card: PosseCard, target: int) -> int:
    due = {each.number: shortfall(each.facts.kills, target) for each in card.characters}
    for number, amount in due.items():
        if amount:
            member = card.members[number]
            rule(act, card.posse, Adjustment.Kind.KILLS, _REASON, member=member, amount=amount)
    return sum(due.values())


def _warnings(card: PosseCard, *, cash: bool) -> Iterator[str]:
    uncounted = sum(item.entry.price for item in card.stash)
    uncounted += sum(mount.breed.price for mount in card.mounts if mount.down)
    if cash and uncounted:
        yield (
            f"A rating leaves out the stash and dinomounts that are down. {card.name} has "
            f"{money(uncounted)} of those, and keeps them on top of this."
        )
    if card.posse.away:
        yield f"{card.name} is still marked away."
