"""The scenario's lines of the sheet: tallies, and private objectives."""

from campaigns.battles.aftermath.recording import character_in
from campaigns.battles.core import scoring
from campaigns.battles.core.drafts import open_draft
from campaigns.battles.core.private_objectives import are_revealed, dealt_in
from campaigns.battles.core.stale import require_as_shown
from campaigns.battles.table.ending import open_table
from posses.core.acts import Act, Unchanged, require_unchanged, service
from posses.models import JournalEntry
from rules.engine.refusal import Refusal, refuse_if
from rules.engine.scenarios import tally_problems


@service
def record_tally(
    act: Act,
    number: int,
    side: int,
    key: str,
    *,
    count: int = 0,
    step: int = 0,
    was: str | None = None,
) -> JournalEntry:
    """A step adds to whatever the count is by now."""
    draft = open_draft(act, number)
    lineup, sheet, scorer = draft.lineup, draft.sheet, draft.lineup.side(side)
    tally = next((each for each in scoring.open_to(lineup, scorer) if each.key == key), None)
    if tally is None:
        raise Refusal(f"{scorer.name} has no such tally in this battle.")
    counts = scoring.tallies_on(sheet, lineup)
    old = counts[side][key]
    if step:
        count = old + step
    elif count != old:
        require_unchanged(was, str(old), f"{scorer.name} has {old} for {tally.name}.")
    elif was == str(old) and sheet.tallies:
        raise Unchanged
    if count < 0:
        raise Refusal(f"{tally.name}: a count cannot go under 0.")
    if count > old:
        wanted = {each: {key: own.get(key, 0)} for each, own in counts.items()}
        refuse_if(tally_problems(lineup.rules, lineup.scenario, wanted | {side: {key: count}}))
    scoring.set_tally(sheet, lineup, scorer, tally, count)
    return draft.save(act, f"Recorded for {scorer.name}. {tally.name}: {count}.")


@service
def follow_score(act: Act, number: int) -> JournalEntry:
    """Takes back a result that people chose, or says that nobody scored."""
    draft = open_draft(act, number)
    if not (results := scoring.proposal(draft.sheet, draft.lineup)):
        raise Refusal("This battle keeps no score. Mark who won.")
    draft.sheet.results, draft.sheet.overruled = results, False
    # Even 0 to 0 has now been counted.
    draft.sheet.tallies = {side: draft.sheet.tallies.get(side, {}) for side in results}
    return draft.save(act, "Recorded: the result goes by the score.")


@service
def reveal(act: Act, number: int) -> JournalEntry:
    """Everyone sees them at once, and the journal says who asked, so that nobody can peek."""
    draft = open_draft(act, number)
    if not dealt_in(draft.lineup):
        raise Refusal("This battle has no private objectives.")
    if are_revealed(draft.battle):
        raise Unchanged
    if (table := open_table(act.world, draft)) and not table.ended:
        raise Refusal("The live table is still open. End the battle there, which reveals them.")
    draft.reveal()
    return draft.save(act, f"The private objectives of {draft.battle.title} were revealed to all.")


@service
def record_private(
    act: Act, number: int, posse: int, member: int, was: str | None = None
) -> JournalEntry:
    """`member` is the character who met the posse's private objective, or 0 if it was missed."""
    draft = open_draft(act, number)
    lineup, slug = draft.lineup, dealt_in(draft.lineup).get(posse)
    if slug is None:
        raise Refusal("That posse has no private objective in this battle.")
    if not are_revealed(draft.battle):
        raise Refusal("Reveal the private objectives first.")
    name = next(each.name for each in lineup.posses if each.number == posse)
    objective, old = lineup.rules.private_objectives[slug].name, draft.sheet.met_by.get(posse)
    if old == member:
        raise Unchanged
    if old is not None:
        require_as_shown(was, old, f"Someone has answered for {name} meanwhile. Look again first.")
    draft.sheet.met_by[posse] = member
    if not member:
        return draft.save(act, f"Recorded: {name} missed its private objective, {objective}.")
    earner = character_in(draft, member)
    if lineup.place_of(member).posse.number != posse:
        raise Refusal(f"{earner.name} does not ride with {name}.")
    told = f"Recorded: {earner.name} met the private objective of {name}, {objective}."
    return draft.save(act, told, [member])
