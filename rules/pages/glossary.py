"""The game's words, each with the rule that it leads to. No figures: a club can change those."""

from typing import Any, NamedTuple

from rules.engine.rulebook import Rules


class Term(NamedTuple):
    name: str
    # A topic's slug, and the anchor of one of its chapters.
    topic: str
    anchor: str
    meaning: str


def _chapter(topic: str, anchor: str, meanings: dict[str, str]) -> list[Term]:
    return [Term(name, topic, anchor, meaning) for name, meaning in meanings.items()]


TERMS = [
    *_chapter(
        "posses",
        "stats",
        {
            "AR": "Armor Rating: what a die must reach to hit.",
            "HP": "Hitpoints: the damage that a model can take.",
            "Movement": "The inches that a model covers in a turn.",
            "Courage": "What a rider adds to a Break Test.",
        },
    ),
    Term("Posse", "posses", "the-posse", "One player's characters, dinomounts and money."),
    Term("Leader", "posses", "the-leader", "The head of a posse, who is tougher and braver."),
    Term("Allegiance", "posses", "allegiances", "A background that trades one stat for another."),
    Term("Kill", "levels", "kills", "An enemy Taken Out of Action. Kills bring pay and levels."),
    Term("Awarded kill", "levels", "kills", "One given for a deed. It brings levels, but no pay."),
    Term("Level", "levels", "levels", "It comes with kills, and opens up weapons and traits."),
    *_chapter(
        "levels",
        "traits-and-picks",
        {
            "Trait": "A knack that a character picks on the way up.",
            "Pick": "A trait or a stat point that is earned, and yours to choose.",
            "Dormant": "Said of a pick that does nothing until its level is reached again.",
        },
    ),
    *_chapter(
        "shop",
        "carrying",
        {
            "Load": "The Sizes of a character's weapons, added up.",
            "Size": "Small, Medium or Large: how much of a load a weapon takes.",
            "Stash": "What the posse owns and nobody carries.",
        },
    ),
    Term("+1A, +1D, +1R", "shop", "upgrades", "Upgrades to a weapon's Attacks, Damage and Range."),
    *_chapter(
        "dinomounts",
        "mounts-and-riders",
        {"Dinomount": "A dinosaur that a character rides. Its breed gives its figures."},
    ),
    Term(
        "Damage track",
        "dinomounts",
        "the-damage-track",
        "A dinomount's boxes, in place of HP. A letter in a box takes effect when it is marked.",
    ),
    *_chapter(
        "dinomounts",
        "break-tests",
        {
            "Break Test": "A roll to keep a frightened dinomount in hand.",
            "Fear": "What a Break Test must reach.",
        },
    ),
    Term("Down", "dinomounts", "down-and-revived", "A fallen dinomount, until it is revived."),
    *_chapter(
        "combat",
        "turns",
        {
            "Surprise": "The roll for who goes first.",
            "Round": "A turn for every model.",
            "Model": "Anyone on the table: a character, a dinomount or a creature.",
        },
    ),
    *_chapter(
        "combat",
        "movement",
        {
            "Charge": "A longer move into close combat.",
            "Facing": "The way a model looks. It attacks only what is in front.",
        },
    ),
    *_chapter(
        "combat",
        "attacks",
        {
            "D12": "A twelve-sided die, the only kind that the game uses.",
            "Attacks": "How many dice a weapon rolls.",
            "Damage": "What a weapon adds to its hits.",
            "Cover": "Shelter from a shot, which raises the target's AR.",
            "Taken Out of Action": "Out of this battle, with no HP left. Nobody dies.",
        },
    ),
    *_chapter(
        "combat",
        "shooting",
        {
            "Short, Medium, Long": "A gun's range bands, in inches.",
            "Reload": "3x1 means that the gun runs empty when three dice show 1s.",
            "Blast": "The inches round a target within which others are attacked too.",
            "Double Shot": "A trait that trades Damage for Attacks.",
        },
    ),
    Term("Night", "combat", "night", "A battle after dark, when shots are shorter and harder."),
    Term("Skill", "combat", "skill-checks", "It sets the roll to climb, swim or pick a lock."),
    *_chapter(
        "underdogs",
        "ratings",
        {
            "Rating": "What a posse is worth in a fight, in dollars.",
            "Underdog": "The side with the lower rating. Each step behind brings re-rolls and pay.",
        },
    ),
    *_chapter(
        "underdogs",
        "steps",
        {
            "Re-roll": "A second try with one die of an attack.",
            "Bonus kill": "One that an underdog gets for fighting. It brings levels, but no pay.",
        },
    ),
    *_chapter(
        "aftermath",
        "results",
        {
            "Aftermath": "The record of a battle's results, kills and injury rolls.",
            "Settle": "To make the aftermath count: pay, Wounds, levels and the standings.",
            "Standings": "The posses in order of points, then of kills.",
        },
    ),
    *_chapter(
        "injuries",
        "the-four-steps",
        {
            "Injury check": "The first injury roll: a D12, for whether the fallen are hurt at all.",
            "Wound": "A hurt that heals.",
            "Injury": "A hurt for good, from a second one in the same Location.",
            "Location": "The part of the body that is hurt.",
        },
    ),
    Term("Lingers", "injuries", "healing", "Said of a Wound that takes longer to heal."),
    Term("Forced March", "travel", "forced-march", "Longer days, at a cost in surprise."),
    Term("Challenge", "game-nights", "challenges", "A battle that one player offers another."),
    Term("Villain", "game-nights", "villains", "A game master's posse, outside the standings."),
    Term("Honors", "seasons", "honors", "The titles given when a season ends."),
    *_chapter(
        "scenarios",
        "choosing-one",
        {
            "Deployment": "Where each side sets up.",
            "Objective": "What the sides fight for.",
            "Feature": "A special rule or terrain, for one battle.",
            "Showdown": "A named scenario with a story.",
        },
    ),
    Term("Tally", "scenarios", "winning-and-pay", "What an Objective counts, for score and pay."),
    Term("Private objective", "private-objectives", "", "A posse's own secret aim in a battle."),
    Term("Job", "jobs", "the-board", "Paid work from the board: a fight or a haul."),
    Term("Threat", "jobs", "fights", "Easy, fair or deadly: how strong a job's foes are."),
    Term("Haul", "jobs", "hauls", "A job with no battle: carry it to a town in time."),
    Term("Band", "opposition", "sizing-a-band", "The creatures or outlaws that a job sends."),
    *_chapter(
        "opposition",
        "orders",
        {
            "Order": "What a creature does this turn, rolled on a D12.",
            "Temperament": "The table that a creature rolls its orders on.",
        },
    ),
    Term("Frontier", "jobs", "the-board", "Jobs, claims and downtime, which a club may leave off."),
    Term("Stake", "claims", "taking-one", "A claim that the winner of a battle takes or keeps."),
    Term("Claim", "claims", "holding-one", "A place that helps its holder in every battle."),
    Term("Downtime", "downtime", "between-battles", "What a posse does between two battles."),
]


def listing(rules: Rules) -> dict[str, Any]:
    return {"terms": sorted(TERMS, key=lambda term: term.name.casefold())}
