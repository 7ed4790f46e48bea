"""Numbers that can say where they came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.facts import Tweak
from rules.engine.schema.effects import Effects
from rules.engine.words import listed

Term = tuple[int, str]
Source = tuple[str, Effects]


@dataclass(frozen=True, slots=True)
class Stat:
    name: str
    value: int
    terms: tuple[Term, ...]

    @property
    def unclamped(self) -> int:
        return sum(amount for amount, _ in self.terms)

    @property
    def working(self) -> str:
        """Such as "Movement 3 = 4 base, -1 Limp"."""
        (start, origin), *rest = self.terms
        parts = [f"{start} {origin}", *(f"{amount:+d} {why}" for amount, why in rest)]
        text = f"{self.name} {self.value} = {', '.join(parts)}"
        if self.value != self.unclamped:
            edge = "below" if self.value > self.unclamped else "above"
            text += f"; never {edge} {self.value}"
        return text

    @property
    def in_words(self) -> str:
        """Such as "3 dice, from the Laser Revolver", for a page."""
        (start, origin), *rest = self.terms
        dice = "1 die" if self.value == 1 else f"{self.value} dice"
        leads = {"Dice": dice, "Needs": f"Each die needs {self.value} or more"}
        leads["Check needs"] = f"A Skill check needs {self.value} or more"
        text = leads.get(self.name, f"{self.name} is {self.value}")
        source = _source(f"the {origin}" if self.name in ("Dice", "Damage", "Needs") else origin)
        if rest:
            changes = (f"{amount:+d} {_source(why)}" for amount, why in rest)
            text += f": {start} {source}, {listed(changes)}"
        elif origin != "base":
            text += f" {source}" if source.startswith("(") else f", {source}"
        if self.value != self.unclamped:
            text += f". It never goes {'below' if self.value > self.unclamped else 'above'} that"
        return text


def _source(origin: str) -> str:
    if origin.startswith(("for ", "from ", "(")):
        return origin
    return {"base": "to start", "Leader": "as Leader"}.get(origin, f"from {origin}")


def stat(
    name: str,
    start: Term,
    terms: Iterable[Term] = (),
    low: int | None = None,
    high: int | None = None,
) -> Stat:
    """Add everything up, and clamp last."""
    kept = (start, *(term for term in terms if term[0]))
    value = sum(amount for amount, _ in kept)
    if low is not None:
        value = max(value, low)
    if high is not None:
        value = min(value, high)
    return Stat(name, value, kept)


def terms_of(sources: Iterable[Source], effect: str) -> list[Term]:
    return [(each.active[effect], name) for name, each in sources if effect in each.active]


def total_of(sources: Iterable[Source], effect: str) -> int:
    return sum(amount for amount, _ in terms_of(sources, effect))


def giver_of(sources: Iterable[Source], effect: str) -> str:
    """The name of what gives this effect, or blank if nothing does."""
    return next((name for _, name in terms_of(sources, effect)), "")


def tweak_terms(tweaks: Iterable[Tweak], name: str) -> list[Term]:
    return [(each.amount, f"game master ({each.reason})") for each in tweaks if each.stat == name]
