from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.club.forms import SwitchForm
from campaigns.club.seats import campaign_of
from campaigns.club.share_links import set_gazette_link
from campaigns.files.photos.views import photo_file
from campaigns.files.sharing.formats import FORMATS, Document, Point, Section
from campaigns.front.gazette import services
from campaigns.front.gazette.forms import AccountForm, IssueForm
from campaigns.front.gazette.issue import ISSUE, Issue
from campaigns.models.nights import GameNight
from campaigns.models.sharing import ShareLink
from campaigns.seasons.nights.listing import issues_in, nights_of
from posses.core.acts import version_hash
from posses.core.seats import Seat, game_master, keeper, seated
from posses.core.submitting import Values, posted, submit
from posses.models import Outing, Posse
from rules.engine.words import counted, day
from trailboss.ops.snapshots import snapshot
from trailboss.text.markdown import as_words
from trailboss.web.addresses import site_link


def _night_in(seat: Seat, number: int) -> GameNight:
    return get_object_or_404(
        GameNight.objects.select_related("link"), world=seat.world, number=number
    )


def as_text(issue: Issue, link: str) -> str:
    sections = [
        Section(
            each.headline,
            [each.text, *(f"{posse}: “{as_words(text)}”" for posse, text in each.accounts)],
        )
        for each in issue.stories
    ]
    places = "\n".join(
        f"{e.place}. {e.posse.name}, {counted(e.points, 'point')}" for e in issue.standings
    )
    more = [
        Section("Other results", points=[Point(each.summary) for each in issue.results]),
        Section("In brief", points=[Point(each.headline, each.text) for each in issue.briefs]),
        Section("From the editor", [*filter(None, [as_words(issue.night.editorial)])]),
        Section("Standings", [*filter(None, [places])]),
        Section("What comes next", [" ".join(issue.coming), *filter(None, [link])]),
    ]
    sections += [each for each in more if each.points or each.paragraphs]
    title = f"{issue.name}, No. {issue.number}, {day(issue.night.day)}"
    return FORMATS["text"].write(Document(title, sections))


@seated
def latest(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign_of(seat)
    issues = issues_in(nights_of(seat.world))
    return redirect(issues[-1].url_to("issue") if issues else seat.url_to("nights"))


@seated
def issue(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    night = _night_in(seat, number)
    if not night.ended_at:
        return redirect(night)
    shown, row = ISSUE.of(seat.world, number, night=night), getattr(night, "link", None)
    link = site_link(reverse("shared_issue", args=[row.token]), request) if row else ""
    context = {"seat": seat, "section": "campaign", "issue": shown, "link": link}
    context["text"] = as_text(shown, link)
    return render(request, "campaigns/front/gazette/issue.html", context)


def _shared_issue(token: str) -> Issue:
    links = ShareLink.objects.select_related("night", "world__campaign")
    with snapshot():
        link = get_object_or_404(links, token=token, night__ended_at__isnull=False)
        assert link.night
        return ISSUE.of(link.world, link.night.number, night=link.night)


@require_safe
def shared_photo(request: HttpRequest, token: str, number: int, size: str) -> HttpResponse:
    shown = _shared_issue(token)
    if number not in shown.photos:
        raise Http404
    return photo_file(shown.night.world_id, number, size)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    shown = _shared_issue(token)
    context = {"issue": shown, "token": token, "site": site_link("/", request).removesuffix("/")}
    response = render(request, "campaigns/front/gazette/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@game_master
def link(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    night = _night_in(seat, number)
    return submit(
        request,
        seat,
        SwitchForm(posted(request)),
        lambda values: set_gazette_link(seat, night, on=values["on"]),
        home=night.url_to("issue"),
    )


@game_master
def edit(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    night = _night_in(seat, number)
    if not night.ended_at:
        return redirect(night)
    form = IssueForm(posted(request), ISSUE.of(seat.world, number, night=night))
    return submit(
        request,
        seat,
        form,
        lambda _: services.edit(seat, number, **form.edits()),
        home=night.url_to("issue"),
        template="campaigns/front/gazette/edit.html",
        title="Edit this issue",
        lead="Your headline stands until a correction changes the result behind it.",
        section="campaign",
    )


@keeper
def account(request: HttpRequest, seat: Seat, posse: Posse, battle: int) -> HttpResponse:
    if (outing := Outing.objects.filter(posse=posse, battle=battle).first()) is None:
        raise Http404
    initial: Values = {"account": outing.account, "was": version_hash(outing.account)}
    return submit(
        request,
        seat,
        AccountForm(posted(request), initial=initial),
        lambda values: services.tell(seat, posse, battle, **values),
        home=seat.url_to("battle", battle),
        title=outing.title,
        lead=f"As {posse.name} would have it told.",
        section="battles",
    )
