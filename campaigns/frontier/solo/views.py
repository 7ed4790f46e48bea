from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.frontier.solo import services
from posses.core.seats import Seat, game_master
from posses.core.submitting import Values, posted, submit, tap
from rules.engine.ready import legal_posses
from rules.engine.rulebook import default_rules
from trailboss.accounts.access import user_of
from trailboss.web.forms import Form, chips
from trailboss.web.idempotency import Done


class RideAloneForm(Form):
    ready = chips(
        "Posse",
        lambda: {slug: each.name for slug, each in legal_posses(default_rules()).items()},
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Tap one of these posses."),
    )


@login_required
def ride_alone(request: HttpRequest) -> HttpResponse:
    def begin(values: Values) -> Done:
        posse = services.ride_alone(user_of(request), values["ready"])
        return Done("", reverse("jobs", args=[posse.world_id]))

    return submit(
        request,
        None,
        RideAloneForm(posted(request)),
        begin,
        home=reverse("home"),
        template="campaigns/frontier/solo/ride_alone.html",
        ready=legal_posses(default_rules()),
        frontier=default_rules().frontier,
    )


@game_master
def begin_again(request: HttpRequest, seat: Seat) -> HttpResponse:
    return tap(request, seat, lambda: services.begin_again(seat), seat.url_to("jobs"))
