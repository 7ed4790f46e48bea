"""Turns headings and panels into reportlab's flowables."""

from collections.abc import Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import accumulate, zip_longest
from typing import Any, Literal

from reportlab.lib.colors import Color, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Image, Paragraph, Table

from campaigns.files.paper.document import (
    TICK,
    Handout,
    Note,
    Panel,
    Part,
    PrintedTable,
    TableDrawing,
)
from campaigns.files.paper.drawings import Code, Figures, TableFromAbove, box_lines
from campaigns.files.paper.font_coverage import BOLD, TEXT, printable, title_font

_SHADE, _HAIR = Color(0.9, 0.9, 0.9), Color(0.6, 0.6, 0.6)
_ALL = (0, 0), (-1, -1)
_INSET = 5
_TO_WRITE_IN = 16
_TICK_SIZE = 11
_CODE = 78
_DRAWING = 165
_POSSE_PHOTO, _MEMBER_PHOTO = 48, 36
_LEFT: Literal[0] = 0
_CENTRE: Literal[1] = 1
_RIGHT: Literal[2] = 2


def words(
    text: str, size: float = 7.5, font: str = TEXT, align: Literal[0, 1, 2] = _LEFT, lead: str = ""
) -> Paragraph:
    """The only way that text reaches a paragraph, whose markup could otherwise load files."""
    markup = escape(printable(text), quote=False)
    if lead:
        markup = f'<font name="{BOLD}">{escape(printable(lead), quote=False)}</font> {markup}'
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.22, alignment=align)
    return Paragraph(markup, style)


def _padding(across: float, down: float) -> list[Any]:
    edges = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [(f"{edge}PADDING", *_ALL, amount) for edge, amount in edges.items()]


def _row(
    cells: Sequence[Any], widths: Sequence[float], *style: Any, height: float = 0, down: float = 0
) -> Table:
    commands = [*_padding(0, down), ("VALIGN", *_ALL, "MIDDLE"), ("FONT", *_ALL, TEXT, 1), *style]
    return Table([list(cells)], list(widths), style=commands, minRowHeights=[height])


def _photo(jpeg: bytes, side: float) -> Flowable:
    return Image(BytesIO(jpeg), side, side, kind="proportional", hAlign="LEFT")


def heading(handout: Handout, width: float, photo: bytes | None = None) -> Table:
    size = 19 if len(handout.title) < 30 else 13
    left = [words(handout.title, size, title_font(handout.title)), words(handout.subtitle, 8.5)]
    right: Flowable = Figures(handout.figures)
    room = right.width
    if handout.link:
        left.append(words(handout.link, lead="Scan the code to enter the result, or open"))
        right, room = Code(handout.link, _CODE), _CODE
    rule = ("LINEBELOW", *_ALL, 2, black)
    cells: list[Any] = [left, right]
    widths = [width - room - 1, room + 1]
    if photo:
        taken = _POSSE_PHOTO + _INSET
        cells, widths = [_photo(photo, _POSSE_PHOTO), *cells], [taken, widths[0] - taken, widths[1]]
    table = _row(cells, widths, rule, down=3)
    table.spaceAfter = 6
    return table


def _cell_size(grid: PrintedTable, column: int, text: str) -> float:
    if set(text.split()) == {TICK}:
        return _TICK_SIZE
    return 7.2 if column and column in grid.wordy else 8


def _grid(grid: PrintedTable, width: float) -> Iterator[Flowable]:
    widths = [width * share / sum(grid.widths) for share in grid.widths]
    style = [("LINEBELOW", *_ALL, 0.3, _HAIR), ("RIGHTPADDING", *_ALL, 2)]
    aligns: list[Literal[0, 1]] = [
        _LEFT if at in grid.wordy else _CENTRE for at in range(len(widths))
    ]
    head = [words(text.upper(), 5.8, TEXT, aligns[at]) for at, text in enumerate(grid.head)]
    yield _row(head, widths, *style)
    if grid.roomy:
        style += [
            ("LINEBEFORE", (1, 0), (-1, -1), 0.3, _HAIR),
            ("LEFTPADDING", (1, 0), (-1, -1), 2),
        ]
    for row in grid.rows:
        cells = [
            words(text, _cell_size(grid, at, text), TEXT if at else BOLD, aligns[at])
            for at, text in enumerate(row)
        ]
        yield _row(cells, widths, *style, height=_TO_WRITE_IN * grid.roomy - 2, down=0.3)


def _drawing(part: TableDrawing, width: float, size: float) -> Iterator[Flowable]:
    """A row cannot break over pages, so notes that would outgrow the drawing go below it."""
    room = width - _DRAWING - 2 * _INSET
    notes = [words(each.text, size, lead=each.lead) for each in part.notes]
    for each in notes:
        each.spaceAfter = 3
    heights = accumulate(each.wrap(room, 0)[1] + each.spaceAfter for each in notes)
    beside = sum(height < 1.5 * _DRAWING for height in heights)
    cells = [TableFromAbove(part.drawing, _DRAWING), notes[:beside] or ""]
    yield _row(cells, [width - room, room], ("VALIGN", *_ALL, "TOP"), down=2)
    yield from notes[beside:]


def _part(part: Part, width: float, size: float) -> Iterator[Flowable]:
    if isinstance(part, Note):
        yield words(part.text, size, lead=part.lead)
    elif isinstance(part, PrintedTable):
        yield from _grid(part, width)
    elif isinstance(part, TableDrawing):
        yield from _drawing(part, width, size)
    else:
        for label in part.labels:
            yield _row([words(label, 6)], [width], ("LINEBELOW", *_ALL, 0.3, _HAIR), height=14)


def _vitals(panel: Panel, width: float) -> Iterator[Flowable]:
    """The figures, with the tracks beside them and running on below."""
    figures = Figures(panel.figures)
    room = max(figures.width, 220) if panel.figures else 1
    lines = [line for track in panel.tracks for line in box_lines(track, width - room)]
    groups = [lines[at : at + 2] for at in range(0, len(lines), 2)]
    for left, right in zip_longest([figures] if panel.figures else [], groups, fillvalue=""):
        yield _row([left, right], [room, width - room])


def framed(panel: Panel, width: float, size: float, photo: bytes | None = None) -> Table:
    """A row for each line, so that it can break anywhere and repeat its title."""
    inner = width - 2 * _INSET
    aside = min(stringWidth(printable(panel.aside), TEXT, 8) + 8, inner * 0.6)
    title = [words(panel.title, 10, title_font(panel.title)), words(panel.aside, 8, align=_RIGHT)]
    rows: list[Flowable] = [_row(title, [inner - aside, aside])]
    if photo:
        taken = _MEMBER_PHOTO + _INSET
        cells = [_photo(photo, _MEMBER_PHOTO), list(_vitals(panel, inner - taken))]
        rows.append(_row(cells, [taken, inner - taken]))
    else:
        rows += _vitals(panel, inner)
    for part in panel.parts:
        rows += _part(part, inner, size)
    style = [
        *_padding(_INSET, 0.5),
        ("BACKGROUND", (0, 0), (0, 0), _SHADE),
        ("TOPPADDING", (0, 0), (0, 1), 2),
        ("BOTTOMPADDING", (0, 0), (0, 0), 1.5),
        ("BOTTOMPADDING", (0, -1), (0, -1), 2.5),
        ("BOX", *_ALL, 0.9, black),
    ]
    return Table([[row] for row in rows], [width], style=style, repeatRows=1, spaceAfter=4)
