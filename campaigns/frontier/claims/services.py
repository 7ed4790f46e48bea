"""Taking a guarded claim, staking one, and handing one over."""

from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.saving import battle_that_is
from campaigns.battles.core.stale import require_as_shown
from campaigns.frontier.claims.holders import ClaimRecord, follow_claims, load_record
from campaigns.frontier.core.fights import OPEN, plan_fight, why_no_fight
from campaigns.frontier.core.sites import require_present
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from campaigns.models.frontier import Challenge, Claim, Handover, Threat
from posses.core.acts import Act, Unchanged, differing, service
from posses.core.loading import load_card
from posses.models import JournalEntry, Posse
from rules.engine.claims import Fought, has_claims
from rules.engine.refusal import Refusal
from rules.engine.scenarios import Scenario
from rules.engine.words import sentence

FRONTIER = JournalEntry.Kind.FRONTIER


def claim_in(act: Act, number: int) -> tuple[Claim, ClaimRecord]:
    record = load_record(act.world)
    if not has_claims(act.rules):
        raise Refusal("Claims are switched off in this campaign's rules.")
    if number not in record.claims:
        raise Refusal("This campaign has no such claim.")
    return record.claims[number], record


def require_uncontested(claim: Claim, but: Battle | None = None) -> None:
    for battle in claim.battles.filter(status__in=OPEN).exclude(pk=but.pk if but else 0):
        raise Refusal(f"{claim.name} is already at stake in {battle.title}. Wait for that to end.")
    if claim.challenges.filter(state=Challenge.State.WAITING).exists():
        raise Refusal(f"A challenge for {claim.name} is waiting for its answer.")


def require_spare(record: ClaimRecord, posse: Posse, gives_up: int) -> None:
    if gives_up and gives_up not in record.holdings.held_by(posse.number):
        raise Refusal(f"{posse.name} does not hold that claim, so it cannot give it up.")


@service
def attack(act: Act, posse: Posse, number: int, gives_up: int = 0) -> JournalEntry:
    """Plans the fair fight for a claim that nobody holds."""
    claim, record = claim_in(act, number)
    if holder := record.holder(number):
        raise Refusal(f"{holder.name} holds {claim.name} now. Challenge them for it instead.")
    require_uncontested(claim)
    require_spare(record, posse, gives_up)
    card, hex_map = load_card(posse), load_map(act.world)
    if reason := why_no_fight(card):
        raise Refusal(reason)
    require_present(hex_map, card, claim)
    stake = {"claim": claim, "challenger": posse.number, "gives_up": gives_up}
    battle, _ = plan_fight(
        act, card, claim, hex_map, Scenario(), Threat.FAIR, ranked=False, **stake
    )
    text = f"{posse.name} means to take {claim.name} from {act.rules.bands[claim.band].called}."
    return act.record(FRONTIER, text, [battle, posse, claim], battle=battle.number)


def stakes_in(battle: Battle, sides: list[list[Posse]]) -> dict[str, str]:
    """What could be staked on it, by "claim-challenger"."""
    return {
        f"{claim.number}-{rival.number}": f"{rival.name} for {claim.name}, held by {holder.name}"
        for side in sides
        for holder in side
        for claim in holder.holdings
        for other in sides
        if other is not side and not battle.threat
        for rival in other
    }


@service
def stake(act: Act, number: int, choice: str) -> JournalEntry:
    """A blank choice takes the stake off."""
    battle = battle_that_is(act, number, *OPEN)
    lineup = load_lineup(act.world, battle)
    sides = [[each.posse for each in side.lineup_posses] for side in lineup.sides]
    if battle.threat or (choice and choice not in stakes_in(battle, sides)):
        raise Refusal("That cannot be staked on this battle as it now is.", field="stake")
    was = battle.claim_id, battle.challenger
    battle.claim, battle.challenger, battle.defender, battle.gives_up = None, 0, 0, 0
    text = f"Nothing is at stake in {battle.title} any more."
    if choice:
        claim, record = claim_in(act, int(choice.split("-")[0]))
        require_uncontested(claim, but=battle)
        battle.claim, battle.challenger = claim, int(choice.split("-")[1])
        battle.defender = record.holdings.holders[claim.number]
        names = record.name_of(battle.challenger), record.name_of(battle.defender)
        text = f"{claim.name} is at stake in {battle.title}: {names[0]} challenges {names[1]}."
    if was == (battle.claim_id, battle.challenger):
        raise Unchanged
    battle.save(update_fields=["claim", "challenger", "defender", "gives_up"])
    return act.record(FRONTIER, text, [battle, battle.claim, *lineup.posses])


def _hand(act: Act, claim: Claim, to: int, reason: str, **past: object) -> Handover:
    """`past` holds the `at` and `date` of one that stands in for an earlier event."""
    when = past or {"at": act.next_number(), "date": act.world.date}
    return act.create(
        Handover, claim=claim, to=to, reason=reason, rulebook_id=act.world.rulebook_id, **when
    )


@service
def hand_over(act: Act, number: int, to: int, reason: str, was: str | None = None) -> JournalEntry:
    """To a posse by its number, or with 0 to nobody."""
    claim, record = claim_in(act, number)
    holder = record.holdings.holders.get(number, 0)
    told = f"{claim.name} has changed hands meanwhile: {record.name_of(holder)} holds it."
    require_as_shown(was, holder, told)
    if to == holder:
        raise Unchanged
    if to and (to not in record.posses or record.posses[to].archived):
        raise Refusal("Choose a posse that is riding in this campaign.", field="to")
    _hand(act, claim, to, reason)
    text = f"{claim.name} was handed to {record.name_of(to)}. Reason: {sentence(reason)}"
    return act.record(FRONTIER, text, [claim, holder, to], event=True, changes=follow_claims(act))


@service
def give_up(act: Act, posse: Posse, number: int) -> JournalEntry:
    claim, record = claim_in(act, number)
    if record.holder(number) != posse:
        raise Refusal(f"{posse.name} does not hold {claim.name}.")
    require_uncontested(claim)
    _hand(act, claim, 0, f"{posse.name} gave it up.")
    text = f"{posse.name} gave up {claim.name}."
    return act.record(FRONTIER, text, [claim, posse], event=True, changes=follow_claims(act))


@service
def waive(act: Act, number: int, *, anywhere: bool) -> JournalEntry:
    claim, _ = claim_in(act, number)
    act.change(claim, **differing(claim, anywhere=anywhere))
    text = f"A posse {'need not' if anywhere else 'must'} ride to {claim.name} to fight for it."
    return act.record(FRONTIER, text, [claim], event=True)


def release_claims(act: Act, posse: Posse, *, for_good: bool) -> None:
    """For a posse that is archived or deleted. What a deleted one won must outlast its battles."""
    waiting = Challenge.objects.filter(world=act.world, state=Challenge.State.WAITING)
    for role in ("challenger", "defender"):
        waiting.filter(**{role: posse.number}).update(state=Challenge.State.WITHDRAWN)
    record = load_record(act.world)
    # What it gave up comes first, to make room for what it won.
    for step in sorted(record.holdings.steps, key=lambda each: each.how != "given_up"):
        fought = isinstance(step.event, Fought) and step.event.challenger == posse.number
        if for_good and fought and step.how != "lapsed" and (step.was or step.now):
            when = {"at": step.event.at, "date": record.causes[step.event.at].date}
            _hand(act, record.claims[step.claim], step.now, "A battle decided it.", **when)
    held = record.holdings.held_by(posse.number)
    for number in held:
        _hand(act, record.claims[number], 0, f"{posse.name} left the campaign.")
    if held and not for_good:
        follow_claims(act)
