"""What each column of a sheet is taken for, and its rows under their headers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from campaigns.files.spreadsheets.escaping import NOTHING, unguarded
from campaigns.files.spreadsheets.questions import NOTE, SKIP, Questions, near_names
from campaigns.files.spreadsheets.sources import TOP, Line, Source
from campaigns.files.spreadsheets.tabs import View, view_of
from posses.core.acts import version_hash
from rules.editing.faults import short
from rules.engine.refusal import Refusal
from rules.engine.words import listed
from trailboss.text.typed import key_of, visible

HEADER = "Header"
_MAX_CELL, _NEAR_TITLE = 10_000, 0.82
# Such a column changes what the others mean, so it is not passed over without a question.
_MAY_MATTER = re.compile(r"(?i)\b(qty|quantity|count|status|dead|alive|(new|old) \w+)\b")
_NO_TABLE = (
    "No row names the columns. It must be a table, with a header such as the template's: "
    "a list in sentences cannot be read. If it is one, say below which column is the Name."
)
_title_key = lru_cache(maxsize=4096)(lambda text: key_of(text.partition("(")[0]))


@dataclass(frozen=True)
class Layout:
    # Each column's title, and the others that people give it.
    columns: Mapping[str, Sequence[str]]
    # What a row can be, with the words for it.
    roles: Mapping[str, str]
    # Columns that hold several things, and so may come as "Weapon 1" and "Weapon 2".
    lists: Sequence[str] = ()

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {key_of(name): own for own, more in self.columns.items() for name in (own, *more)}

    @cached_property
    def column_roles(self) -> dict[str, str]:
        notes = {NOTE: "Keep as notes"} if "Notes" in self.columns else {}
        return {each: each for each in self.columns} | notes | {SKIP: "Not read"}

    def title_of(self, cell: str) -> str:
        """A unit may follow, as in "Price ($)"."""
        key = _title_key(cell[:60]) if cell else ""
        numbered = self._titles.get(key.rstrip("0123456789"), "")
        return self._titles.get(key) or (numbered if numbered in self.lists else "")

    def score(self, cells: list[str]) -> int:
        return len(set(map(self.title_of, cells)) - {""})


@dataclass(slots=True)
class Column:
    key: str
    place: int
    label: str
    title: str
    role: str


@dataclass(slots=True)
class GridRow:
    number: int
    key: str
    label: str
    cells: list[str]
    # Those of the header that it is, or is under. None above the first.
    columns: list[Column] | None = None
    role: str = SKIP
    # By what each column is taken for, and by the titles of those that are kept as notes.
    values: dict[str, str] = field(default_factory=dict)
    kept: dict[str, list[str]] = field(default_factory=dict)
    # The columns whose values come from a merged cell above.
    continued: set[str] = field(default_factory=set)
    after_a_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [each for each in self.cells if each.casefold() not in NOTHING]

    def value(self, column: str) -> str:
        """Empty for all the ways of writing that there is none."""
        text = " ".join(self.values.get(column, "").split())
        return "" if text.casefold() in NOTHING else text


@dataclass
class Grid:
    layout: Layout
    questions: Questions
    view: View
    rows: list[GridRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def body(self) -> list[GridRow]:
        return [each for each in self.rows if each.role != HEADER]

    @property
    def unused(self) -> list[Column]:
        """Titled columns that stand for nothing, and that nobody has answered for one by one."""
        columns = {e.key: e for row in self.rows if row.role == HEADER for e in row.columns or ()}
        return [
            e
            for key, e in columns.items()
            if e.role in (SKIP, NOTE)
            and e.title
            and key not in (*self.questions.answers, *self.questions.asked)
            and not e.title.lstrip("$").isdigit()
        ]

    def decide(self, row: GridRow, role: str, doubt: str = "", *others: str) -> None:
        """With a `doubt`, the role is only the first of those that are offered."""
        roles = self.layout.roles
        row.role = self.questions.told(row.key, roles, role)
        if doubt:
            asked = f"{row.label}, “{short(', '.join(row.filled))}”: {doubt}"
            options = {each: roles[each] for each in (role, *others, SKIP, row.role)}
            self.questions.choose(row.key, asked, options)


def _cleaned(view: View) -> Iterator[Line]:
    for number, cells in view.lines:
        if any(len(each) > _MAX_CELL for each in cells):
            raise Refusal(f"{view.label(number)}: keep each cell to {_MAX_CELL:,} characters.")
        # A Markdown table has a row of dashes under its header, and may be fenced.
        if "".join(cells).strip("-:| ") and not "".join(cells).startswith("```"):
            yield number, [visible(unguarded(each.strip())) if each else "" for each in cells]


def _merged_from(view: View, rows: Mapping[int, GridRow]) -> dict[tuple[int, int], tuple[int, int]]:
    """From each cell that a merged one covers to that one, as a row's number and a place."""
    covered: dict[tuple[int, int], tuple[int, int]] = {}
    for (top, left), (bottom, right) in view.merged:
        has_text = top + 1 in rows and left < len(rows[top + 1].cells)
        for number in (n for n in range(top + 1, min(bottom, top + 500) + 2) if n in rows):
            places = range(left, min(right + 1, left + TOP))
            covered |= {(number, e): (top + 1, left) for e in places if has_text}
    return {cell: first for cell, first in covered.items() if cell != first}


