"""What goes on paper, as plain text. The PDF and the print view both draw this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import ClassVar, NamedTuple

from rules.engine.drawing import Drawing

# A cell that holds this is drawn as a box to tick.
TICK = "\N{BALLOT BOX}"


class Figure(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Track:
    """Boxes to cross off, each with what is printed in it."""

    label: str
    boxes: Sequence[str]
    marked: int = 0


@dataclass(frozen=True, slots=True)
class Note:
    kind: ClassVar[str] = "note"
    lead: str
    text: str


@dataclass(frozen=True, slots=True)
class PrintedTable:
    kind: ClassVar[str] = "grid"
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    # In proportion to each other.
    widths: Sequence[int]
    # Its rows are tall enough to write in.
    roomy: bool = False
    # The columns that hold words. The others are centred.
    wordy: Sequence[int] = (0,)


@dataclass(frozen=True, slots=True)
class Ruled:
    """Empty lines to write on."""

    kind: ClassVar[str] = "ruled"
    labels: Sequence[str]


@dataclass(frozen=True, slots=True)
class TableDrawing:
    """The table from above, with notes beside it."""

    kind: ClassVar[str] = "drawing"
    drawing: Drawing
    notes: Sequence[Note]


Part = Note | PrintedTable | Ruled | TableDrawing


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    aside: str = ""
    parts: Sequence[Part] = ()
    figures: Sequence[Figure] = ()
    tracks: Sequence[Track] = ()
    # A photo's number, or 0.
    photo: int = 0


@dataclass(frozen=True, slots=True)
class Handout:
    """A posse sheet, a briefing, a result slip or the rules. It starts a page."""

    title: str
    subtitle: str
    panels: Sequence[Panel]
    figures: Sequence[Figure] = ()
    # Printed as a QR code.
    link: str = ""
    two_columns: bool = False
    text_size: float = 7.8
    photo: int = 0


@dataclass(frozen=True, slots=True)
class Printout:
    title: str
    handouts: Sequence[Handout]

    @property
    def photos(self) -> set[int]:
        return {n for e in self.handouts for n in (e.photo, *(p.photo for p in e.panels)) if n}


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Sequence):
        for each in value:
            yield from texts_in(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from texts_in(getattr(value, field.name))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
