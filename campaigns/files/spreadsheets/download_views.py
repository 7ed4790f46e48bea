"""CSV files that open properly in Excel."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.files.spreadsheets import records
from campaigns.files.spreadsheets.cells import Cells
from campaigns.files.spreadsheets.escaping import guarded
from campaigns.files.spreadsheets.posse_writing import COLUMNS, EXAMPLE_POSSE, posse_rows
from campaigns.files.spreadsheets.records import weapon_rows
from posses.arrivals.packing import arrival_of
from posses.core.loading import load_card, load_cards
from posses.core.seats import Seat, posse_in, seated
from rules.engine.rulebook import default_rules
from trailboss.web.downloads import download


def _file(name: str, what: str, rows: Iterable[Cells]) -> HttpResponse:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the mark, Excel takes the file for Windows-1252.
    return download(f"\ufeff{text.getvalue()}", "text/csv; charset=utf-8", name, f"-{what}.csv")


@require_safe
def posse_template(request: HttpRequest) -> HttpResponse:
    return _file("posse", "template", EXAMPLE_POSSE)


@require_safe
def weapons_template(request: HttpRequest) -> HttpResponse:
    return _file("weapons", "template", islice(weapon_rows(default_rules()), 4))


@seated
def roster(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = load_card(posse_in(seat, posse))
    return _file(card.name, "roster", posse_rows(card.rules, arrival_of(card)))


@seated
def rosters(request: HttpRequest, seat: Seat) -> HttpResponse:
    def rows() -> Iterator[Cells]:
        yield ["Posse", *COLUMNS]
        for card in load_cards(world=seat.world, archived=False):
            for row in islice(posse_rows(card.rules, arrival_of(card)), 1, None):
                yield [card.name, *row]

    return _file(seat.title, "rosters", rows())


@seated
def posse_ledger(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    row = posse_in(seat, posse)
    return _file(row.name, "ledger", records.ledger_rows(posse=row))


@seated
def ledger(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _file(seat.title, "ledger", records.ledger_rows(world=seat.world))


@seated
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _file(seat.title, "battles", records.battle_rows(seat.world))


@seated
def standings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _file(seat.title, "standings", records.standings_rows(seat.world))


@seated
def weapons(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _file(seat.title, "weapons", weapon_rows(seat.world.rules))
