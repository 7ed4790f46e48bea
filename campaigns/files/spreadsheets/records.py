"""A campaign's records as rows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from campaigns.files.spreadsheets.cells import Cells
from campaigns.files.spreadsheets.escaping import marked
from campaigns.files.spreadsheets.weapon_list import LAYOUT
from campaigns.models import Battle, Side
from campaigns.seasons.standings import standings_of
from posses.models import LedgerEntry, Outing, World
from rules.engine.rulebook import Rules, offered
from rules.engine.scenarios import Scenario, is_scored, name_of, score
from rules.engine.schema.entries import reload_words
from rules.engine.words import time_of_day
from trailboss.grouping import grouped


def ledger_rows(**where: Any) -> Iterator[Cells]:
    yield ["Posse", "Date", "For", "Sum", "Cash"]
    cash: Counter[int] = Counter()
    lines = LedgerEntry.objects.filter(**where).order_by("number")
    for posse, name, when, text, amount in lines.values_list(
        "posse", "posse__name", "date", "text", "amount"
    ):
        cash[posse] += amount
        yield [name, when, text, amount, cash[posse]]


def standings_rows(world: World) -> Iterator[Cells]:
    yield ["Place", "Posse", "Won", "Drew", "Lost", "Kills", "Points"]
    for row in standings_of(world):
        yield [row.place, row.posse.name, row.wins, row.draws, row.losses, row.kills, row.points]


def battle_rows(world: World) -> Iterator[Cells]:
    """One for each posse in a battle, and for each opponent that is not a posse."""
    yield [
        *("Battle", "Date", "Time", "Played on", "Where", "Status"),
        *("Side", "Who", "Result", "Rating", "Underdog steps", "Kills"),
        *("Scenario", "Score"),
    ]
    outings = grouped(
        Outing.objects.filter(world=world).select_related("posse"),
        lambda each: (each.battle, each.side),
    )
    sides = grouped(Side.objects.filter(battle__world=world), lambda each: each.battle_id)
    for battle in Battle.objects.filter(world=world).defer("sheet").order_by(*Battle.ORDER):
        about: Cells = [battle.title, battle.date, time_of_day(battle.night), battle.played_on]
        rules, scenario = battle.rules, Scenario.from_data(battle.scenario)
        for side in sides[battle.pk]:
            start: Cells = [*about, battle.where, battle.get_status_display(), side.position + 1]
            result = side.get_result_display()
            scored = result and is_scored(rules, scenario)
            points = score(rules, scenario, side.position, side.tallies) if scored else ""
            end: Cells = [name_of(rules, scenario), points]
            for each in outings[battle.number, side.position]:
                figures = each.rating, each.steps, each.kills_made
                yield [*start, each.posse.name, result, *figures, *end]
            if side.outsider:
                yield [*start, side.outsider, result, side.outsider_rating, "", "", *end]
            for slug, count in sorted(side.creatures.items()):
                creature = rules.creatures[slug]
                herd = f"{creature.name} x{count}"
                yield [*start, herd, result, creature.rating * count, "", "", *end]


def weapon_rows(rules: Rules) -> Iterator[Cells]:
    yield list(LAYOUT.columns)
    for each in offered(rules.weapons).values():
        bands = (each.short, each.medium, each.long)
        yield [
            *(marked(each.name), each.type.title(), each.size.title(), each.level, each.price),
            # The inch marks keep a spreadsheet from seeing a date.
            *(f'{band.low}"-{band.high}"' if band else "" for band in bands),
            *(each.attacks, each.damage, reload_words(each.reload), each.blast),
            marked(each.special),
        ]
