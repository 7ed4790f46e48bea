"""An item in a cell, both ways: `Explosive Six-Shooter +1A [$12 new]`."""

import re

from campaigns.files.spreadsheets.cells import Names, named_entries
from posses.arrivals.arrival import Belonging, Payment, Upgrade
from rules.editing.quoting import QUOTED, in_quotes, unquoted
from rules.engine.facts import Piece
from rules.engine.items import PLUSES, upgrade_price, upgrade_problems
from rules.engine.rulebook import Rules

_KINDS = ("weapon", "armor", "gear")
_MARKS = {mark: kind for kind, mark in PLUSES.items()}
_TAIL = re.compile(r"\[(weapon|armor|gear)? ?(?:\$([0-9]{1,6}))? ?(new|used)?\]$", re.IGNORECASE)
_PLUS = re.compile(r"\+ ?([1-9][0-9]?) ?(attacks?|damage|range|[adr])$", re.IGNORECASE)
_COUNTS = (
    re.compile(r"(?P<count>[1-9][0-9]?)(?: ?[x\u00d7*] |[x\u00d7*]| )(?P<item>.+)", re.IGNORECASE),
    re.compile(r"(?P<item>.+) \(?[x\u00d7*] ?(?P<count>[1-9][0-9]?)\)?", re.IGNORECASE),
    re.compile(r"(?P<item>.+) \((?P<count>[1-9][0-9]?)x?\)", re.IGNORECASE),
)
_QUOTED_NAME = re.compile(f"(explosive )?({QUOTED})", re.IGNORECASE)
# People note what a thing costs, which is not always what they paid.
_PRICE = re.compile(r" ?(?:\( ?(?:\$ ?\d+|\d+ ?(?:ND|\$)) ?\)|(?:- )?\$\d+$)", re.I)
_LONGEST, _MOST_IN_BRACKETS = 200, 4


def _counted(text: str) -> tuple[int, str]:
    text = " ".join(text.split())
    for pattern in _COUNTS:
        if found := pattern.fullmatch(text):
            return int(found["count"]), found["item"]
    return 1, text


class GearWords:
    """`used` is what holds for an item that does not say."""

    def __init__(self, rules: Rules, *, used: bool) -> None:
        self.rules, self.used = rules, used
        entries = (
            (name, (kind, entry))
            for kind in _KINDS
            for name, entry in named_entries(rules.items(kind))
        )
        self.names = Names("weapon, armor or gear", entries)

    def write(self, item: Belonging) -> str:
        """The name is quoted if it could be taken for another, as "Explosive Bow" could."""
        text = self._written(item, item.entry.name)
        back = self._one(text)
        if back and (back.kind, back.entry.slug) == (item.kind, item.entry.slug):
            return text
        return self._written(item, in_quotes(item.entry.name))

    def _written(self, item: Belonging, name: str) -> str:
        kinds = [each.kind for each in item.upgrades]
        paid = item.paid.price + sum(each.paid.price for each in item.upgrades)
        tail = [
            item.kind * (self.names.get(item.entry.name) is None),
            f"${paid}" * (paid != self._list_price(item.kind, item.entry.slug, kinds)),
            ("used" if item.paid.used else "new") * (item.paid.used != self.used),
        ]
        parts = [
            "Explosive" * ("explosive" in kinds),
            name,
            *(f"+{kinds.count(kind)}{mark}" for kind, mark in PLUSES.items() if kind in kinds),
            f"[{' '.join(filter(None, tail))}]" * any(tail),
        ]
        return " ".join(filter(None, parts))

    def read(self, text: str) -> list[Belonging] | None:
        """As many as `2x Derringer` or `Derringer x2` asks for."""
        if item := self._one(text):
            return [item]
        in_brackets = _COUNTS[-1].fullmatch(text) and not text.lower().endswith("x)")
        count, text = _counted(_PRICE.sub("", text))
        item = self._one(text) or (self._one(text.removesuffix("s")) if count > 1 else None)
        # A figure in brackets may be its price.
        doubtful = item and in_brackets and (count > _MOST_IN_BRACKETS or count == item.paid.price)
        return [item] * count if item and not doubtful else None

    def _one(self, text: str) -> Belonging | None:
        name, upgrades, (kind, price, state) = self._parts(text)
        found = [each for each in self.names.matches(name) if kind in ("", each[0])]
        if len(found) != 1:
            return None
        kind, entry = found[0]
        if self._unfit(kind, entry.slug, upgrades):
            return None
        used = state == "used" if state else self.used
        left = int(price) if price else self._list_price(kind, entry.slug, upgrades)
        bought = []
        for each in upgrades:
            cost = min(upgrade_price(self.rules, each), left)
            left -= cost
            bought.append(Upgrade(each, Payment(cost, used)))
        return Belonging(kind, entry, Payment(left, used), tuple(bought))

    def unknown(self, text: str) -> tuple[str, str]:
        """The words in it to ask about, and the cause if they do name an entry."""
        name, upgrades, _ = self._parts(_counted(_PRICE.sub("", text))[1])
        for kind, entry in self.names.matches(name):
            if problem := self._unfit(kind, entry.slug, upgrades):
                return text, f"It cannot have those upgrades. {problem}"
        if self.names.get(name):
            return text, f"Is that one {name}, with its price? For several, write 2x {name}."
        return name, ""

    def _unfit(self, kind: str, slug: str, upgrades: list[str]) -> str:
        for place, upgrade in enumerate(upgrades):
            piece = Piece(0, kind, slug, tuple(upgrades[:place]))
            if problems := upgrade_problems(self.rules, piece, upgrade):
                return problems[0]
        return ""

    def _list_price(self, kind: str, slug: str, upgrades: list[str]) -> int:
        extras = sum(upgrade_price(self.rules, each) for each in upgrades)
        return self.rules.items(kind)[slug].price + extras

    def _parts(self, text: str) -> tuple[str, list[str], list[str]]:
        text, tail = " ".join(text.split()), ["", "", ""]
        upgrades: list[str] = []
        if len(text) > _LONGEST:
            return text, upgrades, tail
        if text not in self.names.exact and (found := _TAIL.search(text)):
            text, tail = text[: found.start()].strip(), [each.lower() for each in found.groups("")]
        while text not in self.names.exact and (found := _PLUS.search(text)):
            upgrades[:0] = [_MARKS[found[2][0].upper()]] * int(found[1])
            text = text[: found.start()].strip()
        if text not in self.names.exact and (found := _QUOTED_NAME.fullmatch(text)):
            return unquoted(found[2]), upgrades + ["explosive"] * bool(found[1]), tail
        if not self.names.matches(text) and text.lower().startswith("explosive "):
            text, upgrades = text.partition(" ")[2], [*upgrades, "explosive"]
        return text, upgrades, tail
