from itertools import chain, count

from posses.core.acts import Act, differing, require_unchanged, service, version_hash
from posses.core.cards import PosseCard
from posses.models import JournalEntry, Member, Posse, Purchase
from posses.models.roster import Colour
from posses.shop.buying import give_back, pay
from posses.shop.services import open_shop, require_price
from rules.engine.items import money_problems
from rules.engine.posses import size_problems, stable_problems
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.rulebook import offered
from rules.engine.words import day, listed, money
from trailboss.text.typed import fold

_ROSTER = JournalEntry.Kind.ROSTER


def posse_version(posse: Posse) -> str:
    return version_hash(posse.name, posse.notes, posse.colour)


def member_version(member: Member) -> str:
    return version_hash(member.name, *member.details.values(), member.allegiance, member.notes)


def _names_taken(act: Act) -> set[str]:
    return set(map(fold, Posse.objects.filter(world=act.world).values_list("name", flat=True)))


def require_free_name(act: Act, name: str) -> None:
    if fold(name) in _names_taken(act):
        raise Refusal(f"There is already a posse called {name} here.", field="name")


def free_colour(act: Act) -> str:
    """The first of those that the fewest posses have."""
    posses = Posse.objects.filter(world=act.world).only("number", "chosen_colour")
    return min(Colour.values, key=[posse.colour for posse in posses].count)


