import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from posses.core.pages import kept_card, posse_page
from posses.core.polling import posse_polled
from posses.core.seats import Seat, keeper, seated
from posses.core.submitting import posted, submit, tap
from posses.models import Item, Posse
from posses.shop import services
from posses.shop.buying import holding_problems
from posses.shop.comparing import comparison, weapon_groups
from posses.shop.expected_damage import odds_by_weapon
from posses.shop.forms import (
    ARMORS,
    BrowseForm,
    BuyForm,
    HandOverForm,
    MatchupForm,
    PriceForm,
    UpgradeForm,
)
from posses.shop.shelves import AISLES, front_shelf, offers_for, upgrades_for
from trailboss.web.htmx import page_behind


@seated
@posse_polled
def shop(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card, form = kept_card(seat, posse), BrowseForm(request.GET)
    filters = form.filters()
    buyer, matchup = form.matchup_in(card)
    context = {"form": form, "filters": filters, "buyer": buyer, "aisles": AISLES, "tab": "shop"}
    context |= {"matchup": matchup, "armors": ARMORS}
    band_odds = odds_by_weapon(matchup)
    offers = offers_for(card, buyer, filters)
    front = offers if filters["q"] else front_shelf(offers, request.headers.get("X-Shelf"))
    anchors = {each.anchor for each in front}
    rest = sorted((e for e in offers if e.anchor not in anchors), key=lambda e: bool(e.problems))
    for name, shelf in (("offers", front), ("rest", rest)):
        context[name] = [(e, band_odds[e.slug] if e.kind == "weapon" else ()) for e in shelf]
    context["shelf"] = json.dumps({"X-Shelf": " ".join(sorted(anchors))})
    context["more_to_buy"] = sum(not each.problems for each in rest)
    return render(request, "posses/shop/shop.html", posse_page(seat, card) | context)


@seated
def compare(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card = kept_card(seat, posse)
    buyer, matchup = MatchupForm(request.GET).matchup_in(card)
    groups = weapon_groups(card, buyer)
    context = {"buyer": buyer, "matchup": matchup, "armors": ARMORS, "groups": groups}
    context |= comparison(
        matchup, groups, request.GET.get("first", ""), request.GET.get("second", "")
    )
    return render(request, "posses/shop/compare.html", posse_page(seat, card) | context)


@keeper
def buy(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    return submit(
        request,
        seat,
        BuyForm(posted(request)),
        lambda values: services.buy(seat, posse, **values),
        home=posse.url_to("shop"),
    )


@seated
def item(request: HttpRequest, seat: Seat, posse: int, number: int) -> HttpResponse:
    card = kept_card(seat, posse)
    if number not in card.items:
        get_object_or_404(Item, posse=card.posse, number=number)
        if not len(messages.get_messages(request)):
            messages.info(request, "The posse no longer has that.")
        return redirect(card.posse)
    piece, holder = card.item(number)
    receipt = card.receipt(number)
    context = {
        "item": piece,
        "holder": holder,
        "receipt": receipt,
        "upgrades": upgrades_for(card, piece),
        "refundable": [
            row for row in receipt.purchases[1:] if row.number not in card.battle_tested
        ],
        "takers": [
            (each, holding_problems(card, each, piece))
            for each in card.characters
            if each is not holder
        ],
    }
    return render(request, "posses/shop/item.html", posse_page(seat, card) | context)


@keeper
def upgrade(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return submit(
        request,
        seat,
        UpgradeForm(posted(request)),
        lambda values: services.upgrade(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )


@keeper
def refund_upgrade(
    request: HttpRequest, seat: Seat, posse: Posse, number: int, purchase: int
) -> HttpResponse:
    home = posse.get_absolute_url()
    return tap(request, seat, lambda: services.refund_upgrade(seat, posse, number, purchase), home)


@keeper
def sell(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    home = posse.get_absolute_url()
    own_pages = (posse.url_to("item", number), posse.url_to("member", number))
    return submit(
        request,
        seat,
        PriceForm(posted(request)),
        lambda values: services.sell(seat, posse, number, **values),
        home=home,
        # The page of a thing that is sold has nothing left to show.
        onward=home if page_behind(request).startswith(own_pages) else "",
    )


@keeper
def hand_over(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return submit(
        request,
        seat,
        HandOverForm(posted(request)),
        lambda values: services.hand_over(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )
