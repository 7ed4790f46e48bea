from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from posses.journal.reading import entries_of
from posses.models import JournalEntry, Member, Posse
from posses.pages import page_of
from posses.seats import Seat, seated
from trailboss.forms import Form, RowNumber


class FilterForm(Form):
    battle = RowNumber(required=False)

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        posses = Posse.objects.filter(world=seat.world).order_by("name")
        self._add("posse", "Posse", posses.values_list("number", "name"))
        members = Member.objects.filter(world=seat.world, void=False).order_by("name")
        if posse := self._number("posse"):
            members = members.filter(posse__number=posse)
        self._add("member", "Character", members.values_list("number", "name"))
        self._add("kind", "Kind", JournalEntry.Kind.choices)

    def _add(self, name: str, label: str, choices: Any) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=[("", "All"), *choices], required=False
        )

    def _number(self, name: str) -> int | None:
        try:
            return int(self.fields[name].clean(self.data.get(name)) or 0)
        except forms.ValidationError:
            return None


@seated
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = FilterForm(request.GET, seat)
    # A filter that no longer fits, such as another posse's character, is simply dropped.
    form.is_valid()
    form.errors.clear()
    asked = {name: value for name, value in form.cleaned_data.items() if value}
    kind = asked.pop("kind", None)
    entries = entries_of(seat.world, map(int, asked.values()))
    page = page_of(request, entries.filter(kind=kind) if kind else entries)
    context = {"seat": seat, "section": "journal", "form": form, "page": page}
    return render(request, "posses/journal.html", context)
