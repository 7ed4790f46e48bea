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
        self._unseen = set(night.struck) - {"advertisement", *(each.key for each in self._items)}
        for each in self._items:
            own = night.headlines.get(each.version, "")
            headline = Text("Your headline", HEADLINE_LENGTH, required=False, initial=own)
            self.fields[f"headline-{each.version}"] = headline
            self.fields[f"strike-{each.key}"] = tick("Strike it", initial=each.key in night.struck)

    def rows(self) -> list[tuple[Any, Any, Any]]:
        return [(e, self[f"headline-{e.version}"], self[f"strike-{e.key}"]) for e in self._items]

    def edits(self) -> dict[str, Any]:
        values = self.cleaned_data
        struck = [each.key for each in self._items if values[f"strike-{each.key}"]]
        typed = {each.version: values[f"headline-{each.version}"] for each in self._items}
        return {
            "editorial": values["editorial"],
            "headlines": {version: text for version, text in typed.items() if text},
            "struck": [*struck, *self._unseen, *["advertisement"] * values["advertisement"]],
            "was": values["was"],
        }
