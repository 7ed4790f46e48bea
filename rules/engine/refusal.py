"""The exception for an action that the rules forbid."""

from collections.abc import Iterable


class Refusal(Exception):
    """Every reason why something cannot be done, each with its way out."""

    def __init__(self, *reasons: str, field: str | None = None) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons
        self.field = field


def refuse_if(reasons: Iterable[str]) -> None:
    if found := list(reasons):
        raise Refusal(*found)
