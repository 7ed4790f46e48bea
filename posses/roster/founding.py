"""Founding a posse, from nothing or ready-made."""

from posses.advancement.services import make_pick
from posses.core.acts import Act, service
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse
from posses.roster.services import enlist, free_colour, free_name, require_free_name
from posses.shop.buying import buy_item_for, buy_mount_for
from rules.engine.ready import legal_posses, wanted_by
from rules.engine.refusal import Refusal
from rules.engine.schema.entries import ReadyCharacter
from trailboss.models import User


@service
def found_posse(
    act: Act, /, name: str, owner: User | None, *, ready: str = "", leader: str = "", **details: str
) -> Posse:
    """From a ready-made posse's slug, or else with its Leader alone.

    A ready-made posse needs no name, and takes a number after its own if that is in use.
    """
    plan = legal_posses(act.rules).get(ready)
    if ready and plan is None:
        raise Refusal("These rules have no such ready-made posse.")
    if plan and not name:
        name = free_name(act, plan.name)
    require_free_name(act, name)
    cash = act.rules.posse.starting_cash
    posse = act.create(
        Posse, name=name, owner=owner, starting_cash=cash, chosen_colour=free_colour(act)
    )
    act.post(posse, cash, "Starting cash", posse.number)
    act.save_ledger()
    if plan:
        for place, character in enumerate(plan.characters):
            _outfit(act, posse, character, leader if place == 0 else "")
    else:
        enlist(act, load_card(posse), leader, **details)
    card = load_card(posse)
    text = f"{name} rode into town, led by {card.characters[0].name}."
    act.record(JournalEntry.Kind.POSSE, text, [posse, *card.members])
    return posse


def _outfit(act: Act, posse: Posse, plan: ReadyCharacter, name: str) -> None:
    """Through the same checks as shopping, so that a ready-made posse is always legal."""
    allegiance = (plan.allegiance or "") if act.rules.posse.allegiances else ""
    number = enlist(act, load_card(posse), name or plan.name, allegiance, gender=plan.gender).number
    for kind, slug in wanted_by(plan):
        act.save_ledger()
        buy_item_for(act, load_card(posse), number, kind, slug)
    act.save_ledger()
    if plan.mount:
        buy_mount_for(act, load_card(posse), number, plan.mount, plan.mount_name or "")
        act.save_ledger()
    if plan.trait:
        make_pick(act, load_card(posse), number, "trait", plan.trait)
