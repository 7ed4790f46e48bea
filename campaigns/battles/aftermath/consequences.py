"""What settling, correcting, voiding or moving a battle changes, in later battles too."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.battles.core.signals import result_changed
from campaigns.models import Battle
from posses.core.acts import Act
from posses.core.previews import Changes, ChangeTracker, Highlight, Option, Question
from posses.core.recalculate import recalculate
from posses.models import Casualty, Posse, Wound
from posses.wounds.words import casualty_words
from rules.engine.refusal import Refusal
from rules.engine.words import day

# "new" or "existing", by the key of a `Question`.
Answers = Mapping[str, str]

_CLOSED = "That Injury choice is no longer open. Preview it again."


class Consequences:
    """Made before a battle's rows change. `recalculate` then works the rest out, and tells it."""

    def __init__(self, act: Act, posses: Sequence[Posse], *, mending: bool) -> None:
        self._act, self._posses = act, posses
        self._watch = ChangeTracker(act, mending=mending, pk__in=[posse.pk for posse in posses])
        self._before = self._outcomes()
        self._elsewhere: list[Changes] = []

    def _outcomes(self) -> dict[int, Any]:
        rows = Casualty.objects.filter(appearance__member__posse__in=self._posses).order_by()
        names = ("pk", "outcome", "result", "existing", "choice")
        return {row.pk: row for row in rows.values_list(*names, named=True)}

    def _casualties(self, **where: Any) -> dict[str, Casualty]:
        rows = Casualty.objects.select_related("appearance__member", "appearance__outing")
        rows = rows.filter(**where).defer("appearance__facts")
        ordered = sorted(rows, key=lambda row: row.appearance.outing.place)
        # Keyed by battle and member, since a preview's row numbers are rolled back.
        return {
            f"{row.appearance.outing.battle}:{row.appearance.member.number}": row for row in ordered
        }

    def follow(self, battle: Battle, *, first: bool = False) -> None:
        """Lets jobs and claims follow the battle's new result."""
        told: Any = result_changed.send(
            Battle, act=self._act, battle=battle, posses=self._posses, first=first
        )
        self._elsewhere = [each for _, changes in told for each in changes]

    def recalculate(
        self,
        answers: Answers | None,
        title: str,
        first: Mapping[int, list[str]] | None = None,
    ) -> dict[str, Any]:
        """Returns the journal entry's data. `first` holds lines to begin with, by posse id."""
        answers, answered = answers or {}, {}
        if answers:
            every = self._casualties(appearance__member__posse__in=self._posses)
            answered = {key: row for key, row in every.items() if key in answers}
            for key, row in answered.items():
                if row.choice and not self._act.seat.is_game_master:
                    raise Refusal(_CLOSED)
                row.choice = answers[key]
            Casualty.objects.bulk_update(answered.values(), ["choice"])
        recalculate(self._act, self._posses)

        wounds = Wound.objects.filter(member__posse__in=self._posses)
        held = dict(wounds.values_list("source", "alternative"))
        lines = defaultdict(list, first or {})
        questions = []
        changed = [pk for pk, row in self._outcomes().items() if row != self._before.get(pk)]
        for key, now in self._casualties(pk__in=changed).items():
            was = self._before.get(now.pk)
            if line := self._change(was, now, on_card=now.number in held):
                lines[now.appearance.member.posse_id].append(Highlight(line))
            opened = was is None or (was.result, was.existing) != (now.result, now.existing)
            # While the choice is still its owner's to make, the roster asks them.
            unasked = not now.choice and not held.get(now.number)
            if now.existing not in ("", now.result) and opened and (unasked or key in answers):
                self._require_own(now)
                questions.append(self._question(key, now))
        asked = {question["key"] for question in questions}
        if not (self._act.seat.is_game_master or asked.issuperset(answered)):
            raise Refusal(_CLOSED)
        changes = [*self._elsewhere, *self._watch.changes(lines, of=title)]
        return {"changes": changes, "questions": questions}

    def _require_own(self, casualty: Casualty) -> None:
        member, outing = casualty.appearance.member, casualty.appearance.outing
        posse = next(each for each in self._posses if each.pk == member.posse_id)
        if not self._act.seat.keeps(posse):
            # Only the battle that is being settled has a sheet to choose on.
            on_sheet = "choose on the sheet first, or " * (casualty.pk not in self._before)
            raise Refusal(
                f"{member.name} is hit twice in one Location in {outing.dated}, and {posse.name} "
                f"has been in a battle since, so the Injury choice cannot wait. Its owner must "
                f"{on_sheet}settle this. A game master can settle it too."
            )

    def _change(self, was: Casualty | None, now: Casualty, *, on_card: bool) -> str:
        member, when = now.appearance.member, day(now.appearance.outing.date)
        old, new = (
            casualty_words(self._act.rules, member, row) if row and row.result else ""
            for row in (was, now)
        )
        if old == new or (on_card and not old):
            return ""
        if old and new:
            return f"What {member.name} took on {when}, {old}, becomes {new}."
        return f"{member.name} {f'never took {old}' if old else f'takes {new}'} on {when}."

    def _question(self, key: str, casualty: Casualty) -> Question:
        member, outing = casualty.appearance.member, casualty.appearance.outing
        table = self._act.rules.injuries(dinomount=member.is_mount)
        rows = {"new": table[casualty.result], "existing": table[casualty.existing]}
        return Question(
            key=key,
            text=(
                f"{member.name} is now hit twice in one Location in {outing.title}, on "
                f"{day(outing.date)}. Which does their owner take as the permanent Injury?"
            ),
            options=[
                Option(value=value, label=row.name, detail=row.effects.words)
                for value, row in rows.items()
            ],
            answer=casualty.choice,
        )
