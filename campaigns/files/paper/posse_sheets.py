"""A posse sheet: as it is, as a battle has it, or blank."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from campaigns.battles.core.lineup import LineupPosse, LineupSide
from campaigns.files.paper.document import (
    TICK,
    Figure,
    Handout,
    Panel,
    PrintedTable,
    Ruled,
    Track,
    dotted,
)
from campaigns.files.paper.members import (
    KILLS,
    WEAPON_HEAD,
    WEAPON_WIDTHS,
    character_panel,
    inventory,
    mount_panel,
    written,
)
from posses.core.cards import PosseCard
from posses.models import Posse
from rules.engine.characters import CharacterCard
from rules.engine.dinomounts import MountCard
from rules.engine.rulebook import Rules
from rules.engine.words import counted, listed, money
from trailboss.text.markdown import as_words


def _roster(
    rules: Rules,
    cards: Sequence[CharacterCard | MountCard],
    notes: Mapping[int, str],
    photos: Mapping[int, int],
    benched: Collection[int] = (),
) -> list[Panel]:
    names = {card.number: card.name for card in cards}
    mounts = [card for card in cards if isinstance(card, MountCard)]
    ridden = {
        each.facts.rider: each for each in mounts if not (each.down or each.number in benched)
    }
    panels = []
    for card in cards:
        own, fielded = notes.get(card.number, ""), card.number not in benched
        if isinstance(card, CharacterCard):
            panels.append(
                character_panel(rules, card, ridden.get(card.number), own, fielded=fielded)
            )
        else:
            rider = names.get(card.facts.rider or 0, "")
            panels.append(mount_panel(card, rider, own, fielded=fielded))
    return [replace(e, photo=photos[card.number]) for e, card in zip(panels, cards, strict=True)]


def _notes(posse: Posse) -> list[Panel]:
    if not posse.notes:
        return []
    return [Panel("Notes", parts=list(written("", as_words(posse.notes, posse.world.plain_texts))))]


def posse_sheet(card: PosseCard, campaign: str, today: str) -> Handout:
    notes = {
        number: as_words(each.notes, card.posse.world.plain_texts)
        for number, each in card.members.items()
    }
    photos = {number: member.photo for number, member in card.members.items()}
    panels = _roster(card.rules, card.roster, notes, photos)
    if card.stash:
        held = [(item.name, "") for item in card.stash]
        panels.append(Panel("Stash", parts=list(inventory("", held))))
    figures = [Figure("Rating", money(card.rating.value)), Figure("Cash", money(card.cash))]
    return Handout(
        card.name,
        dotted(campaign, today),
        panels + _notes(card.posse),
        figures,
        photo=card.posse.photo,
    )


def battle_posse_sheet(
    rules: Rules,
    side: LineupSide,
    lineup_posse: LineupPosse,
    occasion: str,
    notes: Mapping[int, str],
) -> Handout:
    fighters = [each for each in lineup_posse.fighters if not each.extra]
    benched = {each.number for each in fighters if not each.fielded}
    photos = {each.number: each.photo for each in fighters}
    panels = _roster(rules, [each.card for each in fighters], notes, photos, benched)
    if (bonus := side.bonus).steps:
        tracks = [Track("Re-rolls", [""] * bonus.rerolls)] if bonus.rerolls else []
        title = f"Underdog, {counted(bonus.steps, 'step')}"
        panels.insert(0, Panel(title, listed(bonus.words), tracks=tracks))
    figures = [Figure("Rating", money(lineup_posse.rating))]
    posse = lineup_posse.posse
    return Handout(posse.name, occasion, panels + _notes(posse), figures, photo=posse.photo)


def blank_posse_sheet(rules: Rules) -> Handout:
    def empty(*labels: str) -> list[Figure]:
        return [Figure(label, "") for label in labels]

    character = Panel(
        "Name:",
        f"{TICK} Leader · Level ____ · Kills ____ · Allegiance ______________",
        [
            PrintedTable(WEAPON_HEAD, [[*[""] * 7, TICK, ""]] * 2, WEAPON_WIDTHS, True, (0, 8)),
            Ruled(["Traits, gear, Wounds and Injuries"]),
        ],
        empty("Move", "AR", "HP", "Courage", "Skill"),
        [Track("HP", [""] * 18), KILLS],
    )
    mount = Panel(
        "Dinomount:",
        "Breed ______________ · Rider ______________ · Wounds ______________",
        figures=empty("Move", "AR", "Melee", "Fear"),
        tracks=[
            Track(
                "Damage",
                [""] * max((len(each.track) for each in rules.breeds.values()), default=20),
            )
        ],
    )
    return Handout(
        "Posse:",
        "",
        [*[character] * rules.posse.max_characters, *[mount] * 2],
        empty("Rating", "Cash"),
    )
