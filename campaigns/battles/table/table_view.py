"""The page that shows the battle as it stands."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.core.access import battle_in, takes_part
from campaigns.battles.core.private_objectives import are_revealed, visible_to
from campaigns.battles.core.starts import start_of
from campaigns.battles.table import board
from campaigns.battles.table.cards import D12, held_cards, log_of
from campaigns.battles.table.loading import load_live
from campaigns.battles.table.order_cards import order_card, packs_to_act
from campaigns.battles.table.polling import log_version, table_polled
from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.models import Status
from rules.engine.table.play import OVER
from trailboss.web.htmx import go_to


@seated
@table_polled
def table(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    if not row.started_at:
        return go_to(request, row.get_absolute_url())
    live = load_live(seat.world, row)
    played, posses = live.fold(), live.lineup.posses
    state, log = played.table, log_of(live.rows, played)
    own = {each.number for each in posses if each.owner_id == seat.user.pk}
    fighters = (one for each in live.lineup.lineup_posses for one in each.fighters)
    sides = board.columns(state, own, {str(each.number): each.photo for each in fighters})
    plays = row.status == Status.STARTED and takes_part(seat, live.lineup)
    cards = (card for side in sides for line in side.rows for card in line.cards)
    dealt, deck = visible_to(seat, row, live.lineup), state.rules.private_objectives
    hidden = state.scenario.private and not are_revealed(row)
    latest = next((each for each in log if not each.row.void), None)
    arriving = [each for each in state.features if each.feature.from_round == state.round > 1]
    context = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "log_version": log_version(live),
        "table": state,
        "as_of": start_of(seat.world, row).as_of,
        "plays": plays,
        "sides": sides,
        "posses": posses,
        "order": order_card(state) if plays else None,
        "packs": packs_to_act(state) if plays else [],
        "conditions": board.conditions(state),
        "verdict": board.verdict(state),
        "opening": state.round == 1,
        "to_roll": [(state.sides[place], state.surprise(place)) for place in state.to_roll],
        "due": [card for card in cards if plays and card.model.present and card.due],
        "arriving": [e for e in arriving if not (latest and e.feature.text in latest.line.text)],
        "secrets": [(e, deck[dealt[e.number]]) for e in posses if dealt.get(e.number) in deck],
        # A slip of the thumb must not give the private objectives away.
        "ends_early": hidden and (state.limit is None or state.round < state.limit),
        "run": {each.number for each in posses if seat.keeps(each)},
        "resumed": not state.ended and any(line == OVER for line in played.lines.values()),
        "d12": D12,
        "held": held_cards(state),
        "latest": latest,
        "page": page_of(request, log, 10),
    }
    return render(request, "campaigns/battles/table/table.html", context)
