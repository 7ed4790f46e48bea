from posses.advancement.picks import change_problems
from posses.core.acts import Act, service
from posses.core.cards import PosseCard
from posses.models import JournalEntry, LevelUp, Posse
from rules.engine.advancement import STAT_PICKS, pick_name, stat_problems, trait_problems
from rules.engine.refusal import Refusal, refuse_if


def make_pick(act: Act, card: PosseCard, number: int, kind: str, choice: str) -> None:
    character = card.character(number)
    if choice not in (act.rules.traits if kind == "trait" else STAT_PICKS):
        raise Refusal("These rules have no such pick.")
    if kind == "trait":
        waiting, problems = (
            character.trait_picks_waiting,
            trait_problems(act.rules, character, choice),
        )
    else:
        waiting, problems = (
            character.stat_picks_waiting,
            stat_problems(act.rules, character, choice),
        )
    if not waiting:
        problems.insert(0, f"{character.name} has no {kind} pick waiting.")
    refuse_if(problems)
    act.create(LevelUp, posse=card.posse, member=card.members[number], kind=kind, choice=choice)


@service
def pick(act: Act, posse: Posse, number: int, kind: str, choice: str) -> JournalEntry:
    card = act.open(posse)
    make_pick(act, card, number, kind, choice)
    text = f"{card.character(number).name} picked {pick_name(act.rules, kind, choice)}."
    return act.record(JournalEntry.Kind.PICK, text, [posse, number])


@service
def take_back(act: Act, posse: Posse, number: int, pick: int) -> JournalEntry:
    # A flagged pick can always be given up, even if that flags one that needs it.
    card = act.open(posse, overrules=True)
    character = card.character(number)
    made = next((each for each in character.facts.picks if each.number == pick), None)
    if made is None:
        raise Refusal(f"{character.name} no longer has that pick.")
    refuse_if(change_problems(card, character, made))
    act.change(card.picks[pick], void=True)
    name = pick_name(act.rules, made.kind, made.choice)
    return act.record(
        JournalEntry.Kind.PICK, f"{character.name} gave up {name}, to pick again.", [posse, number]
    )
