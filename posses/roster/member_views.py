"""One character or dinomount."""

from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.core.pages import card_in, page_of, posse_page
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import posted, submit, tap
from posses.journal.lines import latest_about
from posses.models import FOUGHT, Appearance, Member, Outing, Posse
from posses.roster import services
from posses.roster.forms import MemberForm, RetireForm, ReviveForm, RiderForm
from posses.wounds.words import appearance_words
from rules.engine.characters import CharacterCard


def member_in(card: PosseCard, number: int) -> Member:
    if number not in card.members:
        raise Http404
    return card.members[number]


@seated
def member(request: HttpRequest, seat: Seat, posse: int, number: int) -> HttpResponse:
    card = card_in(seat, posse)
    row = member_in(card, number)
    shown = next(each for each in (*card.roster, *card.former) if each.number == number)
    battles = page_of(
        request,
        Appearance.objects.filter(member=row, outing__status__in=FOUGHT)
        .select_related("outing", "casualty")
        .defer("facts")
        .order_by(*(f"-outing__{name}" for name in Outing.ORDER)),
        15,
        card.service[number].outings,
    )
    context = posse_page(seat, card) | {
        "member": row,
        "shown": shown,
        "page": battles,
        "battles": [(each, appearance_words(card.rules, row, each)) for each in battles],
        "entries": latest_about(seat, number, 8),
    }
    context["keeps"] = context["keeps"] and not row.left_on
    if isinstance(shown, CharacterCard):
        context["saddle"] = card.saddle(shown)
    else:
        context |= {"mount": shown, "rider": card.rider_of(shown)}
        context["receipt"] = None if row.left_on else card.receipt(number)
    return render(request, "posses/roster/member.html", context)


@keeper
def edit(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    card = load_card(posse)
    row = member_in(card, number)
    initial = {**model_to_dict(row), "was": services.member_version(row)}
    return submit(
        request,
        seat,
        MemberForm(posted(request), card, row, initial=initial),
        lambda values: services.edit_member(seat, posse, number, **values),
        home=posse.url_to("member", number),
        title=f"Edit {row.name}",
    )


@keeper
def lead(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    home = posse.get_absolute_url()
    return tap(request, seat, lambda: services.change_leader(seat, posse, number), home)


@keeper
def retire(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    card = load_card(posse)
    row = member_in(card, number)
    return submit(
        request,
        seat,
        RetireForm(posted(request), card, row),
        lambda values: services.retire(seat, posse, number, **values),
        home=posse.url_to("member", number),
        onward=card.url,
        template="posses/roster/retire.html",
        title=f"Part with {row.name}",
        receipt=None if row.left_on else card.receipt(number),
    )


@keeper
def rider(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return submit(
        request,
        seat,
        RiderForm(posted(request)),
        lambda values: services.assign_rider(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )


@keeper
def revive(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    form = ReviveForm(posted(request))
    # The owner of a lone posse is its game master, and may give that word too.
    if form.is_valid() and form.cleaned_data["free"]:
        seat.require_game_master()
    return submit(
        request,
        seat,
        form,
        lambda values: services.revive(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )
