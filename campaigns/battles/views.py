"""The list of battles, and each battle's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.aftermath.story import story_of
from campaigns.battles.core.access import battle_in, lets_players_start, takes_part
from campaigns.battles.core.cautions import roster_cautions, start_warnings
from campaigns.battles.core.lineup import Lineup
from campaigns.battles.core.listing import battles_of, with_results
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.private_objectives import visible_to
from campaigns.battles.core.scenario import scenario_lines
from campaigns.battles.core.starts import start_of
from campaigns.battles.core.zones import zone_sides
from campaigns.battles.setup.rolling import can_roll, scenario_version
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.acts import version_hash
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.journal.lines import latest_about
from posses.models import Posse, Status
from rules.engine.scenarios import dice_needed, name_of, parts_of
from rules.engine.schema.scenarios import PrivateObjective


@seated
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = page_of(request, battles_of(seat.world))
    context = {"seat": seat, "section": "battles", "page": page, "battles": with_results(page)}
    return render(request, "campaigns/battles/battles.html", context)


@seated
@polled
def battle(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    lineup, begun = load_lineup(seat.world, row), start_of(seat.world, row)
    context = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "lineup": lineup,
        "as_of": begun.as_of,
        "records": takes_part(seat, lineup),
        "organizes": seat.sets_up_battles and takes_part(seat, lineup),
        "starts": (seat.is_game_master or lets_players_start(seat, row))
        and takes_part(seat, lineup),
        "kept": [posse for posse in lineup.posses if seat.keeps(posse)],
        "entries": latest_about(seat, battle, 40),
    }
    if row.settled_at:
        context["story"] = story_of(lineup, seat.world.rules)
        context["was_live"] = row.events.exists()
        context["requests"] = row.requests.filter(waiting=True).select_related("asker")
        return render(request, "campaigns/battles/story.html", context)
    planned = row.status == Status.PLANNED
    warnings = start_warnings(lineup, row.moment) if planned else begun.warnings
    context |= {"cautions": [*warnings, *roster_cautions(lineup)], "warned": version_hash(warnings)}
    context |= {
        "parts": parts_of(lineup.rules, lineup.scenario),
        "scenario_lines": scenario_lines(lineup) if lineup.scenario else [],
        "can_roll": context["organizes"] and can_roll(row, lineup.rules),
        "dice_needed": dice_needed(lineup.rules),
        "scenario_version": scenario_version(row),
        "secrets": _secrets(seat, row, lineup),
    }
    return render(request, "campaigns/battles/battle.html", context)


def _secrets(seat: Seat, battle: Battle, lineup: Lineup) -> list[tuple[Posse, PrivateObjective]]:
    dealt, deck = visible_to(seat, battle, lineup), lineup.rules.private_objectives
    slugs = [(posse, dealt.get(posse.number, "")) for posse in lineup.posses]
    return [(posse, deck[slug]) for posse, slug in slugs if slug in deck]


@seated
@polled
def briefing(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    lineup = load_lineup(seat.world, row)
    context = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "lineup": lineup,
        "name": name_of(lineup.rules, lineup.scenario) or "Shootout",
        "sides": {side.position: side.name for side in zone_sides(lineup)},
        "secrets": _secrets(seat, row, lineup),
    }
    return render(request, "campaigns/battles/briefing.html", context)
