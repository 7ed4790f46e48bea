from typing import Any

from campaigns.front.gazette.issue import Issue
from campaigns.front.gazette.services import edits_version
from campaigns.models.nights import ACCOUNT_LENGTH, EDITORIAL_LENGTH, HEADLINE_LENGTH
from posses.core.submitting import EditForm
from trailboss.web.forms import Prose, Text, tick


class AccountForm(EditForm):
    account = Prose("Your side of it", ACCOUNT_LENGTH, help_text="The gazette prints it.")


class IssueForm(EditForm):
    """A headline that is left empty is the gazette's own."""

    editorial = Prose("Editorial", EDITORIAL_LENGTH)
    advertisement = tick("Strike the advertisement")

    def __init__(self, data: Any, issue: Issue) -> None:
        night, self._items = issue.night, issue.items
        initial = {"was": edits_version(night), "editorial": night.editorial}
        super().__init__(data, initial=initial | {"advertisement": not issue.advertisement})
        for each in self._items:
            own = night.headlines.get(each.version, "")
            headline = Text("Your headline", HEADLINE_LENGTH, required=False, initial=own)
            self.fields[f"headline-{each.version}"] = headline
            self.fields[f"strike-{each.key}"] = tick("Strike it", initial=each.key in night.struck)
        # So that only what this person changes is saved, beside another's changes.
        for name, field in self.fields.items():
            field.show_hidden_initial = name != "was"

    def rows(self) -> list[tuple[Any, Any, Any]]:
        return [(e, self[f"headline-{e.version}"], self[f"strike-{e.key}"]) for e in self._items]

    def edits(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}

        def named(prefix: str) -> dict[str, Any]:
            return {k.removeprefix(prefix): v for k, v in changed.items() if k.startswith(prefix)}

        struck = named("strike-") | {k: v for k, v in changed.items() if k == "advertisement"}
        edits = {"editorial": changed.get("editorial"), "headlines": named("headline-")}
        return edits | {"struck": struck, "was": self.cleaned_data["was"]}