def _is_a_header(layout: Layout, row: GridRow) -> bool:
    titled = sum(bool(layout.title_of(each)) for each in row.filled)
    has_figures = any(each.lstrip("$-")[:1].isdigit() for each in row.filled)
    return layout.score(row.cells) > 1 and 5 * titled >= 3 * len(row.filled) and not has_figures


def _guessed_roles(layout: Layout, titles: Mapping[int, str]) -> dict[int, str]:
    roles = {place: layout.title_of(title) for place, title in titles.items()}
    for place, role in roles.items():
        exact = any(key_of(title) == key_of(role) for title in titles.values())
        if role and role not in layout.lists and exact and key_of(titles[place]) != key_of(role):
            # As with Dino and Breed: the looser title is then the name, if nothing else is.
            roles[place] = "Name" if role == "Breed" and "Name" not in roles.values() else ""
    return roles


def _columns(grid: Grid, titles: dict[int, str], body: Sequence[GridRow]) -> list[Column]:
    layout, questions, view = grid.layout, grid.questions, grid.view
    used = {place for row in body for place, text in enumerate(row.cells) if text}
    guessed, columns = _guessed_roles(layout, titles), list[Column]()
    stem, missing = (
        f"column-{view.key}-{version_hash(titles)[:6]}",
        layout.columns.keys() - guessed.values(),
    )
    for place in sorted(used | titles.keys()):
        key, title, role = f"{stem}-{place}", titles.get(place, ""), guessed.get(place) or SKIP
        label, doubt, options = view.column_label(place), "", list[str]()
        if role in (each.role for each in columns) and role not in (SKIP, *layout.lists):
            doubt, role = f"{label} is a second one for {role}. What is it?", SKIP
        elif (
            role == SKIP and place in used and (options := near_names(title, missing, _NEAR_TITLE))
        ):
            doubt = f"{label} is called “{short(title)}”. Is that {options[0]}?"
        elif role == SKIP and place in used and _MAY_MATTER.search(title):
            options = [each for each in layout.columns if key_of(each) in key_of(title)]
            doubt = f"{label} is called “{short(title)}”, which may matter. What is it?"
        elif (
            not title
            and place in used
            and columns
            and columns[-1].role in layout.lists
            and place < max(titles, default=0)
        ):
            options = [columns[-1].role]
            doubt = f"{label} has no title. Is it more of the {options[0]} before it?"
        elif titles and place > max(titles) and place in used:
            options = [each.role for each in columns[-1:] if each.role in layout.lists]
            sample = next(row for row in body if "".join(row.cells[place : place + 1]))
            doubt = f"{sample.label} runs past its header, with “{short(sample.cells[place])}”. "
            doubt += "A comma outside quotes can do that, so check the sheet. What is that column?"
        role = questions.told(key, layout.column_roles, role)
        if role == SKIP and title and key not in questions.answers:
            role = questions.told("unused", layout.column_roles.keys() & {NOTE}, SKIP)
        if doubt and len(questions.asked) < TOP:
            wanted = {*options, NOTE, SKIP, role}
            questions.choose(
                key, doubt, {k: v for k, v in layout.column_roles.items() if k in wanted}
            )
        columns.append(Column(key, place, label, title, role))
    roles = [each.role for each in columns]
    twice = {e for e in roles if roles.count(e) > 1 and e not in (NOTE, SKIP, *layout.lists)}
    grid.problems += [
        f"More than one column is taken for {each}. Keep one." for each in sorted(twice)
    ]
    return columns


