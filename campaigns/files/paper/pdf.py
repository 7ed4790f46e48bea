"""Lays a document out on pages. Importing this loads reportlab, which is slow."""

from collections.abc import Mapping
from functools import partial
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    KeepTogether,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
)

from campaigns.files.paper.document import Printout
from campaigns.files.paper.font_coverage import (
    FONT_LOCK,
    GAP,
    TEXT,
    has_gaps,
    load_fonts,
    printable,
)
from campaigns.files.paper.typesetting import framed, heading, words

_SIZES = {"a4": A4, "letter": LETTER}
_MARGIN, _FOOT, _GUTTER = 28, 36, 8
_CREDIT = "Trailboss, an unofficial fan tool for Dinosaur Cowboys by Carlo Guglielmin"


def _footer(title: str, width: float, pen: Canvas, _: BaseDocTemplate) -> None:
    pen.setFont(TEXT, 6)
    pen.drawString(_MARGIN, _FOOT - 11, _CREDIT)
    short = printable(title if len(title) <= 40 else f"{title[:39]}…")
    pen.drawRightString(_MARGIN + width, _FOOT - 11, f"{short} · page {pen.getPageNumber()}")


def _frame(left: float, width: float, height: float, bottom: float = _FOOT) -> Frame:
    return Frame(left, bottom, width, height, 0, 0, 0, 0)


def pdf_of(
    document: Printout, size: str, print_view: str, photos: Mapping[int, bytes] | None = None
) -> bytes:
    """`print_view` is the address to turn to for letters that the fonts lack."""
    with FONT_LOCK:
        load_fonts()
        return _build(
            document, _SIZES[size], print_view if has_gaps(document) else "", photos or {}
        )


def _build(
    document: Printout, page: tuple[float, float], print_view: str, photos: Mapping[int, bytes]
) -> bytes:
    width, height = page[0] - 2 * _MARGIN, page[1] - _MARGIN - _FOOT
    half = (width - _GUTTER) / 2
    templates: list[PageTemplate] = []
    story: list[Flowable] = []
    for place, handout in enumerate(document.handouts):
        top: list[Flowable] = [heading(handout, width, photos.get(handout.photo))]
        if print_view:
            advice = f"The print view shows them: {print_view}"
            top.append(words(advice, lead=f"Letters that this PDF cannot print appear as {GAP}."))
            top[-1].spaceAfter = 4
        first, rest = [_frame(_MARGIN, width, height)], [_frame(_MARGIN, width, height)]
        if handout.two_columns:
            used = sum(each.wrap(width, height)[1] + each.getSpaceAfter() for each in top) + 1
            lefts = (_MARGIN, _MARGIN + half + _GUTTER)
            first = [_frame(_MARGIN, width, used, _FOOT + height - used)]
            first += [_frame(left, half, height - used) for left in lefts]
            rest = [_frame(left, half, height) for left in lefts]
        footer = partial(_footer, handout.title.rstrip(":"), width)
        templates += [
            PageTemplate(f"first {place}", first, onPageEnd=footer),
            PageTemplate(f"rest {place}", rest, onPageEnd=footer),
        ]
        if place:
            story += [NextPageTemplate(f"first {place}"), PageBreak()]
        story += [NextPageTemplate(f"rest {place}"), *top]
        if handout.two_columns:
            story.append(FrameBreak())
        room = half if handout.two_columns else width
        for panel in handout.panels:
            table = framed(panel, room, handout.text_size, photos.get(panel.photo))
            # Moving a tall panel whole would leave most of a page empty.
            whole = table.wrap(room, height)[1] < height / 3
            story.append(KeepTogether([table]) if whole else table)
    file = BytesIO()
    BaseDocTemplate(
        file,
        pagesize=page,
        pageTemplates=templates,
        title=document.title,
        author="",
        creator="Trailboss",
        lang="en",
        initialFontName=TEXT,
    ).build(story)
    return file.getvalue()
