from django.http import HttpRequest, HttpResponse

from posses.core.seats import Seat, keeper
from posses.core.submitting import posted, submit
from posses.models import Posse
from posses.wounds.services import choose_injury
from trailboss.web.forms import Form, RowNumber, hidden_choice


class ChoiceForm(Form):
    source = RowNumber()
    choice = hidden_choice(["new", "existing"])


@keeper
def choose(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    return submit(
        request,
        seat,
        ChoiceForm(posted(request)),
        lambda values: choose_injury(seat, posse, number, **values),
        home=posse.get_absolute_url(),
    )
