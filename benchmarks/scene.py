"""A game night on a demo campaign, set up and played over HTTP. Each deed returns its seconds."""

import re
from collections import deque
from datetime import date, timedelta
from html import unescape
from itertools import count
from secrets import token_hex

from django.urls import Resolver404, resolve

from benchmarks.phone import Form, Phone, Reply
from benchmarks.photos import photo
from benchmarks.sites import PASSWORD

CAMPAIGN = "/play/1/"
_ATTACKS_SO_FAR = 20
# 12 megapixels.
_CAMERA_WIDTH = 4000
_ELSEWHERE = "/accounts/"
# The parts of an address that make it another kind of page.
_NAMING = ("kind", "part", "tool", "topic")


def _links(page: Reply, pattern: str = r'/[^"#]*') -> list[str]:
    return [unescape(each) for each in re.findall(f'href="({pattern})["#]', page.text)]


def _done(reply: Reply) -> Reply:
    refused = re.search(r"data-refused.{0,300}", reply.text, re.S)
    if reply.status != 200 or refused:
        raise RuntimeError(f"{reply.path} answered {reply.status}: {refused and refused[0]}")
    return reply


class Scene:
    """The first player is shopping, while two others are some way into a battle."""

    def __init__(self, port: int) -> None:
        self.sheriff, self.player, self.stranger = Phone(port), Phone(port), Phone(port)
        self.sheriff.sign_in("sheriff", PASSWORD)
        self.player.sign_in("player1", PASSWORD)
        self.roster = _links(self.player.get("/"), rf"{CAMPAIGN}posses/\d+/")[0]
        self._fill_in(f"{self.roster}adjust/money/", amount=500, reason="For the shop")
        self.shop = f"{self.roster}shop/"
        self._gear = self.player.get(f"{self.shop}?aisle=gear").forms("buy/")[0]
        self._undo: Form | None = None

        self.battle = _links(self.sheriff.get(f"{CAMPAIGN}battles/"), rf"{CAMPAIGN}battles/\d+/")[0]
        self.table = f"{self.battle}table/"
        busy = _links(self.sheriff.get(self.battle), rf"{CAMPAIGN}posses/\d+/members/\d+/")
        posses = _links(self.sheriff.get(f"{CAMPAIGN}posses/"), rf"{CAMPAIGN}posses/\d+/")
        self._free = [
            each.split("/")[-2]
            for each in dict.fromkeys(posses)
            if each != self.roster and not any(link.startswith(each) for link in busy)
        ]
        pack = {"posses-0": self._free.pop(), "creature-feral-raptor-1": 3}
        self.hunt = f"{self._set_up('start', **pack).path}table/"
        self._fill_in(self.hunt, "surprise/", by_server=1)
        self._nights = count(1)
        members = _links(self.player.get(self.roster), rf"{self.roster}members/\d+/")
        for subject in dict.fromkeys([self.roster, *members]):
            self._fill_in(f"{subject}photo/", file=photo(_CAMERA_WIDTH))
        self._fill_in(f"{self.battle}photos/", file=photo(_CAMERA_WIDTH))
        self._fill_in(self.table, "surprise/", by_server=1)
        for _ in range(_ATTACKS_SO_FAR):
            self.attack()
            for deed in ("hurt", "mend"):
                self._fill_in(self.table, "deed/", deed=deed)

    def _fill_in(self, path: str, action: str = "", **values: object) -> Reply:
        [form, *_] = self.sheriff.get(path).forms(action or path)
        reply = self.sheriff.send(form, **values)
        if "Tap again to go ahead" in reply.text:
            [form] = [each for each in reply.forms() if "warned" in each.hidden]
            reply = self.sheriff.send(form, **values)
        return _done(reply)

    def _set_up(self, then: str, **sides: object) -> Reply:
        new = self.sheriff.get(f"{CAMPAIGN}battles/new/")
        today = re.findall(r'name="date" value="([^"]+)"', new.text)[0]
        return self._fill_in(new.path, "", date=today, time="day", then=then, **sides)

    def purchase(self) -> float:
        """It comes back to the weapons aisle, which is the longest."""
        self._take_back()
        reply = self._buy(back=self.shop)
        [self._undo] = reply.forms("undo/")
        return reply.seconds

    def change(self) -> None:
        """The first player buys something, and no page of the campaign is drawn afterwards."""
        self._take_back()
        [self._undo] = self._buy(back=_ELSEWHERE).forms("undo/")

    def _buy(self, back: str) -> Reply:
        return _done(self.player.send(self._gear, once=token_hex(12), back=back))

    def _take_back(self) -> None:
        if self._undo:
            _done(self.player.send(self._undo, back=_ELSEWHERE))
        self._undo = None

    def attack(self) -> float:
        """Rolled by the server and then undone, so that everyone stays on the table."""
        before = self.sheriff.get(self.table)
        page = self.sheriff.get(_links(before, rf'{self.table}attack/[^"]+')[0])
        choices = {
            name: found[1]
            for name in ("weapon", "target", "band")
            if (found := re.search(f'name="{name}" value="([^"]+)"', page.text))
        }
        [form] = page.forms(page.path.partition("?")[0])
        reply = _done(self.sheriff.send(form, by_server=1, **choices))
        _done(self.sheriff.send(reply.forms("undo/")[0]))
        return reply.seconds

    def creatures_turn(self) -> float:
        """The slower of its two taps, which are then undone."""
        # Some orders call for no attack.
        while not (order := self._fill_in(self.hunt, "order/")).forms("obey/"):
            self.undo_at(self.hunt)
        choices = {
            name: re.findall(f'name="{name}" value="([^"]+)"', order.text)[0]
            for name in ("target", "answer")
        }
        attack = _done(self.sheriff.send(order.forms("obey/")[0], **choices))
        self.undo_at(self.hunt)
        self.undo_at(self.hunt)
        return max(order.seconds, attack.seconds)

    def undo_at(self, table: str) -> None:
        self._fill_in(table, "undo/")

    def end_night(self) -> float:
        """It moves the calendar a week, and its reply is the new gazette."""
        day = date.today() + timedelta(days=next(self._nights))
        night = self._fill_in(f"{CAMPAIGN}nights/new/", day=day, at="5:00", repeat="once", times=1)
        issue = self._fill_in(f"{night.path}end/", days=7)
        if "/gazette/" not in issue.path:
            raise RuntimeError(f"{night.path} was not ended.")
        return issue.seconds

    def settle(self) -> tuple[float, float]:
        """The preview and the settling of a battle of two posses, with three kills."""
        sides = {f"posses-{n}": each for n, each in enumerate(self._free[:2])}
        sheet = self._set_up("record", **sides).path
        self._fill_in(sheet, "result/", result="win")
        for _ in range(3):
            page = self.sheriff.get(sheet)
            victim = re.findall(r'name="victim" value="([^"]+)"', page.text)[0]
            _done(self.sheriff.send(page.forms("kill/")[0], victim=victim))
        self._fill_in(sheet, "aftermath/roll/")
        for choice in self.sheriff.get(sheet).forms("choose/"):
            _done(self.sheriff.send(choice, choice="new"))
        preview = self._fill_in(sheet, "settle/")
        settled = _done(self.sheriff.send(preview.forms("settle/")[-1]))
        if "was settled" not in settled.text:
            raise RuntimeError(f"{sheet} was not settled.")
        return preview.seconds, settled.seconds

    def pages(self) -> dict[str, tuple[Phone, str]]:
        """One of each kind that links lead to, by its route's name."""
        found: dict[str, tuple[Phone, str]] = {}
        self.stranger.hang_up()
        sharing = self._fill_in(f"{CAMPAIGN}share/", "link/").text
        inviting = self.sheriff.get(f"{CAMPAIGN}players/").text
        public = re.findall(r"/(?:shared|join)/[\w-]+/", sharing + inviting)
        for phone, start in ((self.sheriff, [self.roster, "/"]), (self.stranger, ["/", *public])):
            queue, tried = deque(start), set[str]()
            while queue:
                path = queue.popleft()
                kind = self._kind(path)
                if not kind or kind in tried:
                    continue
                tried.add(kind)
                page = phone.get(path)
                if (
                    page.status == 200
                    and page.path == path
                    and "html" in page.headers["Content-Type"]
                ):
                    found.setdefault(kind, (phone, path))
                    queue += _links(page)
        return found

    def _kind(self, path: str) -> str:
        try:
            match = resolve(path.partition("?")[0])
        except Resolver404:
            return ""
        if "." in path.partition("?")[0]:
            return ""
        words = [each for name, each in match.kwargs.items() if name in _NAMING]
        live = ["live"] * (path == self.battle)
        return " ".join([match.url_name or "", *words, *live])
