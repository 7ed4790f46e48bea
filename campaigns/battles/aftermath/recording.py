"""Results, kills, casualties and rewards, one line of the sheet at a time."""

from campaigns.battles.core.drafts import Draft, is_open_to, open_draft
from campaigns.battles.core.lineup import Fighter
from campaigns.battles.core.result_sheet import Fall, NamedKill, ResultSheet, Reward
from campaigns.battles.core.saving import battle_that_is
from campaigns.battles.core.scoring import proposal
from campaigns.battles.core.stale import require_as_shown
from posses.core.acts import Act, Unchanged, require_unchanged, service, version_hash
from posses.journal.reading import entries_of
from posses.models import FOUGHT, JournalEntry, Result
from posses.shop.buying import on_offer
from rules.engine.refusal import Refusal
from rules.engine.words import counted, sentence

MOST_KILLS = 99
LARGEST_REWARD = 100_000
_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


@service
def record_result(
    act: Act, number: int, side: int, result: str, was: str | None = None
) -> JournalEntry:
    """Fills in the other sides too, where this leaves them only one likely result."""
    draft = open_draft(act, number)
    name, results = draft.lineup.side(side).name, draft.sheet.results
    old = results.get(side, "")
    if was == old == result:
        raise Unchanged
    if old and old != result:
        require_unchanged(was, old, f"{name} {Result(old).label.lower()}.")
    two_sides = len(draft.lineup.sides) == 2
    for other in (each.position for each in draft.lineup.sides if each.position != side):
        mirrors = two_sides and results.get(other) == _OPPOSITE.get(old)
        beaten = result == "win" and results.get(other) in ("win", "draw")
        if mirrors or beaten or (other not in results and (two_sides or result == "win")):
            results[other] = _OPPOSITE[result]
    results[side] = result
    draft.sheet.overruled = proposal(draft.sheet, draft.lineup) not in ({}, results)
    return draft.save(act, f"Recorded: {name} {Result(result).label.lower()}.")


def character_in(draft: Draft, member: int) -> Fighter:
    fighter = draft.lineup.place_of(member).fighter
    if fighter.is_mount:
        raise Refusal("A dinomount's kill counts for its rider.")
    return fighter


def _named_by(draft: Draft, member: int) -> int:
    return sum(kill.killer == member for kill in draft.sheet.named_kills(draft.lineup))


@service
def count_kills(
    act: Act,
    number: int,
    member: int,
    *,
    count: int | None = None,
    step: int = 0,
    in_all: bool = False,
    was: str | None = None,
) -> JournalEntry:
    """A step adds to whatever the count is by now. `in_all` counts the named kills too."""
    draft = open_draft(act, number)
    killer, named = character_in(draft, member), _named_by(draft, member) if in_all else 0
    old, noun = named + draft.sheet.counts.get(member, 0), "kill" if in_all else "unnamed kill"
    if step:
        count = old + step
    elif count != old:
        require_unchanged(was, str(old), f"{killer.name} has {counted(old, noun)}.")
    elif was == str(old):
        raise Unchanged
    if count is None or not 0 <= count <= MOST_KILLS:
        raise Refusal(f"Kills run from 0 to {MOST_KILLS}.")
    if count < named:
        raise Refusal(f"{killer.name} has {counted(named, 'named kill')}. Strike one off first.")
    draft.sheet.counts[member] = count - named
    return draft.save(act, f"Recorded: {killer.name} made {counted(count, noun)}.", [member])


@service
def name_kill(
    act: Act, number: int, member: int, victim: str, was: str | None = None, *, in_all: bool = False
) -> JournalEntry:
    """With `in_all`, it names one of the kills already counted, if any is still unnamed."""
    draft = open_draft(act, number)
    killer, sheet = character_in(draft, member), draft.sheet
    named = _named_by(draft, member)
    told = f"{killer.name} has {counted(named, 'named kill')} by now. Look again first."
    require_as_shown(was, named, told)
    victims = sheet.unclaimed(draft.lineup, draft.lineup.place_of(member).side)
    target = next((each for each in victims if each.key == victim), None)
    if target is None:
        raise Refusal("That is no enemy in this battle, or its kill is already recorded.")
    sheet.kills.append(
        NamedKill(number=act.next_number(), killer=member, victim=victim, victim_name=target.name)
    )
    if in_all and sheet.counts.get(member):
        sheet.counts[member] -= 1
    fallen = [int(victim)] if victim.isdecimal() else []
    for each in fallen:
        sheet.falls.setdefault(each, Fall()).out = True
    return draft.save(act, f"Recorded: {killer.name} took out {target.name}.", [member, *fallen])


