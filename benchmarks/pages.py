"""Pages and acts over HTTP, as multiples of the floor. All take turns, to share the noise."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import floor
from benchmarks.phone import Phone
from benchmarks.scene import CAMPAIGN, Scene
from benchmarks.server import Server
from benchmarks.sites import SITES, SQLITE, copy_of

_ROUNDS = 7
# The few pages and acts with targets of their own are measured this many times a round.
_REPEATS = 3
_SHOWN = 12
_OTHER = "other: "
# Their figures outlast a purchase, but are worked out again after a battle.
_CACHED = ("pair_night", "pairings", "issue", "claim", "season", "legends")

Pages = dict[str, tuple[Phone, str]]
Timings = Iterator[tuple[str, float]]


class Turn(NamedTuple):
    """The seconds of one thing on each site, and of the floor straight after."""

    floor: float
    sites: list[float]


class Figures(NamedTuple):
    milliseconds: float
    floors: float
    # On each larger site, as a multiple of the club.
    growth: list[float]


def _fetch(phone: Phone, path: str, status: int = 200, **headers: str) -> float:
    reply = phone.get(path, headers)
    if reply.status != status:
        raise RuntimeError(f"{path} answered {reply.status}.")
    return reply.seconds


def _connect(phone: Phone) -> None:
    """The server drops a connection that has lain idle."""
    phone.hang_up()
    _fetch(phone, "/healthz")


def _look_at(scene: Scene, pages: Pages, prefix: str = "") -> Timings:
    for name, (phone, path) in pages.items():
        _connect(phone)
        scene.change()
        yield prefix + name, _fetch(phone, path)


def _first_views(pages: Pages, data: Path) -> Timings:
    for name in _CACHED:
        _connect(pages[name][0])
        shutil.rmtree(data / "cache", ignore_errors=True)
        yield f"with nothing cached: {name}", _fetch(*pages[name])


def _round(scene: Scene, others: Pages) -> Timings:
    main = {
        "roster": (scene.player, scene.roster),
        "shop": (scene.player, scene.shop),
        "campaign page": (scene.player, CAMPAIGN),
        "game master's campaign page": (scene.sheriff, CAMPAIGN),
        "live table": (scene.sheriff, scene.table),
    }
    for _ in range(_REPEATS):
        yield from _look_at(scene, main)
        yield "purchase", scene.purchase()
        yield "attack", scene.attack()
        yield "creature's turn", scene.creatures_turn()
        seen = scene.sheriff.get(scene.table).poll_headers
        yield "idle poll", _fetch(scene.sheriff, scene.table, 204, **seen)
    yield from _look_at(scene, others, _OTHER)


def _settlings(scene: Scene, rounds: int) -> Timings:
    for _ in range(rounds):
        yield from zip(("settling's preview", "settling"), scene.settle(), strict=True)
        yield "ending a night", scene.end_night()


def run(sites: Sequence[str] = SITES, rounds: int = _ROUNDS) -> None:
    turns: dict[str, list[Turn]] = defaultdict(list)
    with ExitStack() as stack:
        data = {site: copy_of(site) for site in sites}
        servers = [stack.enter_context(Server(data[site], SQLITE)) for site in sites]
        walker = Phone(stack.enter_context(Server(data["club"], SQLITE, floor.COMMAND)).port)
        scenes, found = [], []
        for server in servers:
            scenes.append(Scene(server.port))
            found.append(scenes[-1].pages())
        shared = [name for name in found[0] if all(name in pages for pages in found)]
        others = [{name: pages[name] for name in shared} for pages in found]
        walker.cookies = dict(scenes[0].player.cookies)
        played = [list(map(_round, scenes, others)) for _ in range(rounds)]
        played += [list(map(_first_views, others, data.values())) for _ in range(rounds)]
        # Settling comes last, since it adds battles.
        for timings in (*played, [_settlings(each, rounds) for each in scenes]):
            for steps in zip(*timings, strict=True):
                turns[steps[0][0]].append(Turn(_fetch(walker, "/"), [each for _, each in steps]))
        size = len(walker.get("/").sent)
    floor_seconds = median(turn.floor for each in turns.values() for turn in each)
    print(f"The floor: {floor_seconds * 1000:.1f} ms for {size / 1000:.0f} kB")
    _report({name: _figures(each) for name, each in turns.items()}, sites)


def _figures(turns: list[Turn]) -> Figures:
    """Each ratio is taken within a turn, since a shared machine changes speed between them."""
    larger = range(1, len(turns[0].sites))
    return Figures(
        median(turn.sites[0] for turn in turns) * 1000,
        median(turn.sites[0] / turn.floor for turn in turns),
        [median(each.sites[n] / each.sites[0] for each in turns) for n in larger],
    )


def _report(figures: dict[str, Figures], sites: Sequence[str]) -> None:
    def show(names: list[str]) -> None:
        for name in names:
            milliseconds, floors, growth = figures[name]
            larger = "".join(f"{each:11.2f}" for each in growth)
            print(f"{name:62}{milliseconds:7.1f}{floors:9.2f}{larger}")

    def growth_of(name: str) -> float:
        return max(figures[name].growth, default=0)

    larger = "".join(f"{site:>11}" for site in sites[1:])
    print(f"{'The larger sites are multiples of the club.':62}{'ms':>7}{'x floor':>9}{larger}")
    show([name for name in figures if not name.startswith(_OTHER)])
    others = [name for name in figures if name.startswith(_OTHER)]
    print(f"\nThe slowest of {len(others)} other pages:")
    show(sorted(others, key=lambda name: figures[name].floors, reverse=True)[:_SHOWN])
    print("Those that grow by more than half:")
    show(sorted((name for name in others if growth_of(name) > 1.5), key=growth_of, reverse=True))
