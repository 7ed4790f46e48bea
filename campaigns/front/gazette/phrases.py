"""The gazette's words. Each kind of sentence takes its wordings in turn, so they repeat late."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path


@cache
def wordings() -> dict[str, list[str]]:
    """By kind, such as "headline.upset"."""
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        f"{group}.{name}": own for group, kinds in groups.items() for name, own in kinds.items()
    }


class Phrases:
    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def skip(self, kind: str, times: int = 1) -> None:
        """Passes over the wordings that earlier issues have had."""
        self._used[kind] += times

    def say(self, kind: str, **facts: object) -> str:
        own = wordings()[kind]
        self.skip(kind)
        return own[(self._used[kind] - 1) % len(own)].format(**facts)
