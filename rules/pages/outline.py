"""The headings and passages of a drawn page, for its jump links and for the search.

They are read back from the HTML, so the search finds exactly what a page says.
"""

from dataclasses import dataclass
from html.parser import HTMLParser

_INLINE = ("a", "b", "code", "i")


@dataclass(slots=True)
class Passage:
    """A heading with an id, or an element marked `data-passage`."""

    anchor: str
    heading: str = ""
    origin: str = ""
    text: str = ""


class Outline(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.headings: list[Passage] = []
        self.passages: list[Passage] = []
        self._open: Passage | None = None
        self._tags: list[str] = []
        self._in_label = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        anchor = attributes.get("id") or ""
        if self._open:
            self._in_label = "origin-" in (attributes.get("class") or "")
        elif tag == "h2" and anchor:
            self._open = Passage(anchor)
            self.headings.append(self._open)
        elif "data-passage" in attributes:
            above = self.headings[-1] if self.headings else Passage("")
            self._open = Passage(anchor or above.anchor, above.text)
            self.passages.append(self._open)
        if self._open:
            self._tags.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if not self._open:
            return
        self._in_label = False
        self._open.text += "" if tag in _INLINE else " "
        self._tags.pop()
        if not self._tags:
            self._open.text = " ".join(self._open.text.split())
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open and self._in_label:
            self._open.origin = self._open.origin or data
        elif self._open:
            self._open.text += data
