"""What the frontier's pages share: the posse that the reader is looking through."""

from typing import Any

from django.http import HttpRequest

from campaigns.club.seats import campaign_of
from campaigns.frontier.core.sites import Rider
from campaigns.map.hex_map import load_map
from posses.core.loading import load_card
from posses.core.seats import Seat
from posses.models import Posse
from rules.engine.claims import has_claims
from rules.engine.jobs import has_jobs


def frontier_page(request: HttpRequest, seat: Seat, tab: str) -> dict[str, Any]:
    campaign_of(seat)
    posses = list(Posse.objects.filter(world=seat.world).defer("notes"))
    kept = [each for each in posses if seat.keeps(each) and not each.archived]
    asked = (each for each in kept if str(each.number) == request.GET.get("posse"))
    posse = next(asked, None) or next((each for each in kept if seat.runs(each)), None)
    card = load_card(posse) if posse and not seat.world.archived else None
    hex_map = load_map(seat.world) if seat.has_map else None
    rules = seat.world.rules
    return {
        "seat": seat,
        "section": "frontier",
        "tab": tab,
        "rules": rules,
        "jobs_on": has_jobs(rules),
        "claims_on": has_claims(rules),
        "posses": {each.number: each for each in posses},
        "kept": kept,
        "card": card,
        # Keeps that choice from page to page.
        "for_posse": f"?posse={posse.number}" if posse and "posse" in request.GET else "",
        "hex_map": hex_map,
        "rider": Rider(hex_map, card) if hex_map and card else None,
    }
