"""What claims and downtime give a posse in one battle."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rules.engine.rulebook import Rules
from rules.engine.stats import Term
from rules.engine.words import counted, listed, money


@dataclass(frozen=True, slots=True)
class Advantage:
    """A battle stores these as they were at its start, so a new field needs a default."""

    source: str
    pay: int = 0
    rerolls: int = 0
    surprise: int = 0
    injury: int = 0
    # The slug of an outlaw.
    hired: str = ""
    # The number of the claim that gives it, if one does.
    claim: int = 0

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name == "source"}

    def words(self, rules: Rules) -> str:
        outlaw = rules.creatures.get(self.hired)
        parts = [
            (self.pay, f"{money(self.pay)} more pay"),
            (self.surprise, f"+{self.surprise} to surprise"),
            (self.rerolls, counted(self.rerolls, "re-roll")),
            (self.injury, f"+{self.injury} on injury checks"),
            (outlaw, f"one {outlaw.name} riding along" if outlaw else ""),
        ]
        return listed(text for amount, text in parts if amount)


def read_advantages(stored: Iterable[dict[str, Any]]) -> tuple[Advantage, ...]:
    return tuple(Advantage(**each) for each in stored)


def terms_for(advantages: Sequence[Advantage], effect: str) -> list[Term]:
    return [(getattr(each, effect), each.source) for each in advantages if getattr(each, effect)]


def total_for(advantages: Sequence[Advantage], effect: str) -> int:
    return sum(amount for amount, _ in terms_for(advantages, effect))
