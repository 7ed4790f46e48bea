from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.battles.core.stale import StepForm
from campaigns.frontier.travel import services
from campaigns.frontier.travel.forms import DeclineForm, JourneyForm, PlaceForm
from campaigns.frontier.travel.routes import forecast, journey_of, next_ride, pace_on, rerouted
from campaigns.map.drawing import draw
from campaigns.map.hex_map import HexMap, load_map
from campaigns.models.map import Leg, Meeting, Traveller
from posses.core.cards import PosseCard
from posses.core.pages import card_in, page_of, posse_page
from posses.core.seats import Seat, game_master, keeper, posse_in, seated
from posses.core.submitting import Values, done, posted, submit
from posses.models import Posse
from rules.engine.refusal import Refusal
from rules.engine.travel import Journey, gaits_of
from trailboss.text.sorting import name_key
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done


def _town_names(hex_map: HexMap) -> list[str]:
    return sorted((town.name for town in hex_map.towns.values()), key=name_key)


def _proposal(
    seat: Seat, hex_map: HexMap, card: PosseCard, now: Journey, form: JourneyForm
) -> Values:
    """What the form's journey would take, or what is in its way."""
    if not form["to"].data or not form.is_valid():
        return {}
    shown: Values = {}
    try:
        stops = services.stops_at(hex_map, now.cell, form.places)
        usual = services.planned(hex_map, card, now, stops, 0, 0)
        shown = {
            "bound_for": hex_map.name(stops[-1]),
            "route": usual.route,
            "stops": stops,
            "usual": forecast(hex_map, card, usual, seat.world.now),
        }
        chosen = (
            services.planned(hex_map, card, now, stops, *form.march) if form.march[0] else usual
        )
        shown["ahead"] = forecast(hex_map, card, chosen, seat.world.now)
    except Refusal as refusal:
        shown["obstacle"] = str(refusal)
    return shown


def _under_way(
    seat: Seat, hex_map: HexMap, card: PosseCard, now: Journey, stops: list[int]
) -> Values:
    if not now.route:
        return {}
    shown: Values = {"goal": hex_map.name(now.route[-1]), "route": now.route, "stops": stops}
    try:
        onward = rerouted(hex_map, now, stops)
        shown |= {
            "route": onward.route,
            "cut": onward != now,
            "due": forecast(hex_map, card, onward, seat.world.now),
        }
    except Refusal as refusal:
        shown["stuck"] = str(refusal)
    return shown


@seated
def trail(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    card, hex_map = card_in(seat, posse), load_map(seat.world)
    if request.method == "POST":
        seat.require_keeper(card.posse)
    if hex_map is None:
        return go_to(request, seat.url_to("map"))
    today = next_ride(seat.world.now)
    pace = pace_on(card, today)
    form = JourneyForm(posted(request) or request.GET, card.rules, pace)
    if "weigh" in request.POST:
        return go_to(request, reverse("trail", args=[seat.world.pk, posse], query=form.query()))

    def page() -> Values:
        row = Traveller.objects.filter(posse=card.posse).first()
        now = journey_of(hex_map, card, row)
        shown = _under_way(seat, hex_map, card, now, row.stops if row else [])
        shown |= _proposal(seat, hex_map, card, now, form)
        legs = list(Leg.objects.filter(posse=card.posse, void=False).order_by("-number"))
        chart = draw(
            seat.world,
            hex_map,
            focus=card.posse.number,
            route=(now.cell, *shown["route"]) if "route" in shown else (),
            trail=[leg.cells for leg in legs],
            marks=shown.get("stops", ()),
        )
        if request.method != "POST" and not form["to"].data:
            form.errors.clear()
        return {
            **posse_page(seat, card),
            **shown,
            "tab": "trail",
            "chart": chart,
            "here": hex_map.name(now.cell),
            "journey": now,
            "course": services.course(now.cell, now.route),
            "carried": int(now.carried),
            "towns": _town_names(hex_map),
            "gaits": gaits_of(card.rules, card.characters, card.mounts, today),
            "pace": pace,
            "page": page_of(request, legs, 15),
        }

    return submit(
        request,
        seat,
        form,
        lambda _: services.set_out(
            seat, card.posse, form.places, *form.march, was=request.POST.get("was")
        ),
        home=card.posse.url_to("trail"),
        template="campaigns/frontier/travel/trail.html",
        page=page,
    )


@keeper
def halt(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    form, home = StepForm(posted(request)), posse.url_to("trail")
    return submit(request, seat, form, lambda sent: services.halt(seat, posse, **sent), home=home)


@game_master
def place(request: HttpRequest, seat: Seat, posse: int) -> HttpResponse:
    row = posse_in(seat, posse)

    def page() -> Values:
        hex_map = load_map(seat.world)
        return {"towns": _town_names(hex_map) if hex_map else []}

    return submit(
        request,
        seat,
        PlaceForm(posted(request), initial={"to": request.GET.get("to", "")}),
        lambda values: services.place(seat, row, **values),
        home=row.url_to("trail"),
        template="campaigns/frontier/travel/place.html",
        page=page,
        title=f"Place {row.name}",
        verb="Place it",
    )


@seated
def answer(request: HttpRequest, seat: Seat, number: int, fights: bool) -> HttpResponse:
    meeting = get_object_or_404(Meeting, world=seat.world, number=number)
    own = Posse.objects.filter(world=seat.world, owner=seat.user, number__in=meeting.numbers)
    if not (seat.is_game_master or ((seat.players_settle or not fights) and own.exists())):
        raise PermissionDenied("That is for a game master, or for the players who met.")

    def act(values: Values) -> Done:
        if not fights:
            return done(services.decline(seat, number, **values))
        entry = services.fight(seat, number, **values)
        return done(entry, seat.url_to("battle", entry.data["battle"]))

    form = (StepForm if fights else DeclineForm)(posted(request))
    return submit(request, seat, form, act, home=seat.url_to("calendar"))
