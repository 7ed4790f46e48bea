"""Forty phones poll as their pages do, and tap every few seconds, for five minutes."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks import floor
from benchmarks.night.books import KINDS, Books
from benchmarks.night.players import PHONES_A_TABLE, Player, seat_players
from benchmarks.night.servers import complaints, serving
from benchmarks.night.tables import lay_tables
from benchmarks.night.verdict import pronounce
from benchmarks.phone import Phone
from benchmarks.server import Server
from benchmarks.sites import PASSWORD, SQLITE, copy_of

_PHONES = 40
_SECONDS_BETWEEN_TAPS = (3, 7)
_TAPS = ("page", "preview", *KINDS)


def _idle_floor() -> float:
    data = copy_of("club")
    with Server(data, SQLITE) as site, Server(data, SQLITE, floor.COMMAND) as bare:
        player, walker = Phone(site.port), Phone(bare.port)
        player.sign_in("player1", PASSWORD)
        walker.cookies = player.cookies
        return median(walker.get("/").seconds for _ in range(200))


def _waits(player: Player, kinds: Sequence[str]) -> list[float]:
    return [each for kind in kinds for each in player.seconds[kind]]


def _play(player: Player, end: float) -> None:
    player.double_taps = 0.02
    next_poll = time.monotonic() + player.rng.random()
    next_tap = time.monotonic() + player.rng.uniform(0, _SECONDS_BETWEEN_TAPS[1])
    while (due := min(next_tap, next_poll)) < end:
        time.sleep(max(due - time.monotonic(), 0))
        if due == next_tap:
            before = len(_waits(player, _TAPS))
            player.tap()
            # A turn is mostly two taps: one opens a page, and one sends its form.
            taps = len(_waits(player, _TAPS)) - before
            next_tap = time.monotonic() + taps * player.rng.uniform(*_SECONDS_BETWEEN_TAPS)
        else:
            player.poll()
        # Every redraw starts the poll's timer again.
        next_poll = time.monotonic() + (1 if player.table.battle else 5)
    player.phone.hang_up()


def run(seconds: int = 300) -> None:
    idle = _idle_floor()
    seat, tables = lay_tables(_PHONES // PHONES_A_TABLE)
    books = Books(seat)
    with serving() as servers, ThreadPoolExecutor(_PHONES) as crowd:
        players = seat_players(books, tables, [each.port for each in servers], seed=2285)
        list(crowd.map(_play, players, [time.monotonic() + seconds] * _PHONES))
        books.faults += [each for server in servers for each in complaints(server)]
    books.check()
    print(f"{_PHONES} phones for {seconds} s. The idle floor: {idle * 1000:.1f} ms")
    for name, kinds in {"taps": _TAPS, "polls": ("poll",)}.items():
        waits = [each for player in players for each in _waits(player, kinds)]
        middle, high = median(waits) / idle, quantiles(waits, n=20)[-1] / idle
        print(f"{len(waits)} {name}: half within {middle:.1f} floors, 95% within {high:.1f}")
    pronounce(books)
