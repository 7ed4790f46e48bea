"""The PDF's boxes and codes, which are drawn rather than typeset."""

from collections.abc import Sequence

import segno
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from campaigns.files.paper.document import Figure, Track
from campaigns.files.paper.font_coverage import BOLD, TEXT, printable
from rules.engine.drawing import Drawing

_BOX, _STEP, _LABEL = 12.0, 13.5, 36.0
_FIGURE = 40.0


class Figures(Flowable):
    def __init__(self, figures: Sequence[Figure]) -> None:
        super().__init__()
        self.cells = [
            (each, max(_FIGURE, stringWidth(each.value, BOLD, 11) + 6)) for each in figures
        ]
        self.width, self.height = sum(width + 2 for _, width in self.cells), 25

    def draw(self) -> None:
        pen, left = self.canv, 0.0
        pen.setLineWidth(0.6)
        for figure, width in self.cells:
            pen.roundRect(left, 0, width, self.height, 3)
            pen.setFont(TEXT, 6)
            pen.drawCentredString(left + width / 2, 17.5, figure.label.upper())
            pen.setFont(BOLD, 11)
            pen.drawCentredString(left + width / 2, 4.5, figure.value)
            left += width + 2


class Boxes(Flowable):
    """One line of a track."""

    def __init__(self, track: Track) -> None:
        super().__init__()
        self.track = track
        self.width, self.height = _LABEL + _STEP * len(track.boxes), _STEP

    def draw(self) -> None:
        pen = self.canv
        pen.setLineWidth(0.6)
        pen.setFont(BOLD, 6.5)
        pen.drawRightString(_LABEL - 3, 5, self.track.label)
        for place, text in enumerate(self.track.boxes):
            left = _LABEL + place * _STEP
            pen.rect(left, 1.5, _BOX, _BOX)
            # Numbers are faint, so that a pencil stroke shows over them.
            pen.setFillGray(0.4 if text.isdigit() else 0)
            pen.setFont(TEXT if text.isdigit() else BOLD, 6.5 if len(text) < 3 else 5)
            pen.drawCentredString(left + _BOX / 2, 5, text)
            if place < self.track.marked:
                pen.line(left, 1.5, left + _BOX, 1.5 + _BOX)
                pen.line(left, 1.5 + _BOX, left + _BOX, 1.5)
        pen.setFillGray(0)


def box_lines(track: Track, width: float) -> list[Flowable]:
    fit = max(int((width - _LABEL) // _STEP), 1)
    return [
        Boxes(Track("" if at else track.label, track.boxes[at : at + fit], track.marked - at))
        for at in range(0, len(track.boxes), fit)
    ]


class TableFromAbove(Flowable):
    def __init__(self, drawing: Drawing, size: float) -> None:
        super().__init__()
        self.drawing = drawing
        self.width = self.height = size

    def draw(self) -> None:
        pen, size, inch = self.canv, self.width, self.width / self.drawing.size
        pen.saveState()
        pen.setLineWidth(0.6)
        pen.setFillGray(0.88)
        for zone in self.drawing.zones:
            left, top = zone.x * inch, size - zone.y * inch
            width, height = zone.width * inch, zone.height * inch
            if zone.circle:
                pen.ellipse(left, top, left + width, top - height, fill=1)
            else:
                pen.rect(left, top - height, width, height, fill=1)
        pen.setStrokeGray(0.7)
        pen.setLineWidth(0.25)
        lines = [at * inch for at in (0, *self.drawing.rulings, self.drawing.size)]
        pen.grid(lines, lines)
        pen.setStrokeGray(0)
        pen.setFillGray(0)
        pen.setFont(BOLD, 13)
        for zone in self.drawing.zones:
            if zone.side:
                x, y = zone.center
                pen.drawCentredString(x * inch, size - y * inch - 4.5, str(zone.side))
        self._spots(inch)
        pen.setLineWidth(1.2)
        pen.rect(0, 0, size, size)
        pen.restoreState()

    def _spots(self, inch: float) -> None:
        pen = self.canv
        pen.setLineWidth(0.6)
        pen.setFont(BOLD, 7)
        for spot in self.drawing.spots:
            x, y = spot.x * inch, self.height - spot.y * inch
            if spot.radius:
                pen.setDash(2, 2)
                pen.circle(x, y, spot.radius * inch)
                pen.setDash()
            pen.setFillGray(0)
            pen.circle(x, y, 5, fill=1)
            pen.setFillGray(1)
            pen.drawCentredString(x, y - 2.5, printable(spot.letter))


class Code(Flowable):
    """A QR code, which is also a link for whoever reads the PDF on a screen."""

    def __init__(self, link: str, size: float) -> None:
        super().__init__()
        self.link = link
        self.width = self.height = size

    def draw(self) -> None:
        rows = list(segno.make_qr(self.link).matrix_iter(border=3))
        step = self.width / len(rows)
        # One path, so that no hairlines show between the squares.
        path = self.canv.beginPath()
        for down, row in enumerate(rows, 1):
            for across, dark in enumerate(row):
                if dark:
                    path.rect(across * step, self.height - down * step, step, step)
        self.canv.drawPath(path, stroke=0, fill=1)
        self.canv.linkURL(self.link, (0, 0, self.width, self.height), relative=1)
