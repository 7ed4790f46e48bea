"""How a posse that has just arrived differs from a new one."""

from collections.abc import Iterator

from posses.core.cards import PosseCard
from posses.core.legality import breaches_of
from posses.core.previews import Changes
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.words import counted, listed, money


def differences(card: PosseCard, notes: list[str]) -> list[Changes]:
    """`notes` say what fitting it to these rules changed."""
    notes = notes + [f"{each.text} It stays, flagged on the roster." for each in breaches_of(card)]
    totals = list(_totals(card))
    return [
        Changes(title="Beside a new posse", lines=totals, highlights=totals[:1]),
        Changes(
            title="Under these rules",
            lines=notes or ["These rules allow all that it has."],
            highlights=notes,
        ),
        *(
            Changes(title=each.name, lines=list(_lines(each)), highlights=[])
            for each in card.roster
        ),
    ]


def _totals(card: PosseCard) -> Iterator[str]:
    start, rating = card.rules.posse, card.rating.value
    free = min(start.free_characters, start.max_characters)
    new = free * card.rules.underdog.per_character
    yield (
        f"Rating plus cash is {money(rating + card.cash)}; "
        f"a new posse has {money(new + start.starting_cash)}."
    )
    yield f"Cash is {money(card.cash)}; a new posse has {money(start.starting_cash)}."
    yield f"Rating is {money(rating)}; a new posse has {money(new)} before it shops."
    yield (
        f"It has {counted(len(card.characters), 'character')} and "
        f"{counted(len(card.mounts), 'dinomount')}; a new posse has {counted(free, 'character')}, "
        "at level 1, unhurt and unarmed."
    )
    if card.stash:
        yield f"In the stash: {listed(item.name for item in card.stash)}."
    if card.former:
        yield f"Those who have left come by name only: {listed(each.name for each in card.former)}."
    yield f"Its next recruit costs {money(card.recruit_cost)}."


def _lines(member: CharacterCard | MountCard) -> Iterator[str]:
    if isinstance(member, MountCard):
        yield f"A dinomount: {member.breed.name}."
    else:
        yield f"Level {member.level}, with {counted(member.facts.kills, 'kill')}."
        if member.traits:
            yield f"Traits: {listed(trait.name for trait in member.traits.values())}."
        if member.items:
            yield f"Carries {listed(item.name for item in member.items)}."
    yield f"{listed(f'{each.name} {each.value}' for each in member.stats)}."
    for hurt in member.hurts:
        yield f"{hurt.kind}: {hurt.name}."
    for tweak in member.facts.tweaks:
        yield f"Adjusted by {tweak.amount:+d} {tweak.stat.replace('_', ' ')}: {tweak.reason}"
