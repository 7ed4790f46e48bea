"""A character's life in a few lines, and as a wanted poster."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from posses.core.cards import PosseCard
from posses.core.pages import card_in
from posses.core.seats import Seat, seated
from posses.models import Appearance, Kill, Member, Result, Status
from rules.engine.characters import CharacterCard
from rules.engine.words import counted, day, listed

# The poster's reward is for show, and no rule pays it.
REWARD_A_KILL, REWARD_A_LEVEL = 5, 10
_MOST_VICTIMS = 3
_TIMES = {1: "once", 2: "twice"}


@dataclass(frozen=True, slots=True)
class Life:
    battles: str
    kills: str
    scars: str
    # Whoever has taken them out most often, and lately if that is a tie.
    nemesis: Member | None
    grudge: str
    reward: int


def _times(count: int) -> str:
    return _TIMES.get(count) or f"{count} times"


def _battles(member: Member) -> str:
    fought = Appearance.objects.filter(member=member, fielded=True, outing__status=Status.SETTLED)
    rows = list(fought.values_list("outing__date", "outing__result", "casualty__void"))
    if not rows:
        return "Has yet to see a battle through."
    wins, falls = sum(e[1] == Result.WIN for e in rows), sum(e[2] is False for e in rows)
    told = f"Has fought {counted(len(rows), 'battle')} since {day(min(e[0] for e in rows))}"
    fallen = f"Taken Out of Action {_times(falls)}" if falls else "Never Taken Out of Action"
    return f"{told}, and won {wins or 'none'}. {fallen}."


def _kills(made: list[Kill]) -> str:
    victims = Counter(each.victim_name for each in made if each.victim_name)
    named = [name + f" ({_times(n)})" * (n > 1) for name, n in victims.most_common(_MOST_VICTIMS)]
    told = f"Has taken out {counted(sum(each.count for each in made), 'foe')}"
    return (f"{told}, among them {listed(named)}." if named else f"{told}.") if made else ""


def life_of(card: PosseCard, shown: CharacterCard) -> Life:
    member = card.members[shown.number]
    involved = Q(appearance__member=member) | Q(victim=str(member.number))
    kills = Kill.objects.filter(
        involved, world=member.world_id, void=False, appearance__outing__status=Status.SETTLED
    )
    rows = list(kills.select_related("appearance__member__posse").defer("appearance__facts"))
    made = [each for each in rows if each.appearance.member_id == member.pk]
    killers = Counter(e.appearance.member for e in reversed(rows) if e.appearance.member != member)
    nemesis, grudge = None, ""
    for nemesis, falls in killers.most_common(1):
        repaid = sum(each.victim == str(nemesis.number) for each in made)
        grudge = f"has taken {member.name} out {_times(falls)}"
        grudge += f", and been paid back {_times(repaid)}." if repaid else ", and has yet to pay."
    scars = [f"{each.name} ({each.row.location})" for each in shown.hurts if each.hurt.permanent]
    return Life(
        _battles(member),
        _kills(made),
        f"Scarred for life: {listed(scars)}." if scars else "",
        nemesis,
        grudge,
        REWARD_A_KILL * shown.facts.kills + REWARD_A_LEVEL * shown.level,
    )


@seated
def wanted(request: HttpRequest, seat: Seat, posse: int, number: int) -> HttpResponse:
    card = card_in(seat, posse)
    shown = next((e for e in (*card.characters, *card.former) if e.number == number), None)
    if not isinstance(shown, CharacterCard):
        raise Http404
    context = {
        "seat": seat,
        "section": "posses",
        "card": card,
        "shown": shown,
        "member": card.members[number],
        "life": life_of(card, shown),
        "rates": (REWARD_A_KILL, REWARD_A_LEVEL),
    }
    return render(request, "campaigns/seasons/wanted.html", context)
