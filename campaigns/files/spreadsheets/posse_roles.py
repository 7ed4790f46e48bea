"""What each row of a posse's sheet is taken for. Whatever is doubtful is asked."""

import re

from campaigns.files.spreadsheets.cells import NO, YES, Names, named_entries, number_in, words
from campaigns.files.spreadsheets.gear_words import GearWords
from campaigns.files.spreadsheets.grid import Grid, GridRow
from campaigns.files.spreadsheets.posse_layout import (
    CASH_LABEL,
    GEAR_COLUMNS,
    LEADER_MARK,
    MONEY,
    NAME_LABEL,
    named_breed,
)
from campaigns.files.spreadsheets.questions import SKIP
from rules.engine.rulebook import Rules

_PARTS = words(
    "heading",
    {
        "Leader": "Leader, Leaders",
        "Character": "Characters, Members, Posse members, Cowboys, Gang, Crew, Roster",
        "Dinomount": "Dinomounts, Mounts, Dinosaurs, Dinos, Stable",
        "Stash": "Stash, Spare gear, Spares, Storage",
        "Former": "Former, Former members, Retired, Dead, Fallen, Graveyard, Boot Hill",
    },
)
_KINDS = words(
    "kind of row",
    {each: each for each in ("Posse", "Stash", "Former")}
    | {"Leader": "Leader, Boss", "Character": "Character, Member"}
    | {"Dinomount": "Dinomount, Mount, Dino, Dinosaur"},
)
_LEADS = words("answer", {True: f"{YES}, Leader, *, \u2713, \u2714", False: NO})
_ADORNED = re.compile(r".*:|([-=*#~_\u2013\u2014]).*\1")
_SUMS = re.compile(r"\b((sub)?totals?|sum|rating|value|worth|average|points|spent)\b", re.I)
_A_RECORD = re.compile(r"(?i)(notes?|wins|losses|draws|games|battles|record|player|date)\W*")
_A_STORE = re.compile(r"(?i)\b(stash|loot|wagon|unassigned|spare|stored?|inventory|shared)\b")
_GONE = re.compile(r"(?i)[(\[-] ?(dead|rip|retired|left|killed)\b")
_DITTO = ('"', "''", "\u201d", "\u3003", "ditto")
_A_REMARK = re.compile(r"[:\d]|(\S+ ){4}")
_MEMBERS = ("Leader", "Character", "Dinomount", "Stash", "More")

# A role, and where it is doubtful, the question and the other roles to offer.
Guess = tuple[str, ...]


def _about_the_posse(row: GridRow) -> Guess | None:
    """For rows such as "Cash, 37" or "Posse: The Regulars", wherever they stand."""
    text, is_above = "|".join(row.filled), row.columns is None
    if NAME_LABEL.match(text) and (is_above or ":" in row.filled[0]):
        return ("Title",)
    if CASH_LABEL.match(text) or (is_above and CASH_LABEL.search(text)):
        is_plain = (is_above or re.search(r"[$:]", text)) and len(
            re.findall(r"\d[\d,.]*", text)
        ) == 1
        return ("Cash",) if is_plain else ("Cash", "is this the posse's cash?", "Character")
    if is_above and MONEY.search(text):
        return "Title", "does this give the posse's cash?", "Cash"
    return None