@service
def strike_kill(act: Act, number: int, kill: int) -> JournalEntry:
    """The casualty goes with it, unless dice have been rolled for that."""
    draft = open_draft(act, number)
    struck = next((each for each in draft.sheet.kills if each.number == kill), None)
    if struck is None:
        raise Refusal("That kill is no longer on the sheet.")
    draft.sheet.kills.remove(struck)
    fall = draft.sheet.falls.get(int(struck.victim)) if struck.victim.isdecimal() else None
    if fall and fall.check is None:
        fall.out = False
    return draft.save(act, f"Struck off: the kill of {struck.victim_name}.", [struck.killer])


@service
def mark_casualty(act: Act, number: int, member: int, *, out: bool) -> JournalEntry:
    draft = open_draft(act, number)
    fighter = draft.lineup.place_of(member).fighter
    draft.sheet.falls.setdefault(member, Fall()).out = out
    if out:
        return draft.save(act, f"Recorded: {fighter.name} was Taken Out of Action.", [member])
    claims = [kill for kill in draft.sheet.kills if kill.victim == str(member)]
    draft.sheet.kills = [kill for kill in draft.sheet.kills if kill not in claims]
    also = ", so that kill is struck off" if claims else ""
    return draft.save(act, f"Recorded: {fighter.name} stayed standing{also}.", [member])


@service
def add_reward(
    act: Act, number: int, to: int, reason: str, *, amount: int = 0, gear: str = ""
) -> JournalEntry:
    """Money or gear for a posse, or kills for a character."""
    draft = open_draft(act, number)
    posse = next((each for each in draft.lineup.posses if each.number == to), None)
    if posse:
        name, member, kind = posse.name, None, "gear" if gear else "money"
    else:
        name, member, kind = character_in(draft, to).name, to, "kills"
        posse = draft.lineup.place_of(to).posse
    most = MOST_KILLS if member else LARGEST_REWARD
    if kind == "gear":
        on_offer(act.rules, *gear.split(":"))
    elif not 1 <= amount <= most:
        raise Refusal(f"Give a whole number from 1 to {most:,}.", field="amount")
    reward = Reward(
        number=act.next_number(),
        posse=posse.number,
        kind=kind,
        reason=reason,
        member=member,
        amount=amount,
        gear=gear,
    )
    draft.sheet.rewards.append(reward)
    return draft.save(
        act, f"Reward for {name}: {reward.words(act.rules)}. Reason: {sentence(reason)}"
    )


@service
def strike_reward(act: Act, number: int, reward: int) -> JournalEntry:
    draft = open_draft(act, number)
    struck = next((each for each in draft.sheet.rewards if each.number == reward), None)
    if struck is None:
        raise Refusal("That reward is no longer on the sheet.")
    draft.sheet.rewards.remove(struck)
    return draft.save(act, f"Struck off: the reward of {struck.words(act.rules)}.")


@service
def write_report(
    act: Act, number: int, report: str, was: str | None = None, *, corrects: bool = False
) -> None:
    """Saved as it is typed, so it makes one journal entry for each writer's turn at it.

    `corrects` says that it was typed on a correction, which may have been closed since.
    """
    battle = battle_that_is(act, number, *FOUGHT)
    sheet, drafted = ResultSheet.of(battle), battle.settled_at and is_open_to(act.seat, battle)
    if corrects and not drafted:
        raise Refusal("That correction has been applied or discarded, so the report was not saved.")
    old = sheet.report if drafted and sheet.report is not None else battle.report
    if report == old:
        return
    require_unchanged(was, version_hash(old), f'the report reads "{old[:300]}".')
    if drafted:
        sheet.report = report
        battle.sheet = sheet.stored()
        battle.save(update_fields=["sheet"])
        return
    battle.report = report
    battle.save(update_fields=["report"])
    last = entries_of(act.world, [number]).filter(data__report=True).first()
    if last is None or last.actor != act.seat.user:
        text = f"The report of {battle.title} was written."
        act.record(JournalEntry.Kind.RECORD, text, [battle], report=True)