def free_name(act: Act, name: str) -> str:
    """The name itself, or else with the first number that makes it free."""
    taken = _names_taken(act)
    # Cut short, so that a number fits after the longest name.
    numbered = (f"{name[:55]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in taken)


def recruit_problems(card: PosseCard) -> list[str]:
    full = size_problems(card.rules, len(card.characters) + 1)
    return [f"{each} Retire one first." for each in full] + money_problems(
        card.cash, card.recruit_cost
    )


def _require_allegiance(act: Act, slug: str) -> None:
    if slug and not (act.rules.posse.allegiances and slug in offered(act.rules.allegiances)):
        raise Refusal("These rules have no such allegiance.", field="allegiance")


def enlist(act: Act, card: PosseCard, name: str, allegiance: str = "", **details: str) -> Member:
    """The first to join leads."""
    refuse_if(recruit_problems(card))
    _require_allegiance(act, allegiance)
    member = act.create(
        Member,
        posse=card.posse,
        name=name,
        allegiance=allegiance,
        leader=not card.characters,
        **details,
    )
    pay(
        act, card.posse, Purchase.Kind.MEMBER, f"Recruited {name}", card.recruit_cost, member=member
    )
    return member


@service
def recruit(
    act: Act, /, posse: Posse, name: str, price: int | None = None, **details: str
) -> JournalEntry:
    card = open_shop(act, posse)
    member = enlist(act, card, name, **details)
    require_price(price, card.recruit_cost)
    cost = money(card.recruit_cost) if card.recruit_cost else "free"
    return act.record(_ROSTER, f"{name} joined {card.name} for {cost}.", [posse, member])


@service
def edit_posse(
    act: Act, posse: Posse, name: str, notes: str, was: str | None = None, colour: str = ""
) -> JournalEntry:
    posse = Posse.objects.get(pk=posse.pk)
    told = f'it is called {posse.name}, with the notes "{posse.notes[:200]}".'
    require_unchanged(was, posse_version(posse), told)
    chosen = posse.chosen_colour if colour in ("", posse.colour) else colour
    changed = differing(posse, name=name, notes=notes, chosen_colour=chosen)
    if fold(name) != fold(posse.name):
        require_free_name(act, name)
    text = f"{name} has new notes." if "notes" in changed else f"{name} now rides in {colour}."
    text = f"{posse.name} is now called {name}." if name != posse.name else text
    act.change(posse, **changed)
    return act.record(JournalEntry.Kind.POSSE, text, [posse])


@service
def edit_member(
    act: Act, /, posse: Posse, number: int, was: str | None = None, **details: str
) -> JournalEntry:
    card = act.open(posse)
    member = card.members[card.member(number).number]
    told = f'the name is {member.name}, with the notes "{member.notes[:200]}".'
    require_unchanged(was, member_version(member), told)
    changed = differing(member, **details)
    if "allegiance" in changed:
        _require_allegiance(act, changed["allegiance"])
        if card.service[number].battles:
            raise Refusal(f"{member.name} has been in a battle, so tnext_leader allegiance is set.")
    if "name" in changed:
        text = f"{member.name} is now called {changed['name']}."
    else:
        text = f"{member.name}'s {listed(each.replace('_', ' ') for each in changed)} changed."
    act.change(member, **changed)
    return act.record(_ROSTER, text, [posse, member])


@service
def change_leader(act: Act, posse: Posse, number: int) -> JournalEntry:
    card = act.open(posse)
    old, new = card.characters[0], card.character(number)
    if new is old:
        raise Refusal(f"{new.name} already leads.")
    act.change(card.members[old.number], leader=False)
    act.change(card.members[number], leader=True)
    text = f"{new.name} now leads {card.name}, in place of {old.name}."
    return act.record(_ROSTER, text, [posse, old.number, number])


@service
def retire(act: Act, posse: Posse, number: int, successor: int | None = None) -> JournalEntry:
    card = open_shop(act, posse)
    leaving, member = card.character(number), card.members[number]
    crowded = stable_problems(act.rules, len(card.characters) - 1, len(card.mounts))
    problems = [f"{each} Sell one first." for each in crowded]
    if len(card.characters) == 1:
        problems.append("A posse needs a Leader. Recruit someone to take over first.")
    elif member.leader and successor in (None, number):
        problems.append(f"{member.name} leads the posse. Name the next Leader.")
    refuse_if(problems)

    next_leader = (
        card.members[card.character(successor).number] if member.leader and successor else None
    )
    act.change(member, left_on=act.world.date, leader=False)
    for item in leaving.items:
        act.change(card.items[item.number], holder=None)
    if mount := card.saddle(leaving).mount:
        act.change(card.members[mount.number], rider=None)
    text = f"{member.name} retired from {card.name}."
    if card.receipt(number).refundable:
        refund = give_back(act, card, number, member.name)
        text = f"{member.name} was dismissed from {card.name}, for a refund of {money(refund)}."
    if leaving.items:
        text += f" To the stash: {listed(item.name for item in leaving.items)}."
    if next_leader:
        act.change(next_leader, leader=True)
        text += f" {next_leader.name} now leads."
    return act.record(_ROSTER, text, [posse, member, next_leader])


@service
def assign_rider(act: Act, posse: Posse, number: int, character: int | None) -> JournalEntry:
    card = act.open(posse)
    mount = card.mount(number)
    if mount.facts.rider == character:
        raise Refusal(f"{mount.name} is already ridden that way.")
    if character is None:
        act.change(card.members[number], rider=None)
        return act.record(
            _ROSTER, f"{mount.name} has no rider now.", [posse, number, mount.facts.rider]
        )
    rider = card.character(character)
    if old := card.saddle(rider).mount:
        act.change(card.members[old.number], rider=None)
    act.change(card.members[number], rider=card.members[character])
    return act.record(_ROSTER, f"{rider.name} now rides {mount.name}.", [posse, number, character])


@service
def revive(
    act: Act, posse: Posse, number: int, *, free: bool = False, price: int | None = None
) -> JournalEntry:
    card = open_shop(act, posse)
    mount = card.mount(number)
    if mount.facts.down_until is None:
        raise Refusal(f"{mount.name} is not down.")
    cost = 0 if free else act.rules.mounts.revive_cost
    wait = f"It gets up for free on {day(mount.facts.down_until)}."
    refuse_if(f"{each} {wait}" for each in money_problems(card.cash, cost))
    require_price(price, cost)
    label = f"Reviving {mount.name}"
    pay(act, posse, Purchase.Kind.REVIVAL, label, cost, casualty_id=card.downed_by[number])
    how = "by the game master's word" if free else f"for {money(cost)}"
    return act.record(_ROSTER, f"{mount.name} was revived {how}.", [posse, number])
