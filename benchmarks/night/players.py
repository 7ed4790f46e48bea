"""A person with a phone, who does whatever their table is ready for and waits for nobody."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count

from benchmarks.night.books import Action, Books, Trace
from benchmarks.night.tables import Owner, SharedBattle
from benchmarks.phone import Form, Phone, Reply
from benchmarks.photos import photo
from rules.engine.table.orders import OUT_OF_REACH

PHONES_A_TABLE = 4
_POLLS = 0.3
_ORDERS = 0.25
_CHORES_TO_A_PHOTO = 8
# In a table's turns.
_SHOPPING, _FIGHTING, _COUNTING = 6, 6, 9
_titles = count(1)


@dataclass(eq=False)
class Player:
    books: Books
    table: SharedBattle
    owner: Owner
    rng: random.Random
    # The first is this phone's server. The second tap of a double tap goes to the last.
    ports: Sequence[int]
    # Of its posse's two phones, the one that does what must not be done by both.
    is_first: bool
    double_taps: float = 0.25
    on_sending: Callable[[], None] = lambda: None
    # Sent, and not answered.
    pending: Action | None = None
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    _seen: dict[str, dict[str, str]] = field(default_factory=dict)
    _chores: int = 0
    # What the last refused start warned of, such as an Injury choice that it would close.
    _warned: str = "none"
    _open_shop: Reply | None = None

    def __post_init__(self) -> None:
        self.phone = Phone(self.ports[0])
        self.phone.cookies = self.owner.cookies()

    def follow(self, old_port: int, new_port: int) -> None:
        self.ports = [new_port if port == old_port else port for port in self.ports]
        self.phone = self._another_phone(self.ports[0])

    def _another_phone(self, port: int) -> Phone:
        phone = Phone(port)
        phone.cookies = dict(self.phone.cookies)
        return phone

    def take_turn(self) -> None:
        if self.pending:
            return self._send(self.pending)
        if self.rng.random() < _POLLS:
            return self.poll()
        return self.tap()

    def tap(self) -> None:
        table, battle = self.table, self.table.battle
        table.turns += 1
        if not battle:
            if self.is_first and self.owner is table.host and table.turns > _SHOPPING:
                return self._begin()
            return self._do_a_chore() if self.is_first else self._buy(self._shop())
        if self._open_shop and self.rng.random() < 0.1:
            # From a page that was left open.
            return self._buy(self._open_shop)
        if _FIGHTING < table.turns <= _COUNTING:
            return self._count_kill(battle)
        if table.turns > _COUNTING and self.owner is table.host:
            return self._settle(battle)
        return self._order(battle) if self.rng.random() < _ORDERS else self._attack(battle)

    def poll(self) -> None:
        page = f"{self.table.battle}table/" if self.table.battle else self.books.seat.url
        self._get(page, "poll", self._seen.get(page, {}))

    def _do_a_chore(self) -> None:
        """Downtime if there is any, and otherwise a job, the next night's answer or a photo."""
        name, url = self.owner.name, self.owner.url
        page = self._get(f"{url}downtime/")
        for form in page.forms("downtime/take/"):
            if form.hidden["slug"] == "work" and 'id="die-work"' in page.text:
                return self._act("downtime", form, {}, ("downtime", self.owner.posse))
        self._chores += 1
        if self._chores % _CHORES_TO_A_PHOTO == 3 and self._take_a_job():
            return None
        if self._chores % _CHORES_TO_A_PHOTO == 2:
            [form] = self._get(f"{url}photo/").forms("photo/")
            told = self._entry(f"{name} has a new photo.")
            return self._act("photo", form, {"file": photo(640)}, told)
        page = self._get(self.books.seat.url)
        [form] = page.forms(f"answer/{self.owner.posse}/")
        coming = 'value="1" aria-pressed="true"' not in page.text
        told = self._entry(f"{name} is coming" if coming else f"{name} is not coming")
        return self._act("answer", form, {"on": "1" * coming}, told)

    def _take_a_job(self) -> bool:
        """Everyone wants the first on the board. Its battle is left planned."""
        board = self._get(f"{self.books.seat.url}jobs/?posse={self.owner.posse}")
        for form in board.forms(f"take/{self.owner.posse}/")[:1]:
            told = self._entry(f"{self.owner.name} took the job")
            self._act("job", form, {}, told, ("job", int(form.action.split("/")[-4])))
            return True
        return False

    def _order(self, battle: str) -> None:
        """A creature's turn. It finds nobody in reach, so that the posses stay on their feet."""
        page = self._get(f"{battle}table/")
        if obeying := page.forms("obey/"):
            self._act("order", obeying[0], {"answer": OUT_OF_REACH})
        elif orders := page.forms("order/"):
            trace = ("order", self.owner.user.pk, orders[-1].hidden["model"])
            self._act("order", orders[-1], {}, trace)

    def _shop(self) -> Reply:
        buyer = self.rng.choice(list(self.owner.characters))
        self._open_shop = self._get(f"{self.owner.url}shop/?aisle=gear&buyer={buyer}")
        return self._open_shop

    def _buy(self, shop: Reply) -> None:
        fresh = [each for each in shop.forms("shop/buy/") if not self.books.has_sent(each)]
        if fresh:
            form = self.rng.choice(fresh)
            buyer, slug = int(form.hidden["character"]), form.hidden["slug"]
            gear = self.books.seat.world.rules.gear[slug]
            words = f"{self.owner.characters[buyer]} bought {gear.name} for ${gear.price}."
            self._act("buy", form, {}, self._entry(words), ("item", buyer, slug))

    def _begin(self) -> None:
        self.table.title = title = f"Battle {next(_titles)}"
        world = self.books.seat.world
        values: dict[str, object] = {"name": title, "date": world.date, "time": "day"}
        for side, owner in enumerate((self.table.host, self.table.guest)):
            # With no underdog, no attack waits for re-rolls and no kill is a bonus.
            values |= {f"posses-{side}": owner.posse, f"steps-{side}": 0, f"reason-{side}": "Even"}
        values |= {"creature-feral-raptor-2": 2, "steps-2": 0, "reason-2": "Even"}
        for form in self._get(f"{self.books.seat.url}battles/new/").forms("battles/new/"):
            traces = self._entry(f"{title} began"), ("battle", title)
            self._act("begin", form, {**values, "then": "start", "warned": self._warned}, *traces)

    def _attack(self, battle: str) -> None:
        foe = self.table.guest if self.owner is self.table.host else self.table.host
        attacker, target = (self.rng.choice(list(each.characters)) for each in (self.owner, foe))
        aim = {"weapon": 0, "target": target, "band": "medium"}
        query = "&".join(f"{name}={value}" for name, value in aim.items())
        page = self._get(f"{battle}table/attack/{attacker}/?{query}")
        if dice := re.search(r"Roll (\d+) D12", page.text):
            # No 1s, which would empty the gun.
            faces = tuple(self.rng.randint(2, 11) for _ in range(int(dice[1])))
            [form] = page.forms(f"attack/{attacker}/")
            trace = ("event", self.owner.user.pk, str(attacker), faces)
            self._act("attack", form, {**aim, "faces": " ".join(map(str, faces))}, trace)

    def _count_kill(self, battle: str) -> None:
        killer, name = next(iter(self.owner.characters.items()))
        for form in self._get(f"{battle}aftermath/").forms(f"/{killer}/count/")[:1]:
            traces = self._entry(f"Recorded: {name} made"), ("kill", killer)
            self._act("record", form, {"step": 1}, *traces)

    def _settle(self, battle: str) -> None:
        title, sheet = self.table.title, self._get(f"{battle}aftermath/")
        if sheet.path == battle:
            self._leave(battle)
        elif first := sheet.forms("table/end/") or sheet.forms("aftermath/roll/"):
            self._act("record", first[0], {})
        elif ready := sheet.forms("settle/"):
            preview = self._note("preview", self.phone.send(ready[0]))
            for form in preview.forms("settle/"):
                if "seal" in form.hidden:
                    traces = self._entry(f"{title} was settled"), ("settled", title)
                    self._act("settle", form, {}, *traces)
        else:
            for form in sheet.forms("result/")[:1]:
                told = self._entry(f"Recorded: {self.owner.name} won.")
                self._act("record", form, {"result": "win"}, told)

    def _leave(self, battle: str) -> None:
        if self.table.battle == battle:
            self.table.battle, self.table.turns = "", 0

    def _entry(self, words: str) -> Trace:
        return "journal", self.owner.user.pk, words

    def _act(self, kind: str, form: Form, values: Mapping[str, object], *traces: Trace) -> None:
        action = Action(kind, form, values, traces, self.rng.random() < self.double_taps)
        self.books.actions[action.key] = action
        self._send(action)

    def _send(self, action: Action) -> None:
        self.pending = action
        # A message left over from a reply that was cut off would be read as this one's.
        self.phone.cookies.pop("messages", None)
        twin = self._another_phone(self.ports[-1])
        self.on_sending()
        try:
            with ThreadPoolExecutor(1) as other_thumb:
                second = other_thumb.submit(self._tap, twin, action) if action.double else None
                self._tap(self.phone, action)
                if second:
                    second.result()
        finally:
            twin.hang_up()
        self.pending = None

    def _tap(self, phone: Phone, action: Action) -> None:
        reply = self._note(action.kind, phone.send(action.form, **action.values))
        if action.kind == "begin" and reply.status == 422:
            self._warned = reply.forms("battles/new/")[0].hidden["warned"]
        # A preview that has gone out of date is shown again.
        if reply.status != 200 or "data-refused" in reply.text or 'name="seal"' in reply.text:
            return
        if action.kind == "begin" and not action.acknowledged:
            self.table.battle, self.table.turns = reply.path, 0
        action.acknowledged = True

    def _get(self, path: str, kind: str = "page", headers: Mapping[str, str] = {}) -> Reply:
        return self._note(kind, self.phone.get(path, headers))

    def _note(self, kind: str, reply: Reply) -> Reply:
        self.seconds[kind].append(reply.seconds)
        if headers := reply.poll_headers:
            self._seen[reply.path] = headers
        if reply.status not in (200, 204, 422):
            why = reply.headers["X-Error-Message"] or ""
            self.books.faults.append(f"{reply.path} answered {reply.status}. {why}")
        return reply


def seat_players(
    books: Books, tables: list[SharedBattle], ports: list[int], seed: int
) -> list[Player]:
    """Two phones to a posse, each on another server if there are two."""
    return [
        Player(
            books,
            table,
            owner,
            random.Random(f"{seed} {owner.posse} {second}"),
            ports[::-1] if second else ports,
            is_first=not second,
        )
        for table in tables
        for owner in (table.host, table.guest)
        for second in (False, True)
    ]
