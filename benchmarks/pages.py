"""Pages and deeds over HTTP, as multiples of the floor. All take turns, to share the noise."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from benchmarks import floor
from benchmarks.phone import Phone
from benchmarks.scene import CAMPAIGN, Scene
from benchmarks.server import Server
from benchmarks.sites import SITES, SQLITE, copy_of

_ROUNDS = 7
# The few pages and deeds with targets of their own are measured this many times a round.
_REPEATS = 3
_SHOWN = 6
_CHANGED = ", after a change"
_OTHER = "other: "

Pages = dict[str, tuple[Phone, str]]
Timings = Iterator[tuple[str, float]]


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
        yield prefix + name + _CHANGED, _fetch(phone, path)
        yield prefix + name, _fetch(phone, path)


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
        seen = re.findall(r'"X-Seen": "(\d+)"', scene.sheriff.get(scene.table).text)[0]
        yield "idle poll", _fetch(scene.sheriff, scene.table, 204, **{"X-Seen": seen})
    yield from _look_at(scene, others, _OTHER)


def _settlings(scene: Scene) -> Timings:
    for _ in range(_ROUNDS):
        yield from zip(("settling's preview", "settling"), scene.settle(), strict=True)


def run() -> None:
    seconds: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    floors = []
    with ExitStack() as stack:
        data = {site: copy_of(site) for site in SITES}
        servers = [stack.enter_context(Server(data[site], SQLITE)) for site in SITES]
        walker = Phone(stack.enter_context(Server(data["club"], SQLITE, floor.COMMAND)).port)
        scenes, others = [], []
        for server in servers:
            scenes.append(Scene(server.port))
            others.append(scenes[-1].pages())
        walker.cookies = dict(scenes[0].player.cookies)
        rounds = [list(map(_round, scenes, others)) for _ in range(_ROUNDS)]
        # Settling comes last, since it adds battles.
        for turns in (*rounds, list(map(_settlings, scenes))):
            while any(steps := [next(each, None) for each in turns]):
                floors.append(_fetch(walker, "/"))
                for site, step in zip(SITES, steps, strict=True):
                    if step:
                        seconds[step[0]][site].append(step[1])
        size = len(walker.get("/").sent)
    print(f"The floor: {median(floors) * 1000:.1f} ms for {size / 1000:.0f} kB")
    medians = {
        name: [median(by_site[site]) for site in SITES]
        for name, by_site in seconds.items()
        if len(by_site) == len(SITES)
    }
    _report(medians, median(floors))


def _report(medians: dict[str, list[float]], floor_seconds: float) -> None:
    def show(names: list[str]) -> None:
        for name in names:
            club, *larger = medians[name]
            growth = "".join(f"{each / club:11.2f}" for each in larger)
            print(f"{name:58}{club * 1000:7.1f}{club / floor_seconds:9.2f}{growth}")

    def growth_of(name: str) -> float:
        return max(medians[name]) / medians[name][0]

    larger = "".join(f"{site:>11}" for site in SITES[1:])
    print(f"{'The larger sites are multiples of the club.':58}{'ms':>7}{'x floor':>9}{larger}")
    show([name for name in medians if not name.startswith(_OTHER)])
    for changed in (False, True):
        others = [k for k in medians if k.startswith(_OTHER) and k.endswith(_CHANGED) == changed]
        print(f"\nThe slowest of {len(others)} other pages{_CHANGED * changed}:")
        show(sorted(others, key=lambda name: medians[name][0], reverse=True)[:_SHOWN])
        print("Those that grow by more than half:")
        show(sorted((k for k in others if growth_of(k) > 1.5), key=growth_of, reverse=True))
