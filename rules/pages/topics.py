"""The table of contents."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.book import Book
from rules.editing.shape import SECTIONS, TABLES
from rules.engine.rulebook import Rules
from rules.pages import briefing, figures, frontier, glossary, settings

# The sections and tables of the rulebook that a topic explains, unless it is just its slug.
_PARTS = {
    "posses": ("posse", "character", "allegiances"),
    "dinomounts": ("mounts",),
    "underdogs": ("underdog",),
    "aftermath": ("pay",),
    "injuries": ("injury", "character_injuries", "dinomount_injuries"),
    "travel": ("calendar", "travel", "terrain"),
    "private-objectives": ("private_objectives",),
    "jobs": ("frontier", "job_kinds"),
    "opposition": ("bands", "temperaments"),
    "claims": ("claim_kinds",),
    "downtime": ("downtime_actions", "landmarks"),
    "gear": ("armor", "gear"),
}


@dataclass(frozen=True, slots=True)
class Topic:
    slug: str
    title: str
    about: str
    # What its template needs besides the rulebook's settings.
    figures: Callable[[Rules], dict[str, Any]] = lambda rules: {}

    @property
    def parts(self) -> tuple[str, ...]:
        return _PARTS.get(self.slug, (self.slug,))

    def body(self, book: Book) -> SafeString:
        tables = [getattr(book.rules, part) for part in self.parts if part in TABLES]
        retired = [each.name for table in tables for each in table.values() if each.retired]
        marks = {(each.part, each.key): each.kind for each in book.changes}
        context = {"book": book, "rules": book.rules, "marks": marks, "retired": retired}
        context |= {name: getattr(book.rules, name) for name in SECTIONS}
        template = f"rules/pages/topics/{self.slug.replace('-', '_')}.html"
        return mark_safe(render_to_string(template, context | self.figures(book.rules)))


PLAYING = (
    Topic("first-battle", "Your first battle", "A table, two posses and a handful of D12s."),
    Topic("words", "Words of the game", "What each means, from AR to Wound.", glossary.listing),
    Topic("posses", "Posses and characters", "Recruits, stats and the Leader.", figures.posses),
    Topic("levels", "Kills and levels", "What kills bring, and when.", figures.levels),
    Topic("shop", "The shop", "Carrying, upgrades, refunds and selling."),
    Topic("dinomounts", "Dinomounts", "Damage tracks and Break Tests.", figures.dinomounts),
    Topic("combat", "Combat", "Turns, movement, attacks and Skill checks.", figures.combat),
    Topic("underdogs", "Underdogs", "Ratings, and what the weaker side gets.", figures.underdogs),
    Topic("aftermath", "After the battle", "Results, standings and pay."),
    Topic("injuries", "Wounds and Injuries", "The four steps and both tables.", figures.injuries),
    Topic("travel", "Calendar and travel", "Day and Night, pace and terrain.", figures.travel),
    Topic("game-nights", "Game nights", "Pairings, the odd one out, challenges and villains."),
    Topic("seasons", "Seasons", "Absence, newcomers and honors."),
)
CATALOGUE = (
    Topic("weapons", "Weapons", "Every statline and price, by level.", figures.weapons),
    Topic("gear", "Armor and gear", "What to wear, and what to pack.", figures.gear),
    Topic("traits", "Traits", "The trees that characters pick from.", figures.traits),
    Topic("breeds", "Breeds", "Each dinomount's bonuses, Fear and track.", figures.breeds),
    Topic("creatures", "Creatures", "What else lives out there.", figures.creatures),
)
SCENARIO_TABLES = (
    Topic("deployments", "Deployments", "Where each side sets up.", briefing.deployments),
    Topic("objectives", "Objectives", "What there is to fight for.", briefing.objectives),
    Topic("features", "Features", "Weather, terrain and uninvited guests.", briefing.features),
    Topic(
        "private-objectives",
        "Private objectives",
        "What your posse is really here for.",
        briefing.private_objectives,
    ),
    Topic("showdowns", "Showdowns", "Named battles, each with a story.", briefing.showdowns),
)
SCENARIOS = (
    Topic("scenarios", "Scenarios", "Rolling one, setting up and scoring.", briefing.frame),
    *SCENARIO_TABLES,
)
FRONTIER = (
    Topic("jobs", "Jobs", "Fights and hauls, and riding alone.", frontier.jobs),
    Topic("opposition", "Opposition", "Bands, and foes that play themselves.", frontier.opposition),
    Topic("claims", "Claims", "What there is to hold, and how to take it.", frontier.claims),
    Topic("downtime", "Downtime", "What a posse does between battles.", frontier.downtime_actions),
)
SOURCES = (
    Topic("unclear", "Where the posts are unclear", "What we chose, and how to change it."),
    Topic("settings", "Every setting", "The figures behind these pages.", settings.listing),
    Topic("credits", "Credits", "Whose game this is, and on what terms."),
)
GROUPS = (
    ("Playing", PLAYING),
    ("Scenarios", SCENARIOS),
    ("The frontier", FRONTIER),
    ("The catalogue", CATALOGUE),
    ("About these rules", SOURCES),
)
TOPICS = {topic.slug: topic for _, group in GROUPS for topic in group}
