"""A short document, and the three ways that people paste one. Users' text stays text in each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from trailboss.web.right_to_left import with_direction_marks


class Point(NamedTuple):
    lead: str
    text: str = ""
    # Where a shared page leads on to. Pasted text has no links.
    url: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    heading: str = ""
    paragraphs: list[str] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    # Photos go by number, and only a shared page shows them.
    photo: int = 0


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    sections: list[Section]
    photos: list[int] = field(default_factory=list)


class Format(NamedTuple):
    name: str
    escape: Callable[[str], str]
    title: str
    heading: str
    lead: str
    point: str
    points: str = "{}"

    def write(self, document: Document) -> str:
        blocks = [self.title.format(self.escape(document.title))]
        for section in document.sections:
            blocks += self._blocks(section)
        return "\n\n".join(blocks) + "\n"

    def _blocks(self, section: Section) -> Iterator[str]:
        if section.heading:
            yield self.heading.format(self.escape(section.heading))
        yield from map(self.escape, section.paragraphs)
        if section.points:
            yield self.points.format("\n".join(map(self._point, section.points)))

    def _point(self, point: Point) -> str:
        rest = f": {self.escape(point.text)}" if point.text else ""
        lead = self.lead.format(self.escape(point.lead))
        return with_direction_marks(self.point.format(lead + rest))


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&]", r"\\\g<0>", text)
    # These begin a list, a rule or a code block only at the start of a line.
    text = re.sub(r"(?m)^[ \t]*([-+=])", r"\\\1", re.sub(r"(?m)^[ \t]+", "", text))
    return re.sub(r"(?m)^(\d+)([.)])", r"\1\\\2", text)


def _bbcode(text: str) -> str:
    """Forums agree on no escape, but none reads a tag that begins with a zero-width space."""
    return text.replace("[", "[\u200b")


FORMATS = {
    "text": Format("plain text", str, "{}", "== {} ==", "{}", "- {}"),
    "markdown": Format("Markdown", _markdown, "# {}", "## {}", "**{}**", "- {}"),
    "bbcode": Format(
        "BBCode",
        _bbcode,
        "[b][u]{}[/u][/b]",
        "[b]{}[/b]",
        "[b]{}[/b]",
        "[*]{}",
        "[list]\n{}\n[/list]",
    ),
}
