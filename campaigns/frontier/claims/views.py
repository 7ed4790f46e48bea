from collections.abc import Iterable
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.battles.core.access import battle_game_master
from campaigns.battles.core.loading import load_lineup
from campaigns.club.polling import polled
from campaigns.club.seats import campaign_of
from campaigns.frontier.claims import challenges, forms, services
from campaigns.frontier.claims.history import STORY
from campaigns.frontier.claims.waiting import with_a_say
from campaigns.frontier.core.fights import foes_for, why_no_fight
from campaigns.frontier.core.pages import frontier_page
from campaigns.frontier.core.sites import Ride
from campaigns.models import Battle
from campaigns.models.frontier import Challenge, Claim, Threat
from posses.core.pages import page_of
from posses.core.seats import Seat, game_master, keeper, posse_in, seated
from posses.core.submitting import Values, done, posted, submit, submit_previewed, tap
from posses.models import JournalEntry, Posse
from rules.engine.claims import Holding, advantage_of
from rules.engine.schema.frontier import ClaimKind
from trailboss.web.forms import Form
from trailboss.web.idempotency import Done


class ClaimCard(NamedTuple):
    claim: Claim
    kind: ClaimKind | None
    gives: str
    holder: Posse | None
    ride: Ride | None


def _holders(posses: Iterable[Posse]) -> dict[int, Posse]:
    return {each.number: posse for posse in posses for each in posse.holdings}


def _card(page: dict[str, Any], claim: Claim, holders: dict[int, Posse]) -> ClaimCard:
    rules, rider = page["rules"], page["rider"]
    return ClaimCard(
        claim,
        rules.claim_kinds.get(claim.kind),
        advantage_of(rules, Holding(claim.number, claim.name, claim.kind)).words(rules),
        holders.get(claim.number),
        rider.ride_to(claim) if rider else None,
    )


