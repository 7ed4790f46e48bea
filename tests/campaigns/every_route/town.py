"""A campaign in which every page has something to show and every form something to do."""

from typing import Any

from django.db.models import F

from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.battles.core.setup import setup_version
from campaigns.club.services import campaign_version, owner_version
from posses.core.acts import version_hash
from posses.models import World
from posses.roster.services import member_version, posse_version
from tests.campaigns.every_route import (
    routes_archives,
    routes_frontier,
    routes_house_rules,
    routes_map,
    routes_mending,
    routes_nights,
    routes_paper,
    routes_photos,
    routes_scoring,
    routes_seasons,
    routes_sharing,
    routes_sheets,
    routes_table,
    routes_trail,
)
from tests.campaigns.every_route.route import ANYONE, GM, KEEPERS, MEMBERS, SIGNED_IN, Route
from tests.club import CRUSHED_FOOT, LIMP, UNHARMED, Club


class Town:
    """The owner has the Reds, at leisure, and the Greens, in battle with the unowned Golds.

    The other player's Blues are in no open battle. `mark` goes into everything that is typed.
    """

    def __init__(self, mark: str = "") -> None:
        club = self.club = Club()
        ada, bo, rex, sail, eli, fay, gus, hal = self.names = [
            name + mark for name in ("Ada", "Bo", "Rex", "Sail", "Eli", "Fay", "Gus", "Hal")
        ]
        reds = self.reds = club.found(f"Reds{mark}", club.owner, ada, bo, gender=mark)
        self.blues = club.found("Blues", club.other, "Cy", "Di")
        greens = self.greens = club.found(f"Greens{mark}", club.owner, eli, fay)
        golds = self.golds = club.found(f"Golds{mark}", None, gus, hal)
        reds.grant(100)
        reds.buy_mount(ada, "raptor", rex)
        golds.buy_mount(gus, "fin", sail)
        self.gun, self.foreign_gun = reds.buy(ada, "laser-revolver"), self.blues.buy("Cy", "club")
        club.fight(reds, self.blues, falls={bo: LIMP})
        falls = {bo: CRUSHED_FOOT, rex: UNHARMED}
        self.settled = club.fight(reds, self.blues, kills={ada: 20}, falls=falls, report=mark)
        reds.upgrade(self.gun, "range")
        reds.pick(ada, "handy")
        reds.give(None, "spurs")
        self.planned = club.set_up(reds, golds, start=False)
        greens.wound(fay, "limp")
        self.ready = club.set_up(golds, {"dire-wolf": 1}, name=f"Wolves{mark}")
        self.ready.result("win")
        fight = self.started = club.set_up(greens, golds, {"dire-wolf": 2}, report=mark)
        fight.kill(eli, hal)
        fight.fall(fay, CRUSHED_FOOT)
        fight.reward(greens, amount=5)
        self.routes = {
            **routes_paper.routes_of(self),
            **routes_sharing.routes_of(self),
            **routes_sheets.routes_of(self),
            **routes_archives.routes_of(self),
            **routes_map.routes_of(self),
            **routes_trail.routes_of(self),
            **routes_table.routes_of(self),
            **routes_house_rules.routes_of(self),
            **routes_seasons.routes_of(self),
            **routes_nights.routes_of(self, mark),
            **routes_mending.routes_of(self),
            **routes_scoring.routes_of(self),
            **routes_frontier.routes_of(self, mark),
            **routes_photos.routes_of(self),
            **self._site(),
            **self._campaign(),
            **self._posse(),
            **self._adjustments(),
            **self._battles(),
            **self._sheet(),
        }
        # Past the rows that were numbered by hand, so that the town's archive is sound.
        World.objects.filter(pk=club.world_id).update(sequence=F("sequence") + 900_000)

    def _site(self) -> dict[str, Route]:
        founding = {"name": "Greys", "leader": "Ike", "season": "default"}
        starting = {"name": "Badlands", "start": "2285-04-01", "season": "short"}
        return {
            "home": Route("/", ANYONE),
            "health": Route("/healthz", ANYONE),
            "favicon": Route("/favicon.ico", ANYONE, download=True),
            "account": Route("/accounts/", SIGNED_IN),
            "download data": Route("/accounts/data/", SIGNED_IN, download=True),
            "delete account": Route("/accounts/delete/", SIGNED_IN),
            "sign up": Route("/accounts/signup/", ANYONE),
            "sign in": Route("/accounts/login/", ANYONE),
            "sign out": Route("/accounts/logout/", ANYONE),
            "password": Route("/accounts/password/", SIGNED_IN),
            "forgot": Route("/accounts/forgot/", ANYONE),
            "reset": Route("/accounts/reset/MQ/spent/", ANYONE),
            "rules": Route("/rules/", ANYONE),
            "topic": Route("/rules/posses/", ANYONE),
            "tools": Route("/tools/", ANYONE),
            "tool": Route("/tools/level/", ANYONE),
            "join": Route(f"/join/{self.club.campaign.invitation}/", ANYONE),
            "start campaign": Route("/campaigns/new/", SIGNED_IN, starting),
            "found alone": Route("/posses/new/", SIGNED_IN, founding),
        }

    def _campaign(self) -> dict[str, Route]:
        club, url = self.club, self.club.url
        players, calendar = f"{url}players/", f"{url}calendar/"
        renaming = {"name": "Badlands", "was": campaign_version(club.campaign)}
        pages = ["", "posses/", "players/", "calendar/", "battles/", "journal/", "takeaway/"]
        pages += ["rules/", "rules/posses/", "tools/", "tools/level/"]
        return {
            **{f"campaign {page}": Route(url + page, MEMBERS) for page in pages},
            "settings": Route(f"{url}settings/", GM, renaming),
            "found": Route(f"{url}posses/new/", MEMBERS, {"name": "Greys", "leader": "Ike"}),
            "invitation": Route(f"{players}invitation/", GM, {"on": 1}, players),
            "role": Route(f"{players}{club.owner.pk}/role/", GM, {"on": 1}, players),
            "part": Route(f"{players}{club.owner.pk}/part/", KEEPERS, {}),
            "half a day": Route(f"{calendar}half/", GM, {}, calendar, previewed=True),
            "days": Route(f"{calendar}days/", GM, {"days": 2}, calendar, previewed=True),
            "date": Route(f"{calendar}date/", GM, {"to": "2285-05-01"}, calendar, previewed=True),
        }

    def _posse(self) -> dict[str, Route]:
        card, url = self.reds.card, self.reds.url
        (leader, second), [mount] = card.characters, card.mounts
        ada, bo, rex = (f"{url}members/{each.number}/" for each in (leader, second, mount))
        gun, upgrade = f"{url}items/{self.gun}/", card.purchases[self.gun][1].number
        details = {
            "name": "Bob",
            "notes": "Tall",
            "was": member_version(card.members[second.number]),
        }
        renaming = {"name": "Rubies", "notes": "Loud", "was": posse_version(card.posse)}
        handing = {"owner": self.club.other.pk, "was": owner_version(card.posse.owner_id)}
        buying = {"character": leader.number, "kind": "weapon", "slug": "spear", "price": 7}
        stabling = {**buying, "kind": "dinomount", "slug": "fin", "price": 40}
        choice = {"source": second.hurts[0].hurt.source, "choice": "existing"}
        pick, to_bo = leader.facts.picks[0].number, {"character": second.number}
        return {
            "roster": Route(url, MEMBERS),
            "roster in battle": Route(self.golds.url, MEMBERS),
            "ledger": Route(f"{url}ledger/", MEMBERS),
            "character": Route(bo, MEMBERS),
            "dinomount": Route(rex, MEMBERS),
            "level": Route(f"{ada}level/", MEMBERS),
            "shop": Route(f"{url}shop/", KEEPERS),
            "compare weapons": Route(f"{url}shop/compare/", KEEPERS),
            "item": Route(gun, KEEPERS),
            "edit posse": Route(f"{url}edit/", KEEPERS, renaming),
            "owner": Route(f"{url}owner/", GM, handing),
            "recruit": Route(f"{url}recruit/", KEEPERS, {"name": "Ike", "price": 25}),
            "edit member": Route(f"{bo}edit/", KEEPERS, details),
            "retire": Route(f"{ada}retire/", KEEPERS, {"successor": second.number}),
            "lead": Route(f"{bo}lead/", KEEPERS, {}, bo),
            "injury": Route(f"{bo}injury/", KEEPERS, choice, bo),
            "rider": Route(f"{rex}rider/", KEEPERS, to_bo, rex),
            "revive": Route(f"{rex}revive/", KEEPERS, {}, rex),
            "sell mount": Route(f"{rex}sell/", KEEPERS, {"price": 20}, rex),
            "pick": Route(f"{ada}picks/", KEEPERS, {"kind": "stat", "choice": "courage"}, ada),
            "take back": Route(f"{ada}picks/{pick}/take-back/", KEEPERS, {}, f"{ada}level/"),
            "buy": Route(f"{url}shop/buy/", KEEPERS, buying, f"{url}shop/"),
            "buy mount": Route(f"{url}shop/buy/", KEEPERS, stabling, f"{url}shop/"),
            "upgrade": Route(f"{gun}upgrades/", KEEPERS, {"kind": "damage", "price": 8}, gun),
            "refund upgrade": Route(f"{gun}upgrades/{upgrade}/refund/", KEEPERS, {}, gun),
            "sell": Route(f"{gun}sell/", KEEPERS, {"price": 7}, gun),
            "hand over": Route(f"{gun}hand-over/", KEEPERS, to_bo, gun),
        }

    def _adjustments(self) -> dict[str, Route]:
        bo = self.club.card(self.names[1])
        who, when = {"member": bo.number}, {"on": "2285-04-01"}
        forms = {
            "money": {"amount": 5},
            "kills": {**who, "amount": 5},
            "stat": {**who, "stat": "hp", "amount": 1},
            "wound": {**who, **when, "row": "character:gutshot", "kind": "wound"},
            "cure": {**when, "source": bo.hurts[0].hurt.source},
            "gift": {**who, "gear": "weapon:spear"},
        }
        return {
            f"adjust {kind}": Route(f"{self.reds.url}adjust/{kind}/", GM, {**own, "reason": "Luck"})
            for kind, own in forms.items()
        }

    def _battles(self) -> dict[str, Route]:
        planned, started, ready = self.planned.url, self.started.url, self.ready.sheet_url
        setup = {"posses-0": self.reds.number, "creature-dire-wolf-1": 2, "name": "Dry Gulch"}
        setup |= {"date": "2285-04-02", "time": "day", "steps-0": 1, "reason-0": "Fog"}
        bench = f"{planned}field/{self.reds.number}/{self.club.number(self.names[1])}/"
        edits = {
            f"edit {fight.battle.status} battle": Route(
                f"{fight.url}edit/", GM, {**setup, "was": setup_version(fight.battle, fight.lineup)}
            )
            for fight in (self.planned, self.started)
        }
        return edits | {
            "planned battle": Route(planned, MEMBERS),
            "started battle": Route(started, MEMBERS),
            "settled battle": Route(self.settled.url, MEMBERS),
            "set up": Route(f"{self.club.url}battles/new/", GM, setup),
            "roll scenario": Route(
                f"{planned}scenario/roll/",
                GM,
                {"dice": "3 2 9"},
                planned,
                wrongs={"dice": ["13 1 1", "1 2", "six"], "part": ["showdown"]},
            ),
            "field": Route(bench, KEEPERS, {}, planned),
            "start": Route(f"{planned}start/", GM, {}, planned),
            "put back": Route(f"{started}replan/", GM, {}, started, previewed=True),
            "cancel": Route(f"{started}cancel/", GM, {}, started, previewed=True),
            "settle": Route(f"{ready}settle/", GM, {}, ready, previewed=True),
        }

    def _sheet(self) -> dict[str, Route]:
        url, battle = self.started.sheet_url, self.started.battle
        eli, fay, gus, hal = map(self.club.number, self.names[4:])
        sheet, prize = ResultSheet.of(battle), {"to": self.greens.number, "reason": "Loot"}
        lines = {
            "result": ("result/", {"side": 0, "result": "win"}),
            "count": (f"{eli}/count/", {"count": 2, "was": 0}),
            "kill": (f"{eli}/kill/", {"victim": gus}),
            "strike kill": (f"kills/{sheet.kills[0].number}/strike/", {}),
            "out": (f"{gus}/out/", {"out": 1}),
            "roll": (f"{hal}/roll/", {"step": "check", "faces": "3, 4 5 6"}),
            "roll all": ("roll/", {}),
            "choose": (f"{fay}/choose/", {"choice": "existing"}),
            "report": ("report/", {"report": "It rained.", "was": version_hash(battle.report)}),
        }
        return {
            **{name: Route(url + tail, KEEPERS, sent, url) for name, (tail, sent) in lines.items()},
            # Those with no part in the battle are sent on to its page.
            "sheet": Route(url, MEMBERS),
            "reward money": Route(f"{url}rewards/money/", GM, {**prize, "amount": 5}),
            "reward kills": Route(f"{url}rewards/kills/", GM, {**prize, "to": eli, "amount": 1}),
            "reward gear": Route(f"{url}rewards/gear/", GM, {**prize, "gear": "gear:spurs"}),
            "strike reward": Route(f"{url}rewards/{sheet.rewards[0].number}/strike/", GM, {}, url),
        }

    @property
    def forms(self) -> dict[str, Route]:
        return {label: route for label, route in self.routes.items() if route.values is not None}


def filled_in(route: Route, visitor: Any) -> dict[str, Any]:
    """The values that apply the change, with its preview's seal if it needs one."""
    values = dict(route.values or {})
    if route.previewed:
        values["seal"] = visitor.post(route.url, values).value("seal")
    return values
