"""One posse calls another out, perhaps for a claim."""

from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.setup import replanning
from campaigns.battles.setup.services import create_rolled
from campaigns.frontier.claims.holders import follow_claims, load_record
from campaigns.frontier.claims.services import (
    FRONTIER,
    claim_in,
    require_spare,
    require_uncontested,
)
from campaigns.frontier.core.sites import require_present
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from campaigns.models.frontier import Challenge, Claim
from posses.core.acts import Act, service
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse, Status, World
from rules.engine.claims import has_claims
from rules.engine.refusal import Refusal
from rules.engine.words import sentence

State = Challenge.State


def _posse(act: Act, number: int) -> Posse:
    posse = Posse.objects.filter(world=act.world, number=number, archived=False).first()
    if posse is None:
        raise Refusal("That posse is no longer riding in this campaign.")
    return posse


def why_not_today(world: World, claim: Claim, holder: Posse) -> str:
    """House: or a rival could force a forfeit in a minute."""
    today = claim.challenges.filter(state=State.DECLINED, date=world.date, defender=holder.number)
    told = f"{holder.name} has declined once today. Try when the calendar has moved."
    return told * today.exists()


def _staked(act: Act, posse: Posse, defender: Posse, number: int, gives_up: int) -> Claim:
    claim, record = claim_in(act, number)
    if record.holder(number) != defender:
        raise Refusal(f"{defender.name} does not hold {claim.name}.", field="claim")
    require_uncontested(claim)
    require_spare(record, posse, gives_up)
    require_present(load_map(act.world), load_card(posse), claim)
    if reason := why_not_today(act.world, claim, defender):
        raise Refusal(reason)
    return claim


@service
def challenge(
    act: Act,
    posse: Posse,
    defender: int,
    claim: int = 0,
    gives_up: int = 0,
    taunt: str = "",
    wager: str = "",
) -> JournalEntry:
    rival = _posse(act, defender)
    if rival == posse:
        raise Refusal("A posse cannot challenge itself.")
    between = {"world": act.world, "challenger": posse.number, "defender": defender}
    if Challenge.objects.filter(**between, state=State.WAITING).exists():
        raise Refusal(f"{rival.name} has yet to answer the last challenge from {posse.name}.")
    staked = _staked(act, posse, rival, claim, gives_up) if claim else None
    row = act.create(
        Challenge,
        challenger=posse.number,
        defender=defender,
        claim=staked,
        gives_up=gives_up if staked else 0,
        taunt=taunt,
        wager=wager,
        date=act.world.date,
        rulebook_id=act.world.rulebook_id,
    )
    text = f"{posse.name} challenged {rival.name}{f' for {staked.name}' if staked else ''}."
    text += f" At stake: {sentence(wager)}" if wager else ""
    text += f" \u201c{sentence(taunt)}\u201d" if taunt else ""
    return act.record(FRONTIER, text, [row, posse, rival, staked])


def _answer(act: Act, number: int, state: State) -> tuple[Challenge, Posse, Posse]:
    row = Challenge.objects.filter(world=act.world, number=number).first()
    if row is None or row.state != State.WAITING:
        raise Refusal(f"That challenge has been {row.state if row else 'withdrawn'} already.")
    answered = {"answered_at": act.next_number(), "date": act.world.date}
    row.rulebook_id = act.world.rulebook_id
    row.save(update_fields=["rulebook"])
    act.change(row, state=state, **answered)
    return row, _posse(act, row.challenger), _posse(act, row.defender)


def _battle_of(act: Act, row: Challenge) -> Battle | None:
    """The one that its challenger set up."""
    planned = Battle.objects.filter(world=act.world, status=Status.PLANNED)
    return planned.filter(number=row.battle).first() if row.battle else None


def _leave_its_battle(act: Act, row: Challenge) -> str:
    if (battle := _battle_of(act, row)) is None:
        return ""
    if replanning.leave(act, battle, row.defender):
        return f" The battle goes on as {battle.title}."
    replanning.cancel(battle)
    return f" {battle.title} is cancelled."


def decline_all(act: Act, posse: Posse) -> None:
    """So that a battle which its owner never agreed to holds nothing up."""
    waiting = Challenge.objects.filter(world=act.world, state=State.WAITING, battle__gt=0)
    for row in waiting.filter(defender=posse.number):
        _leave_its_battle(act, row)


@service
def accept(act: Act, number: int) -> JournalEntry:
    """Plans the battle, with a rolled scenario."""
    row, challenger, defender = _answer(act, number, State.ACCEPTED)
    if battle := _battle_of(act, row):
        text = f"{defender.name} accepted the challenge of {challenger.name}: {battle.title}."
        about = [battle, row, challenger, defender]
        return act.record(JournalEntry.Kind.BATTLE, text, about, battle=battle.number)
    claim, hex_map = row.claim, load_map(act.world)
    if claim and not (
        has_claims(act.rules) and load_record(act.world).holder(claim.number) == defender
    ):
        claim = None
    stake = {name: getattr(row, name) for name in ("claim", "challenger", "defender", "gives_up")}
    cell = claim.cell if claim else None
    setup = Setup(
        (SideSetup((defender.number,)), SideSetup((challenger.number,))),
        act.world.date,
        act.world.night,
        f"The fight for {claim.name}"[:100] if claim else "",
        cell=cell,
        where=hex_map.name(cell) if hex_map and cell is not None else "",
    )
    battle, _, rolled = create_rolled(act, setup, **stake if claim else {})
    act.change(row, battle=battle.number)
    lapsed = " Its stake has lapsed." * bool(row.claim and not claim)
    text = f"{defender.name} accepted the challenge of {challenger.name}.{lapsed} {rolled}".strip()
    fought = [battle, row, challenger, defender, claim]
    return act.record(JournalEntry.Kind.BATTLE, text, fought, battle=battle.number)


@service
def decline(act: Act, number: int) -> JournalEntry:
    row, challenger, defender = _answer(act, number, State.DECLINED)
    text = f"{defender.name} declined the challenge of {challenger.name}."
    text += _leave_its_battle(act, row)
    changes = follow_claims(act) if row.claim else []
    if row.claim and changes:
        text += f" That forfeits {row.claim.name} to them."
    return act.record(FRONTIER, text, [row, challenger, defender, row.claim], changes=changes)


@service
def withdraw(act: Act, number: int) -> JournalEntry:
    row, challenger, defender = _answer(act, number, State.WITHDRAWN)
    text = f"{challenger.name} withdrew its challenge to {defender.name}."
    text += _leave_its_battle(act, row)
    return act.record(FRONTIER, text, [row, challenger, defender, row.claim])
