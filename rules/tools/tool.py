"""What every tool is: a form whose fields are its parameters, and an answer."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import QueryDict

from rules.engine.dice import Faces
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.fields import add_refusal
from rules.tools.fields import Named
from trailboss.web.forms import Form


@dataclass(frozen=True, slots=True)
class Answer:
    # The JSON reply, whose keys scripts rely on.
    reply: dict[str, Any]
    # What only the page needs, to explain it.
    working: dict[str, Any] = field(default_factory=dict)


class Tool(Form):
    """Its page is `templates/rules/tools/<slug>.html`."""

    # A template lists the classes, and must not call them.
    do_not_call_in_templates = True

    slug: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    # The rule page that it works by.
    topic: ClassVar[str]
    # Parts of the rulebook that it depends on, besides that page's.
    also_reads: ClassVar[tuple[str, ...]] = ()
    # Whether it answers as the user types. Not for a form that is invalid until it is filled in.
    live: ClassVar[bool] = False
    rolls: ClassVar[bool] = False

    def __init__(self, rules: Rules, query: QueryDict | None = None) -> None:
        super().__init__(query)
        self.rules = rules
        for each in self.fields.values():
            if isinstance(each, Named):
                each.offer(rules)

    def answer(self, given: dict[str, Any]) -> Answer:
        """May raise a `Refusal` that names the field at fault."""
        raise NotImplementedError

    def roll(self, given: dict[str, Any]) -> dict[str, Faces]:
        """Faces for each dice field, where it `rolls`. Only the valid fields are given."""
        raise NotImplementedError

    def run(self) -> Answer | None:
        """The answer, or None with the reasons among the form's errors."""
        if self.is_valid():
            try:
                return self.answer(self.cleaned_data)
            except Refusal as refusal:
                add_refusal(self, refusal)
        return None
