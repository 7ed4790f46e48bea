"""What a posse is waiting for its keeper to do."""

from collections.abc import Iterator
from typing import NamedTuple

from posses.core.cards import PosseCard
from posses.core.flags import flags_of
from rules.engine.words import counted, day, listed


class Task(NamedTuple):
    text: str
    url: str
    icon: str
    where: str = ""


def tasks_of(card: PosseCard, *, flags: bool = True) -> Iterator[Task]:
    if card.posse.archived or card.posse.world.archived:
        return
    if flags and (found := flags_of(card)):
        yield Task(f"To mend: {found[0].text}", f"{card.url}#flags", "icon-flag", card.name)
    for member in card.roster:
        if any(hurt.alternative for hurt in member.hurts):
            url = card.posse.url_to("member", member.number)
            yield Task(f"Choose {member.name}'s Injury", url, "icon-skull", card.name)
    for character in card.characters:
        if character.picks_waiting:
            text = f"{character.name} has {counted(character.picks_waiting, 'pick')} to make"
            yield Task(text, card.posse.url_to("level", character.number), "icon-star", card.name)
    for mount in card.mounts:
        if until := mount.facts.down_until:
            text = f"{mount.name} is down until {day(until)}, unless revived"
            yield Task(text, card.posse.url_to("member", mount.number), "icon-claw", card.name)
    unarmed = [character.name for character in card.characters if not character.weapons]
    if unarmed and not card.has_fought and card.cash > 0:
        text = "Nobody is armed yet"
        if len(unarmed) < len(card.characters):
            text = f"No weapon yet for {listed(unarmed)}"
        yield Task(f"{text}: go shopping", card.posse.url_to("shop"), "icon-shop", card.name)
