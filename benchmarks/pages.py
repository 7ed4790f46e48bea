"""Pages and deeds over HTTP, as multiples of the floor. All take turns, to share the noise."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import floor
from benchmarks.phone import Phone
from benchmarks.scene import CAMPAIGN, Scene
from benchmarks.server import Server
from benchmarks.sites import SITES, copy_of

_ROUNDS = int(os.environ.get("BENCHMARK_ROUNDS", 15))
_CHANGED = ", after a change"
_OTHER = "other: "
_SLOWEST = int(os.environ.get("BENCHMARK_SHOWN", 8))
Work = Callable[[], float]


def _fetch(phone: Phone, path: str, status: int = 200, **headers: str) -> float:
    reply = phone.get(path, headers)
    if reply.status != status:
        raise RuntimeError(f"{path} answered {reply.status}.")
    return reply.seconds


def _round(scene: Scene, others: dict[str, tuple[Phone, str]]) -> Iterator[tuple[str, float]]:
    main = {
        "roster": (scene.player, scene.roster),
        "shop": (scene.player, scene.shop),
        "campaign page": (scene.player, CAMPAIGN),
        "campaign page, game master": (scene.sheriff, CAMPAIGN),
        "live table": (scene.sheriff, scene.table),
    }
    for name, (phone, path) in (main | {_OTHER + k: v for k, v in others.items()}).items():
        # The server drops a connection that has lain idle.
        phone.hang_up()
        _fetch(phone, "/healthz")
        scene.change()
        yield name + _CHANGED, _fetch(phone, path)
        yield name, _fetch(phone, path)
    yield "purchase", scene.purchase()
    yield "attack", scene.attack()
    seen = re.findall(r'"X-Seen": "(\d+)"', scene.sheriff.get(scene.table).text)[0]
    yield "idle poll", _fetch(scene.sheriff, scene.table, 204, **{"X-Seen": seen})


def run() -> None:
    times: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    floors: list[float] = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = Path(os.environ.get("BENCHMARK_SITES", folder / "originals"))
        sites = os.environ.get("BENCHMARK_ONLY", ",".join(SITES)).split(",")
        data = {site: copy_of(site, store, folder / site) for site in sites}
        scenes = {
            site: Scene(stack.enter_context(Server(data[site], {"DATABASE_URL": ""})).port)
            for site in sites
        }
        bare = Server(data["club"], {"DATABASE_URL": ""}, floor.COMMAND)
        walker = Phone(stack.enter_context(bare).port)
        walker.cookies = dict(scenes["club"].player.cookies)
        others = {site: scene.pages() for site, scene in scenes.items()}
        for _ in range(_ROUNDS):
            turns = [_round(scene, others[site]) for site, scene in scenes.items()]
            while any(steps := [next(each, None) for each in turns]):
                floors.append(_fetch(walker, "/"))
                for site, step in zip(scenes, steps, strict=True):
                    if step:
                        times[step[0]][site].append(step[1])
        # Last, since it adds battles.
        for _ in range(_ROUNDS):
            for site, scene in scenes.items():
                preview, settling = scene.settle()
                times["settling: preview"][site].append(preview)
                times["settling"][site].append(settling)
        size = len(walker.get("/").sent)
    print(f"The floor: {median(floors) * 1000:.1f} ms for {size / 1000:.0f} kB")
    _report({k: {s: median(t) for s, t in v.items()} for k, v in times.items()}, median(floors))


def _report(times: dict[str, dict[str, float]], floor_time: float) -> None:
    def line(name: str) -> None:
        club = times[name]["club"]
        growth = "".join(f"{each / club:11.2f}" for each in list(times[name].values())[1:])
        print(f"{name:58}{club * 1000:7.1f}{club / floor_time:9.2f}{growth}")

    times = {name: by_site for name, by_site in times.items() if "club" in by_site}
    bigger = "".join(f"{site:>11}" for site in list(times["roster"])[1:])
    print(f"{'The larger sites are multiples of the club.':58}{'ms':>7}{'x floor':>9}{bigger}")
    for name in times:
        if not name.startswith(_OTHER):
            line(name)
    for changed in (False, True):
        others = [k for k in times if k.startswith(_OTHER) and k.endswith(_CHANGED) == changed]
        print(f"\nThe slowest of {len(others)} other pages{_CHANGED * changed}:")
        for name in sorted(others, key=lambda name: -times[name]["club"])[:_SLOWEST]:
            line(name)
        print("And those that grow most:")
        for name in sorted(others, key=lambda k: times[k]["club"] / max(times[k].values()))[
            :_SLOWEST
        ]:
            line(name)
