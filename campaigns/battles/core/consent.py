"""A battle that a player sets up is a challenge to each other player in it, until they accept."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.models import Battle
from campaigns.models.frontier import Challenge
from posses.core.acts import Act
from posses.core.seats import Seat
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.words import listed

State = Challenge.State


def challenges_to(battle: Battle) -> QuerySet[Challenge]:
    return Challenge.objects.filter(world=battle.world_id, battle=battle.number)


def needs_consent(seat: Seat, numbers: Iterable[int]) -> bool:
    others = Posse.objects.filter(world=seat.world, number__in=numbers).exclude(owner=seat.user)
    return not seat.is_game_master and others.exists()


def ask_consent(act: Act, battle: Battle, posses: list[Posse], old: Iterable[Posse] = ()) -> str:
    """Challenges those who were not in it already. Returns that in words, for the journal."""
    if old:
        dropped = challenges_to(battle).exclude(defender__in=[each.number for each in posses])
        dropped.filter(state=State.WAITING).update(state=State.WITHDRAWN)
    asked = [each for each in posses if each not in old and not act.seat.keeps(each)]
    if not asked:
        return ""
    if battle.started_at:
        raise Refusal("Only a game master adds another player's posse to a battle under way.")
    terms = {"battle": battle.number, "date": act.world.date, "rulebook_id": act.world.rulebook_id}
    terms["challenger"] = next(each.number for each in posses if act.seat.keeps(each))
    act.create_all([act.new(Challenge, defender=each.number, **terms) for each in asked])
    return f" It is a challenge, and waits for {listed(each.name for each in asked)} to accept."


def ask_again(act: Act, battle: Battle, posses: list[Posse]) -> str:
    """For a cancelled battle that is put back: whoever never accepted it has still to."""
    last = dict(challenges_to(battle).values_list("defender", "state"))
    agreed = [each for each in posses if last.get(each.number, State.ACCEPTED) == State.ACCEPTED]
    return ask_consent(act, battle, posses, agreed)


def require_consent(act: Act, battle: Battle, posses: list[Posse]) -> None:
    """Starting a battle accepts it, for the posses that the starter keeps."""
    waiting = challenges_to(battle).filter(state=State.WAITING)
    numbers = set(waiting.values_list("defender", flat=True))
    if others := [e.name for e in posses if e.number in numbers and not act.seat.keeps(e)]:
        raise Refusal(f"This battle is a challenge until it is accepted by {listed(others)}.")
    if numbers:
        waiting.update(state=State.ACCEPTED, answered_at=act.next_number())


def withdraw_challenges(battle: Battle) -> None:
    challenges_to(battle).filter(state=State.WAITING).update(state=State.WITHDRAWN)
