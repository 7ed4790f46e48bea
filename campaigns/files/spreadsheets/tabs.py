"""Which tab of a sheet is read, in which encoding, and which way round."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.files.spreadsheets.questions import Questions
from campaigns.files.spreadsheets.sources import (
    TOP,
    Line,
    Score,
    Source,
    Tab,
    best_score,
    split,
    text_in,
    within_limits,
)
from rules.engine.refusal import Refusal

_USUAL = ["utf_8", "utf_16", "cp1252"]
_WIDE = {"utf_16_le": "UTF-16, as Windows saves it", "utf_16_be": "UTF-16, big-endian"}
_NO_SHEET = "That cannot be read as it is. Answer below, or give a CSV, .xlsx or .ods file."
WAYS = {"down": "One to a row", "across": "One to a column"}


@dataclass(slots=True)
class View:
    """The cells that are read, turned so that each character or weapon is a line."""

    lines: list[Line] = field(default_factory=list)
    merged: list[Any] = field(default_factory=list)
    tab: str = "0"
    tabs: dict[str, str] = field(default_factory=dict)
    way: str = "down"

    @property
    def key(self) -> str:
        """Answers about rows and columns hold for one view only."""
        return f"{self.tab}{self.way[0]}"

    def label(self, number: int) -> str:
        return f"Row {number}" if self.way == "down" else f"Column {letters(number)}"

    def column_label(self, place: int) -> str:
        return f"Column {letters(place + 1)}" if self.way == "down" else f"Row {place + 1}"


def letters(number: int) -> str:
    rest, last = divmod(number - 1, 26)
    return (letters(rest) if rest else "") + chr(ord("A") + last)


def _turned(lines: list[Line]) -> list[Line]:
    columns: dict[int, dict[int, str]] = {}
    for number, cells in lines:
        for place, text in enumerate(cells):
            if text.strip():
                columns.setdefault(place + 1, {})[number] = text
    return [
        (n, [own.get(row, "") for row in range(1, max(own) + 1)])
        for n, own in sorted(columns.items())
    ]


def _top_turned(tab: Tab) -> list[Line]:
    return _turned(
        [(number, cells[:TOP]) for number, cells in tab.lines[:TOP] if number <= 4 * TOP]
    )


def _runs_across(tab: Tab, score: Score) -> bool:
    """If a column reads as a header far better than any row."""
    rows = (
        (score(cells), sum(bool(each.strip()) for each in cells)) for _, cells in tab.lines[:TOP]
    )
    best, filled = max(rows, default=(0, 0))
    is_header = best > 1 and 2 * best > filled
    if (
        all(score([each]) for each in tab.lines[0][1] if each.strip())
        and score(tab.lines[0][1]) > 1
    ):
        return False
    turned = best_score(_top_turned(tab), score)
    is_all_titles = turned == len(tab.lines) > best
    return turned > 2 * best if is_header else turned > best + 1 or (is_all_titles and filled > 1)


def _tabs_in(source: Source, score: Score, questions: Questions) -> list[Tab]:
    if "tabs" in source:
        return [Tab(*each) for each in source["tabs"]]
    text = text_in(source, _USUAL)
    if source.get("bytes") and (not text or "\0" in text):
        asked = "This is not text as it is usually saved. If it is a sheet, how was it saved?"
        if not (encoding := questions.choose("encoding", asked, _WIDE)):
            raise Refusal(_NO_SHEET)
        text = text_in(source, [encoding])
    return [Tab("", split(text, score))]


def view_of(source: Source, score: Score, questions: Questions) -> View:
    tabs = _tabs_in(source, score, questions)
    scores = [max(best_score(e.lines, score), best_score(_top_turned(e), score)) for e in tabs]
    names = {str(place): each.name for place, each in enumerate(tabs) if each.lines}
    if not names:
        raise Refusal("That sheet is empty.")
    likely = [key for key in names if 3 * scores[int(key)] >= 2 * max(scores)]
    likely = [key for key in likely if not tabs[int(key)].hidden] or likely
    chosen = questions.told("tab", names, max(likely, key=lambda key: scores[int(key)]))
    if len(likely) > 1:
        options = {key: names[key] for key in (*likely, chosen)}
        questions.choose("tab", "More than one tab could be meant. Which is it?", options)
    if source.get("broken"):
        asked = "A formula in this workbook has no result, and its cell shows blank below."
        questions.choose("formulas", asked, {"blank": "Take it as blank"})
    tab = tabs[int(chosen)]
    way = questions.told(f"way-{chosen}", WAYS, "across" if _runs_across(tab, score) else "down")
    lines, merged = list(within_limits(tab.lines)), list(tab.merged)
    if way == "across":
        lines, merged = (
            list(within_limits(_turned(lines))),
            [[end[::-1] for end in e] for e in merged],
        )
    return View(lines, merged, chosen, names, way)