@seated
@polled
def claims(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = frontier_page(request, seat, "claims")
    holders, own = _holders(page["posses"].values()), page["card"].posse if page["card"] else None
    rows = sorted(
        Claim.objects.filter(world=seat.world),
        key=lambda each: (not own or holders.get(each.number) != own, each.number in holders),
    )
    page["page"] = page_of(request, rows)
    page["claims"] = [_card(page, each, holders) for each in page["page"]]
    return render(request, "campaigns/frontier/claims/claims.html", page)


@seated
@polled
def claim(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    page = frontier_page(request, seat, "claims")
    try:
        story = STORY.of(seat.world, number, posses=page["posses"])
    except Claim.DoesNotExist:
        raise Http404 from None
    row, card, rules = story.claim, page["card"], page["rules"]
    shown = _card(page, row, _holders(page["posses"].values()))
    page |= {
        "shown": shown,
        "claim": row,
        "where": page["hex_map"].name(row.cell) if page["hex_map"] and row.cell is not None else "",
        "band": rules.bands.get(row.band),
        "history": story.chapters,
        "declines": story.declines,
        "battle": story.battle,
        "is_challenged": bool(story.waiting),
        "challenges": with_a_say(seat, story.waiting, page["posses"]),
    }
    if card and not shown.holder:
        page["foes"] = foes_for(rules, row.band, Threat.FAIR, card.rating.value)
        page["obstacle"] = why_no_fight(card)
    elif card and shown.holder:
        page["obstacle"] = challenges.why_not_today(seat.world, row, shown.holder)
    if card and len(card.posse.claims) >= rules.frontier.most_claims:
        page["spare"] = card.posse.holdings
    return render(request, "campaigns/frontier/claims/claim.html", page)


def _claim_in(seat: Seat, number: int) -> Claim:
    return get_object_or_404(Claim, world=seat.world, number=number)


def _to_battle(seat: Seat, entry: JournalEntry) -> Done:
    return done(entry, seat.url_to("battle", entry.data["battle"]))


@keeper
def attack(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    def plan(values: Values) -> Done:
        return _to_battle(seat, services.attack(seat, posse, number, values["gives_up"] or 0))

    home = _claim_in(seat, number).get_absolute_url()
    return submit(request, seat, forms.AttackForm(posted(request)), plan, home=home)


@keeper
def give_up(request: HttpRequest, seat: Seat, posse: Posse, number: int) -> HttpResponse:
    row = _claim_in(seat, number)
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: services.give_up(seat, posse, number),
        home=row.get_absolute_url(),
        title=row.name,
        confirm="Give it up",
        section="frontier",
    )


@game_master
def hand_over(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    row, posses = _claim_in(seat, number), Posse.objects.filter(world=seat.world)
    riding, holder = (each for each in posses if not each.archived), _holders(posses).get(number)
    return submit_previewed(
        request,
        seat,
        forms.HandoverForm(posted(request), riding, holder.number if holder else 0),
        lambda values: services.hand_over(seat, number, **values),
        home=row.get_absolute_url(),
        title=f"Hand over {row.name}",
        confirm="Hand it over",
        section="frontier",
    )


@game_master
def waive(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    form, home = forms.WaiveForm(posted(request)), _claim_in(seat, number).get_absolute_url()
    return submit(request, seat, form, lambda sent: services.waive(seat, number, **sent), home=home)


@battle_game_master
def stake(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    lineup = load_lineup(seat.world, battle)
    sides = [[each.posse for each in side.lineup_posses] for side in lineup.sides]
    now = f"{battle.claim.number}-{battle.challenger}" if battle.claim else ""
    return submit(
        request,
        seat,
        forms.StakeForm(posted(request), services.stakes_in(battle, sides), now),
        lambda values: services.stake(seat, battle.number, values["stake"]),
        home=battle.get_absolute_url(),
        title="Stake a claim",
        lead="The challenger takes the claim if its side wins. A draw leaves it where it is.",
        section="battles",
    )


@keeper
def challenge(request: HttpRequest, seat: Seat, posse: Posse) -> HttpResponse:
    def issue(values: Values) -> JournalEntry:
        numbers = values["defender"], values["claim"] or 0, values["gives_up"] or 0
        return challenges.challenge(seat, posse, *numbers, values["taunt"], values["wager"])

    campaign_of(seat)
    form = forms.ChallengeForm(
        posted(request), posse, seat.world.rules, request.GET.get("rival", "")
    )
    words: Values = {"title": f"A challenge from {posse.name}", "verb": "Send the challenge"}
    words["lead"] = "If they accept, the battle is planned, and is paired first on a game night."
    words["section"] = "battles"
    return submit(request, seat, form, issue, home=seat.url, **words)


@seated
def answer(request: HttpRequest, seat: Seat, number: int, word: str) -> HttpResponse:
    row = get_object_or_404(Challenge, world=seat.world, number=number)
    if not seat.keeps(posse_in(seat, row.challenger if word == "withdraw" else row.defender)):
        raise PermissionDenied("That is for the posse's owner, or a game master.")
    if word == "accept":
        return tap(
            request, seat, lambda: _to_battle(seat, challenges.accept(seat, number)), seat.url
        )
    if word == "withdraw":
        return tap(request, seat, lambda: challenges.withdraw(seat, number), seat.url)
    if not (row.claim and row.state == row.State.WAITING and _would_forfeit(seat, row.claim)):
        return tap(request, seat, lambda: challenges.decline(seat, number), seat.url)
    return submit_previewed(
        request,
        seat,
        Form(posted(request)),
        lambda _: challenges.decline(seat, number),
        home=row.claim.get_absolute_url(),
        title=f"Forfeit {row.claim.name}?",
        confirm="Decline, and forfeit it",
        section="frontier",
    )


def _would_forfeit(seat: Seat, claim: Claim) -> bool:
    declined = STORY.of(seat.world, claim.number).declines
    return declined + 1 >= seat.world.rules.frontier.declines
