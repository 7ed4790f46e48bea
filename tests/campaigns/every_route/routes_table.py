"""The live table of the town's started battle, in which the Greens are underdogs."""

from campaigns.battles.table import services
from rules.engine.scenarios import Scenario
from rules.engine.table.events import Aim, Deed, Target
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.every_route.route import GM, KEEPERS, MEMBERS, Route


def routes_of(town) -> dict[str, Route]:
    club, fight = town.club, town.started
    url, seat = f"{fight.url}table/", club.seat()
    eli, fay, gus = (str(club.number(name)) for name in town.names[4:7])
    hurt = services.record(seat, fight.number, Deed(kind="hurt", model=gus)).number
    aim = Aim(model=eli, weapon=0, targets=(Target(model=gus),))
    held = services.attack(seat, fight.number, aim, (5,)).number
    faces, models = ["13", "1 2 3 4 5", "six"], ["", "nobody", club.number("Cy")]
    lines = {
        "deed": (
            "deed/",
            {"model": eli, "deed": "hurt"},
            {"model": models, "deed": ["", "mend", "reload:9", "mount:x", "use:x", "fly"]},
        ),
        "damage": (
            "damage/",
            {"model": gus, "amount": 4, "by": eli},
            {"model": models, "amount": ["", 0, 100, "lots"], "by": models[1:]},
        ),
        "marker": (
            "marker/",
            {"model": eli, "marker": "on fire"},
            {"model": models, "marker": ["", " \x00 ", "x" * 25], "off": [1]},
        ),
        "table roll": (
            "roll/",
            {"model": eli, "kind": "skill", "faces": "4"},
            {"faces": faces, "kind": ["break", "panic", "facing", ""]},
        ),
        "surprise": ("surprise/", {"faces": "1 2 3"}, {"faces": ["", *faces]}),
        "spend": ("spend/", {"posse": town.greens.number}, {"posse": ["", town.golds.number]}),
        "round": ("round/", {}, None),
        "reroll": (f"{held}/reroll/", {"die": 0}, {"die": ["", 1, -1], "faces": faces}),
        "release": (f"{held}/release/", {}, None),
        "undo event": (f"{hurt}/undo/", {}, None),
    }
    return {
        **{
            name: Route(url + tail, KEEPERS, sent, url, wrongs=wrongs)
            for name, (tail, sent, wrongs) in lines.items()
        },
        **_scenario_routes(town),
        "table": Route(url, MEMBERS),
        "briefing": Route(f"{fight.url}briefing/", MEMBERS),
        "attack": Route(
            f"{url}attack/{fay}/?weapon=0&target={gus}",
            KEEPERS,
            {"faces": "7"},
            wrongs={"faces": ["", *faces]},
        ),
        "counted attack": Route(
            f"{url}attack/{fay}/?weapon=0&target={gus}&way=count",
            KEEPERS,
            {"hits": 1},
            wrongs={"hits": ["", -1, 3, "one"], "empty": ["on"], "rerolls": [-1, 99]},
        ),
        "creatures": Route(
            f"{url}creatures/",
            GM,
            {"slug": "dire-wolf", "head": 2, "side": 0},
            wrongs={"slug": ["x"], "head": [0, 31], "side": [7]},
        ),
        "end battle": Route(f"{town.ready.url}table/end/", GM, {}, f"{town.ready.url}table/"),
    }


def _scenario_routes(town) -> dict[str, Route]:
    """At another table, where the roll for an eighth round is due."""
    well = Scenario(objective="hold-the-well", features=("scavengers", "ion-storm"))
    table = Tabletop(town.club.set_up(town.greens, {"dire-wolf": 1}, scenario=well))
    table.go_to_round(8)
    url = table.url
    return {
        "table with a scenario": Route(url, MEMBERS),
        "table tally": Route(
            f"{url}tally/",
            KEEPERS,
            {"side": 0, "tally": "rounds", "step": 1},
            url,
            wrongs={"side": ["", 2, 9], "tally": ["", "eggs"], "step": ["", 2, -1], "was": [3]},
        ),
        "extra round": Route(
            f"{url}extra-round/", KEEPERS, {"faces": "7"}, url, wrongs={"faces": ["", "13", "7 7"]}
        ),
    }