class _Sorter:
    def __init__(self, grid: Grid, rules: Rules) -> None:
        self.grid, self.breeds = grid, Names("breed", named_entries(rules.breeds))
        # The role of a row that gives none, which a heading sets.
        self.part = "Character"
        self.last: GridRow | None = None
        self.kills: list[int] = []
        self.has_a_leader, self.names = False, set[str]()
        self.gear = GearWords(rules, used=False)
        # From a row such as "Leader, Ada", where Ada has a row of her own.
        named = {row.value("Name") for row in grid.body}
        pairs = (e.filled for e in grid.body if len(e.filled) == 2 and not e.value("Kind"))
        self.leader = next(
            (b for a, b in pairs if a.rstrip(":").lower() == "leader" and b in named), ""
        )
        self.any_is_armed = any(row.value(each) for row in grid.body for each in GEAR_COLUMNS)

    def _heading(self, row: GridRow) -> str | None:
        """A bare name is a character, not a heading."""
        if len(row.filled) != 1:
            return None
        is_adorned = _ADORNED.fullmatch(row.value("Name")) or row.value("Kind")
        return _PARTS.get(row.filled[0]) or ("Character" if is_adorned else None)

    def _nameless(self, row: GridRow) -> Guess:
        given = {column for column in row.values if row.value(column)} - row.continued
        if "Posse" in given and given <= {"Posse", "Cash", "Notes", "Fought"}:
            return ("Posse",)
        if given == {"Cash"}:
            return ("Cash",)
        if not (given or row.kept):
            return (SKIP,)
        if self.part in ("Stash", "Dinomount"):
            return (self.part,)
        if self.last and given <= {*self.grid.layout.lists, "Notes", "Breed", "Adjustments"}:
            if not row.after_a_gap:
                return ("More",)
            return "More", "whose is this?", "Stash"
        return SKIP, "it has no name. What is it?", "More", "Cash", "Character"

    def _named(self, row: GridRow, name: str) -> Guess:
        armed, kills = any(map(row.value, GEAR_COLUMNS)), number_in(row.value("Kills"))
        is_a_sum = len(self.kills) > 1 and bool(kills) and kills == sum(self.kills)
        if (
            _SUMS.search(name)
            or "$" in row.value("Kills")
            or (is_a_sum and self.any_is_armed and not armed)
        ):
            return "Cash" if row.value("Cash") else SKIP, "is this a row of totals?", "Character"
        if _PARTS.get(name) == "Stash":
            return ("Stash",)
        if name in self.names and self.part == "Character":
            return "More", "is this the same one as above?", "Character"
        if _A_STORE.search(name) and not kills:
            return "Stash", "is this the stash?", "Character"
        if _A_RECORD.fullmatch(name):
            return "Remark", "is this a character?", "Character"
        if _GONE.search(name):
            return "Former", "is this one still in the posse?", "Character"
        if self.part != "Character":
            return (self.part,)
        is_plain = not (armed or row.value("Kills") or row.value("Picks"))
        if is_plain and "Rider" in row.values and (row.value("Rider") or "Kills" not in row.values):
            return ("Dinomount",)
        if named_breed(name, self.breeds)[1] and not armed:
            return "Dinomount", "is this a dinomount?", "Character"
        if is_plain and self.last and self.any_is_armed and self.gear.read(name):
            return "More", "is this gear of the one above?", "Stash", "Character"
        if is_plain and self.any_is_armed and self.breeds.get(row.value("Breed")):
            return "Dinomount", "is this a dinomount, or its rider?", "Character"
        stands_apart = row.after_a_gap and self.last and self.any_is_armed
        if not armed and (stands_apart or (is_plain and _A_REMARK.search(name))):
            return SKIP, "is this a character?", "Character", "Remark"
        return ("Character",)

    def _guess(self, row: GridRow) -> Guess:
        kind, name = row.value("Kind"), row.value("Name")
        known = _KINDS.get(kind) if len(row.filled) > 1 else None
        if not known and (guess := _about_the_posse(row)):
            return guess
        if row.columns is None or (
            row.filled[1:] == [self.leader]
            and name != self.leader
            and _PARTS.get(row.filled[0]) == "Leader"
        ):
            return (SKIP,)
        if part := self._heading(row):
            self.part = part
            return (SKIP,)
        if ("Name" in row.continued or name.lower() in _DITTO) and self.last and not known:
            row.values["Name"] = ""
            return ("More",)
        if kind and not known:
            role = "Dinomount" if self.breeds.get(kind) else "Character"
            return role, f"what kind of row is “{kind[:40]}”?", "Character", "Leader", "Dinomount"
        role, *doubt = (
            (known,) if known else self._named(row, name) if name else self._nameless(row)
        )
        if role != "Character":
            return role, *doubt
        leads = _LEADS.get(row.values.get("Leader", ""))
        leads = leads or (True if name and name == self.leader else leads)
        if leads is None and (
            row.value("Leader") or (not known and row.value("Notes").lower() == "leader")
        ):
            return "Character", "is this the Leader?", "Leader"
        return "Leader" if leads or (not known and LEADER_MARK.search(name)) else role, *doubt

    def sort(self, row: GridRow) -> None:
        role, *doubt = self._guess(row)
        if role == "Leader" and self.has_a_leader:
            role, doubt = "Character", ["an earlier row leads already. What is this one?", "Leader"]
        self.grid.decide(row, role, *doubt)
        if row.role == "Leader":
            self.has_a_leader = True
            self.part = "Character" if self.part == "Leader" else self.part
        if row.role in _MEMBERS and row.role != "More":
            self.last = row
            self.names.add(row.value("Name"))
            self.kills.append(number_in(row.value("Kills")) or 0)


def sort_rows(grid: Grid, rules: Rules) -> None:
    sorter = _Sorter(grid, rules)
    for row in grid.body:
        sorter.sort(row)
