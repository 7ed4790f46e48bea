"""What is told of a posse, a battle and the standings. None of it names an account or a note."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from campaigns.battles.aftermath.rolls import Roll
from campaigns.battles.aftermath.story import PosseStory, SideStory, story_of
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.private_objectives import are_revealed, visible_to
from campaigns.files.sharing.formats import Document, Point, Section
from campaigns.models import Battle
from campaigns.seasons.standings import standings_of
from posses.core.cards import CharacterWithMount, PosseCard
from posses.models import World
from rules.engine import scenarios
from rules.engine.dinomounts import MountCard, track_key
from rules.engine.injuries import HurtCard
from rules.engine.items import ItemCard
from rules.engine.schema.entries import Weapon, reload_words
from rules.engine.words import counted, day, listed, money
from trailboss.text.markdown import as_words


def _item(item: ItemCard) -> Point:
    entry = item.entry
    if not isinstance(entry, Weapon):
        return Point(item.name, entry.effects.words)
    reach = ", ".join(f'{name.title()} {band}"' for name, band in entry.bands.items())
    parts = [reach or "Close Combat", counted(entry.attacks, "Attack"), f"{entry.damage} Damage"]
    parts += [f"Reload {reload_words(entry.reload)}"] * bool(entry.reload)
    parts += [f'{entry.blast}" Blast'] * bool(entry.blast) + [entry.special] * bool(entry.special)
    return Point(item.name, ", ".join(parts))


def _hurts(hurts: tuple[HurtCard, ...]) -> list[Point]:
    return [Point(f"{each.name} ({each.kind})", each.row.effects.words) for each in hurts]


def _character(saddle: CharacterWithMount) -> Section:
    card = saddle.character
    who = " ".join(filter(None, [f"Level {card.level}", card.allegiance]))
    told = [
        f'{who}, {counted(card.facts.kills, "kill")}. Movement {card.movement.value}", '
        f"AR {card.armor.value}, HP {card.hp.value}, Courage {card.courage.value:+d}, "
        f"Skill {card.skill.value} ({card.skill_target.value}+)."
    ]
    if saddle.mount and (riding := saddle.mounted):
        told.append(
            f'On {saddle.mount.name}: Movement {riding.movement.value}", AR {riding.armor.value}, '
            f"melee Attacks {riding.melee_attacks.value:+d}."
        )
    traits = [Point(trait.name, trait.effects.words) for trait in card.trait_list]
    points = [*map(_item, (*card.weapons, *card.kit)), *traits, *_hurts(card.hurts)]
    return Section(card.name + " (Leader)" * card.facts.leader, told, points)


def _mount(card: MountCard) -> Section:
    told = [
        f'Movement {card.movement.value:+d}", AR {card.armor.value:+d}, melee Attacks '
        f"{card.melee_attacks.value:+d}, Fear {card.fear.value}. Track: {' '.join(card.track)} "
        f"({track_key(card.track)})."
    ]
    if card.facts.down_until:
        told.append(f"Down until {day(card.facts.down_until)}.")
    return Section(f"{card.name} the {card.breed.name}", told, _hurts(card.hurts))


def posse_document(card: PosseCard) -> Document:
    worth = Section(paragraphs=[f"Rating {money(card.rating.value)}, cash {money(card.cash)}."])
    stash = [Section("Stash", points=list(map(_item, card.stash)))] if card.stash else []
    told = [*map(_character, card.saddles), *map(_mount, card.mounts)]
    members = [
        replace(section, photo=card.members[member.number].photo)
        for section, member in zip(told, card.roster, strict=True)
    ]
    return Document(card.name, [worth, *members, *stash], [card.posse.photo])


def _roll(roll: Roll) -> str:
    dice = f", then {' '.join(map(str, roll.fall.dice))}" if roll.row else ""
    verdict = f": {roll.verdict}" if roll.verdict else ""
    return f"Taken Out of Action, rolled {roll.fall.check}{dice}{verdict}."


def _fighter_points(posse_stories: list[PosseStory]) -> Iterator[Point]:
    for posse_story in posse_stories:
        for each in posse_story.fighters:
            told = [*each.lines, *([_roll(each.roll)] if each.roll else [])]
            yield Point(each.fighter.name, " ".join(told) or "Came through standing.")


def _scenario(battle: Battle, lineup: Lineup) -> Iterator[Section]:
    rules, scenario = lineup.rules, lineup.scenario
    if not scenario:
        return
    parts = scenarios.parts_of(rules, scenario)
    story = [each.story for each in (parts.showdown, parts.objective) if each and each.story]
    points = []
    if objective := parts.objective:
        points.append(Point(f"Objective: {objective.name}", objective.scoring))
    if deployment := parts.deployment:
        points.append(Point(f"Deployment: {deployment.name}", deployment.text))
    points += [Point(f"Feature: {each.name}", each.text) for each in parts.features.values()]
    # Whoever copies this passes it on, so it is written as for the public.
    shown = visible_to(None, battle, lineup)
    for each in lineup.lineup_posses:
        if each.outing and (aim := rules.private_objectives.get(shown.get(each.number, ""))):
            met = "Met." if each.outing.private_met_by else "Not met."
            told = f"{aim.text} {met}" if battle.settled_at else aim.text
            points.append(Point(f"Private objective of {each.name}: {aim.name}", told))
    if scenario.private and not are_revealed(battle):
        points.append(Point("Private objectives", "Left out, as they are still secret."))
    yield Section(scenarios.name_of(rules, scenario), story, points)


def _side(story: SideStory) -> Section:
    side, posse_stories = story.side, story.posses
    underdog = (
        f", with {counted(side.bonus.steps, 'underdog step')}: {listed(side.bonus.words)}"
        if side.lineup_posses and side.bonus.steps
        else ""
    )
    told = [f"Rating {money(side.rating)}{underdog}."]
    if story.score and side.row.result:
        told.append(f"Scored {story.score}.")
    told += [f"{each.lineup_posse.name} earned {money(each.pay)}." for each in posse_stories]
    if not side.row.result:
        fielded = [fighter.name for each in side.lineup_posses for fighter in each.fielded]
        return Section(side.name, told + [f"Fielded: {listed(fielded)}."] * bool(fielded))
    return Section(
        f"{side.name}: {side.row.get_result_display()}", told, list(_fighter_points(posse_stories))
    )


def battle_document(world: World, battle: Battle) -> Document:
    lineup = load_lineup(world, battle)
    story = (
        story_of(lineup, world.rules)
        if battle.settled_at
        else [SideStory(each, [], "", overruled=False) for each in lineup.sides]
    )
    where = f", at {battle.where}" if battle.where else ""
    opening = [
        f"{battle.moment}{where}. {battle.get_status_display()}.",
        *filter(None, [as_words(battle.report, world.plain_texts)]),
    ]
    sides = map(_side, story)
    sections = [Section(paragraphs=opening), *_scenario(battle, lineup), *sides]
    return Document(battle.title, sections, battle.photos)


def standings_document(
    world: World, title: str, posse_url: Callable[[int], str] | None = None
) -> Document:
    points = [
        Point(
            f"#{row.place} {row.posse.name}",
            f"{counted(row.points, 'point')} "
            f"({row.wins} won, {row.draws} drawn, {row.losses} lost), "
            + counted(row.kills, "kill"),
            posse_url(row.posse.number) if posse_url else "",
        )
        for row in standings_of(world)
    ]
    return Document(title, [Section(f"Standings on {day(world.date)}", points=points)])
