"""Forty phones buy, attack, poll and settle at once, for a minute."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from django.db import connection

from benchmarks.night.books import KINDS, Books
from benchmarks.night.players import PHONES_A_TABLE, Player, seat_players
from benchmarks.night.servers import complaints, serving
from benchmarks.night.tables import lay_tables
from benchmarks.night.verdict import pronounce

# A slow machine plays on until it has seen every kind of action, but no longer than this.
_OVERTIME_SECONDS = 120


def rush(phones: int, seconds: float, seed: int) -> tuple[Books, list[Player]]:
    seat, tables = lay_tables(phones // PHONES_A_TABLE)
    books = Books(seat)
    with serving() as servers:
        players = seat_players(books, tables, [each.port for each in servers], seed)
        end = time.monotonic() + seconds

        def play(player: Player) -> None:
            try:
                while time.monotonic() < end + (0 if books.has_every_kind else _OVERTIME_SECONDS):
                    player.take_turn()
                    if books.faults:
                        break
            except (OSError, HTTPException) as error:
                books.faults.append(f"A phone got no answer: {error!r}")
            finally:
                player.phone.hang_up()

        with ThreadPoolExecutor(len(players)) as crowd:
            list(crowd.map(play, players))
        books.faults += [each for server in servers for each in complaints(server)]
    books.check()
    if not (books.faults or books.has_every_kind):
        books.faults.append(f"Only these were ever acknowledged: {dict(books.acknowledged)}")
    return books, players


def run() -> None:
    phones, seconds = 40, 60
    books, players = rush(phones, seconds, seed=2285)
    print(f"{phones} phones that never pause, for {seconds} s, on {connection.display_name}")
    print(f"{'':8}{'replies':>8}{'median':>8}{'90%':>8}{'99%':>8}{'worst':>8}  (ms)")
    for kind in ("page", "poll", "preview", *KINDS):
        if waits := sorted(each for player in players for each in player.seconds[kind]):
            ranks = (min(int(share * len(waits)), len(waits) - 1) for share in (0.5, 0.9, 0.99, 1))
            print(f"{kind:8}{len(waits):8}" + "".join(f"{waits[n] * 1000:8.0f}" for n in ranks))
    pronounce(books)
