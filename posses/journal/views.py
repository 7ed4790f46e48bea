from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import Resolver404, resolve

from posses.core.pages import page_of
from posses.core.seats import Seat, seated
from posses.core.submitting import done, tap
from posses.journal import undoing
from posses.journal.lines import lines_of
from posses.journal.reading import entries_of
from posses.models import JournalEntry, Member, Posse
from trailboss.text.labels import distinct
from trailboss.text.sorting import name_key
from trailboss.text.typed import fold
from trailboss.web.forms import Form, RowNumber
from trailboss.web.htmx import page_behind
from trailboss.web.idempotency import Done


def _by_name(rows: list[tuple[int, str]]) -> list[tuple[int, str]]:
    labelled = zip((number for number, _ in rows), distinct(name for _, name in rows), strict=True)
    return sorted(labelled, key=lambda row: name_key(row[1]))


class FilterForm(Form):
    battle = RowNumber(required=False)

    def __init__(self, data: Any, seat: Seat) -> None:
        super().__init__(data)
        posses = Posse.objects.filter(world=seat.world).values_list("number", "name")
        self._add("posse", "Posse", _by_name(list(posses)))
        members = Member.objects.filter(world=seat.world, void=False)
        if posse := self._number("posse"):
            members = members.filter(posse__number=posse)
        rows = list(members.values_list("number", "name", "posse__name"))
        uses = Counter(fold(name) for _, name, _ in rows)
        named = [
            (number, f"{name}, of {of}" if uses[fold(name)] > 1 and not posse else name)
            for number, name, of in rows
        ]
        self._add("member", "Character", _by_name(named))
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
    shown = list(page)
    context["entries"] = lines_of(shown, undoing.undoable(seat, shown))
    return render(request, "posses/journal/journal.html", context)


@seated
def undo(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    if not seat.may_undo(get_object_or_404(JournalEntry, world=seat.world, number=number)):
        raise PermissionDenied("Only whoever did that, or a game master, can undo it.")

    def take_back() -> Done:
        entry = undoing.undo(seat, number)
        return done(entry, _instead_of(page_behind(request), seat))

    return tap(request, seat, take_back, seat.url_to("journal"))


def _instead_of(page: str, seat: Seat) -> str:
    """The roster, if the page is of a member whose recruiting has been undone."""
    try:
        parts = resolve(urlsplit(page).path).kwargs
    except Resolver404:
        return ""
    gone = Member.objects.filter(world=seat.world, number=parts.get("number", 0), void=True)
    return seat.url_to("roster", parts["posse"]) if "posse" in parts and gone.exists() else ""
