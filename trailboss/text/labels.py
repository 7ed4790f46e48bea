"""Labels for a picker, in which no two may read alike."""

from collections.abc import Iterable

from trailboss.text.typed import fold


def distinct(labels: Iterable[str]) -> list[str]:
    """Numbers each repeat: "Jed", "Jed (2)"."""
    found: dict[str, str] = {}
    for label in labels:
        shown, count = label, 1
        while fold(shown) in found:
            count += 1
            shown = f"{label} ({count})"
        found[fold(shown)] = shown
    return list(found.values())
