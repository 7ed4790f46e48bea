"""Offering a running campaign what the default rules have gained since it began."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.club.house_rules import publishing
from posses.core.acts import Act, Unchanged, service
from posses.core.seats import Seat, game_master
from posses.core.submitting import posted, submit_previewed, tap
from posses.core.waiting import Task
from posses.models import JournalEntry, World
from rules.editing.additions import ADDITIONS, Addition
from rules.editing.shape import default_data, title_of
from rules.engine.rulebook import Rules
from trailboss.web.forms import Form


def _is_waiting(world: World, addition: Addition) -> bool:
    declined = JournalEntry.objects.filter(
        world=world, kind=JournalEntry.Kind.RULES, data__declined=addition.slug
    )
    return addition.never_held(world.rules) and not declined.exists()


def addition_tasks(seat: Seat) -> Iterator[Task]:
    for each in ADDITIONS.values():
        if seat.is_game_master and _is_waiting(seat.world, each):
            url = seat.url_to("add_to_rules", each.slug)
            yield Task(f"New: add {each.noun} to your rules", url, "icon-book")


@service
def decline(act: Act, addition: Addition) -> JournalEntry:
    """It leaves the waiting list, and stays on offer under Rules."""
    if not _is_waiting(act.world, addition):
        raise Unchanged
    text = f"The rules stay without {addition.noun}, which can still be added under Rules."
    return act.record(JournalEntry.Kind.RULES, text, [], declined=addition.slug)


def _addition(slug: str) -> Addition:
    if slug not in ADDITIONS:
        raise Http404
    return ADDITIONS[slug]


@game_master
def add(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    addition = _addition(slug)
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: publishing.add(seat, addition),
        home=seat.url_to("campaign_rules"),
        title=f"Add {addition.noun}",
        confirm=f"Add {addition.noun}",
        section="rules",
        template="campaigns/club/house_rules/addition.html",
        addition=addition,
        page=lambda: {
            "on_offer": addition.on_offer(seat.world.rules),
            "waiting": _is_waiting(seat.world, addition),
            "counts": [
                f"{len(default_data()[name])} {title_of(Rules, name)}" for name in addition.tables
            ]
            if addition.never_held(seat.world.rules) or not addition.switched_off(seat.world.rules)
            else [],
        },
    )


@game_master
def put_off(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    addition = _addition(slug)
    return tap(request, seat, lambda: decline(seat, addition), seat.url)
