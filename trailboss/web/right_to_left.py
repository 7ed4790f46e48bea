"""Keeps a name in Arabic or Hebrew from pulling the English after it into its own direction.

A browser reads a number or another such name as part of the name before it, so "NAME (1 April)"
comes out as "1) NAME April)". Names reach pages inside sentences, some of them stored long ago,
so no template can put them in `<bdi>`. The stylesheet isolates elements, and `base.html` passes
its text through the `text_direction` filter.
"""

import re

_LEFT_TO_RIGHT_MARK = "\u200e"
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_ANY_LETTER = re.compile(f"[{_LETTERS}]")
_BETWEEN = r"[^\w<>]{0,6}"
_ENDS_OF_NAMES = re.compile(
    # Attributes, and text that is typed in or that sets its own direction, stay as they are.
    r'<textarea\b.*?</textarea>|<[^<>]* dir="auto"[^<>]*>[^<]*|<[^<>]*>'
    rf"|([{_LETTERS}])(?![{_LETTERS}])"
    # A number that ends the text is part of the name.
    rf"(?=(?! [0-9]+<){_BETWEEN}[0-9]|\)? ?[,.:;·(]{_BETWEEN}[{_LETTERS}])",
    re.DOTALL,
)


def with_direction_marks(html: str) -> str:
    if not _ANY_LETTER.search(html):
        return html
    return _ENDS_OF_NAMES.sub(lambda found: found[0] + _LEFT_TO_RIGHT_MARK * bool(found[1]), html)
