from posses.core.acts import Act, service
from posses.core.loading import load_card
from posses.core.recalculate import recalculate
from posses.models import Casualty, JournalEntry, Posse
from rules.engine.refusal import Refusal


@service
def choose_injury(act: Act, posse: Posse, number: int, source: int, choice: str) -> JournalEntry:
    """Make the choice that a settled battle left open."""
    member = load_card(posse).member(number)
    hurt = next((each for each in member.hurts if each.hurt.source == source), None)
    if hurt is None or hurt.alternative is None:
        raise Refusal(
            "That choice is closed: it was made, or the posse's next battle has started. "
            "Only a game master can change it now."
        )
    act.change(Casualty.objects.get(world=act.world, number=source), choice=choice)
    recalculate(act, [posse])
    chosen = hurt.alternative if choice == "existing" else hurt.row
    text = f"{member.name}'s permanent Injury is {chosen.name}."
    return act.record(JournalEntry.Kind.WOUND, text, [posse, number])
