"""The server is killed in the middle of writes, fifty times."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException

from django.db import connection

from benchmarks.night.books import Books
from benchmarks.night.players import Player, seat_players
from benchmarks.night.servers import complaints, serving, start_server
from benchmarks.night.tables import lay_tables
from benchmarks.night.verdict import pronounce
from benchmarks.server import Server

_TABLES = 2
# A kill follows one of a server's first writes, by up to about the time that a write takes.
_MOST_WRITES = 12
_MOST_DELAY_SECONDS = 0.04
_PATIENCE_SECONDS = 120


@dataclass
class Toll:
    books: Books
    kills: int = 0
    cut_off: int = 0
    # Of those cut off, how many had been committed.
    landed: int = 0


def kills(times: int, seed: int) -> Toll:
    rng = random.Random(seed)
    seat, tables = lay_tables(_TABLES)
    toll = Toll(books := Books(seat))
    with serving() as servers:
        players = seat_players(books, tables, [each.port for each in servers], seed)
        while toll.kills < times and not books.faults:
            # Left with no connection, SQLite has to recover from its log as it would in a club.
            connection.close()
            place = rng.randrange(len(servers))
            victim = servers[place]
            _play_until_killed(books, players, victim, rng)
            books.faults += complaints(victim)
            servers[place] = start_server()
            for player in players:
                player.follow(victim.port, servers[place].port)
            unanswered = [each.pending for each in players if each.pending]
            toll.kills += 1
            toll.cut_off += len(unanswered)
            toll.landed += books.check(unanswered)
        for player in players:
            if player.pending:
                player.take_turn()
            player.phone.hang_up()
        books.faults += [each for server in servers for each in complaints(server)]
    if not books.faults:
        books.check()
    return toll


def _play_until_killed(
    books: Books, players: list[Player], victim: Server, rng: random.Random
) -> None:
    """Each phone begins by sending again whatever the last kill cut off."""
    writes, killing = threading.Semaphore(0), threading.Event()
    awaited = sum(bool(each.pending) for each in players) + rng.randint(1, _MOST_WRITES)
    delay = rng.uniform(0, _MOST_DELAY_SECONDS)

    def play(player: Player) -> None:
        if player.ports[0] == victim.port:
            player.on_sending = writes.release
        try:
            while not killing.is_set():
                player.take_turn()
        except (OSError, HTTPException) as error:
            if not killing.is_set():
                books.faults.append(f"A phone got no answer before the kill: {error!r}")
        finally:
            player.phone.hang_up()

    with ThreadPoolExecutor(len(players)) as crowd:
        playing = crowd.map(play, players)
        try:
            if not all(writes.acquire(timeout=_PATIENCE_SECONDS) for _ in range(awaited)):
                books.faults.append("The phones stopped writing.")
            time.sleep(delay)
        finally:
            killing.set()
            victim.process.kill()
            victim.process.wait()
        list(playing)


def run() -> None:
    toll = kills(50, seed=2285)
    print(f"{toll.kills} kills, on {connection.display_name}")
    print(f"Cut off, and sent again: {toll.cut_off}, of which {toll.landed} were already stored")
    if not toll.books.has_every_kind:
        toll.books.faults.append("Some kind of action was never acknowledged.")
    pronounce(toll.books)
