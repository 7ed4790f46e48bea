"""What an import asks instead of guessing, and what it has been told."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from posses.core.acts import version_hash
from rules.editing.faults import short
from trailboss.text.typed import key_of

# Answers that are no entry's name, since those never begin with a space.
NOTE, SKIP = " note", " skip"
# The key of the answer that keeps every unknown name as a note.
ALL_NAMES = "names"
_MOST_WITH_NEAR_NAMES = 200


@dataclass(slots=True)
class Question:
    key: str
    text: str
    # By the answer that each gives. Without any, the answer is typed.
    options: Mapping[str, str]
    answer: str
    is_open: bool
    # Further answers, for a list.
    others: Collection[str] = ()


@dataclass(slots=True)
class Questions:
    answers: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Question] = field(default_factory=dict)

    @property
    def open(self) -> list[Question]:
        return [each for each in self.asked.values() if each.is_open]

    @property
    def has_unknown_names(self) -> bool:
        return any(key.startswith("name-") for key in self.asked)

    def told(self, key: str, options: Collection[str], default: str = "") -> str:
        """What the user has chosen, for something that need not be asked."""
        return self.answers[key] if self.answers.get(key) in options else default

    def choose(self, key: str, text: str, options: Mapping[str, str]) -> str:
        """Blank until it is answered."""
        answer = self.told(key, options)
        self.asked[key] = Question(key, text, options, answer, not answer)
        return answer

    def retype(
        self, key: str, text: str, now: str, options: Collection[str] = (), *, mended: bool = False
    ) -> None:
        """For a cell that will not do as it is, or that did not."""
        self.asked[key] = Question(key, text, {each: each for each in options}, now, not mended)

    def name(self, what: str, text: str, names: Collection[str], why: str = "") -> str:
        """One of the `names`, NOTE or SKIP. One answer covers every place where the name stands."""
        key = f"name-{version_hash(what, key_of(text))}"
        if key not in self.asked:
            near = near_names(text, names) if len(self.asked) < _MOST_WITH_NEAR_NAMES else []
            answer = self.told(key, {*names, NOTE, SKIP}) or self.told(ALL_NAMES, [NOTE])
            options = {each: each for each in (*near, answer) if each in names}
            options |= {NOTE: "Keep it as a note", SKIP: "Leave it out"}
            asks = why or (f"Is it {near[0]}?" if near else f"These rules have no such {what}.")
            self.asked[key] = Question(
                key, f"“{short(text)}”: {asks}", options, answer, not answer, names
            )
        return self.asked[key].answer


def near_names(text: str, names: Collection[str], cutoff: float = 0.6) -> list[str]:
    known = {key_of(name): name for name in names}
    return [known[each] for each in get_close_matches(key_of(text[:60]), known, 2, cutoff)]