def _fill(grid: Grid, row: GridRow, above: Mapping[int, str]) -> None:
    """`above` holds the texts of merged cells that reach down into this row, by their places."""
    has_a_name = any(
        e.role == "Name" and "".join(row.cells[e.place : e.place + 1]) for e in row.columns or ()
    )
    for column in row.columns or ():
        text, role = "".join(row.cells[column.place : column.place + 1]), column.role
        if column.place in above and (has_a_name or role not in (NOTE, *grid.layout.lists)):
            text = above[column.place]
            row.continued.add(role)
        if role == NOTE and text:
            row.kept.setdefault(column.title or column.label, []).append(text)
        elif role in row.values:
            row.values[role] = "\n".join(
                e for e in (row.values[role], text) if e.lower() not in NOTHING
            )
        elif role not in (NOTE, SKIP):
            row.values[role] = text


def grid_of(source: Source, layout: Layout, questions: Questions) -> Grid:
    view = view_of(source, layout.score, questions)
    rows = {
        n: GridRow(n, f"row-{view.key}-{n}", view.label(n), cells) for n, cells in _cleaned(view)
    }
    grid, covered = Grid(layout, questions, view, list(rows.values())), _merged_from(view, rows)
    main = max(grid.rows[:TOP], key=lambda row: layout.score(row.cells), default=None)
    written = {number for number, _ in view.lines}
    for row in grid.rows:
        is_header = layout.score(row.cells) if row is main else _is_a_header(layout, row)
        row.role = questions.told(row.key, layout.roles, HEADER if is_header else SKIP)
        row.after_a_gap = row.number - 1 not in written
    if grid.rows and not any(row.role == HEADER for row in grid.rows):
        grid.rows.insert(0, GridRow(0, "", "", [], role=HEADER))
    starts = [at for at, row in enumerate(grid.rows) if row.role == HEADER]
    titles: dict[int, str] = {}
    for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=False):
        header, *body = grid.rows[start:end]
        # The lower row of a header in two rows has only the titles that differ.
        titles = titles if start - 1 in starts and not header.after_a_gap else {}
        for place in range(len(header.cells) + TOP * bool(covered and header.number)):
            number, first = covered.get((header.number, place), (header.number, place))
            titles |= (
                {place: text} if (text := "".join(rows[number].cells[first : first + 1])) else {}
            )
        header.columns = _columns(grid, titles, body) if body else []
        for row in body:
            row.columns = header.columns
            spans = ((e.place, covered.get((row.number, e.place))) for e in header.columns)
            _fill(grid, row, {p: rows[at[0]].cells[p] for p, at in spans if at and at[1] == p})
    if grid.rows and not any("Name" in row.values for row in grid.rows):
        grid.problems.append(_why_nameless(grid))
    return grid


def _why_nameless(grid: Grid) -> str:
    if not any(row.values or row.columns for row in grid.body):
        return "There is nothing under the header."
    if not (titles := [e.title for row in grid.body[-1:] for e in row.columns or () if e.title]):
        return _NO_TABLE
    return f"Say below which column is the Name: {listed(map(short, titles[:8]), 'or')}."
