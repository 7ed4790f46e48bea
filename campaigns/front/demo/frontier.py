"""The demo's jobs, claims and downtime."""

import random
from contextlib import suppress
from datetime import timedelta

from campaigns.front.demo.player import Player
from campaigns.frontier.claims import challenges
from campaigns.frontier.claims import services as claims
from campaigns.frontier.claims.holders import load_record
from campaigns.frontier.downtime import services as downtime
from campaigns.frontier.downtime.choices import choices_for
from campaigns.frontier.jobs import services as jobs
from campaigns.frontier.jobs.writing import write
from campaigns.map.hex_map import require_map
from campaigns.map.services import add_place
from campaigns.models.frontier import Job
from campaigns.models.map import Place
from posses.core.seats import Seat
from rules.engine.refusal import Refusal

_MONTH = timedelta(days=30)
_TAUNT = "Nice place. Be a shame if somebody better had it"


def take_on_opposition(player: Player, *, for_a_claim: bool) -> int | None:
    """Plans a job or the fight for a guarded claim, and returns its number, if one can be had."""
    seat, posse, record = player.seat, player.posse, load_record(player.seat.world)
    guarded = [number for number in record.claims if not record.holder(number)]
    posted = Job.objects.filter(world=seat.world, on_board=True, void=False)
    for number in guarded if for_a_claim else posted.values_list("number", flat=True):
        with suppress(Refusal):
            entry = (claims.attack if for_a_claim else jobs.take)(seat, posse, number)
            return int(entry.data["battle"])
    return None


def stake_a_claim(sheriff: Seat, battle: int, players: list[Player]) -> None:
    for holder, rival in zip(players, reversed(players), strict=True):
        for claim in holder.card.posse.holdings[:1] if rival is not holder else ():
            claims.stake(sheriff, battle, f"{claim.number}-{rival.posse.number}")
            return


def spend_downtime(player: Player, rng: random.Random) -> None:
    choices = [each for each in choices_for(player.card, [], "").values() if not each.obstacle]
    choice = rng.choice(choices)
    option = rng.choice(list(choice.options)[:2]) if choice.options else ""
    downtime.take(player.seat, player.posse, choice.slug, option, rng=rng)
    player.look_again()


def dress_the_map(sheriff: Seat, players: list[Player]) -> None:
    """A hidden place, a haul on its way, and a job that needs no ride."""
    hex_map, today = require_map(sheriff.world), sheriff.world.date
    start = hex_map.row.start
    near = next(cell for cell in hex_map.grid.neighbours(start) if hex_map.costs[cell])
    text = "A lady's hatbox, wedged in a Titan's footprint. It clinks."
    add_place(sheriff, Place.Kind.NOTE, "The Hatbox", near, text, hidden=True, money=7)
    towns = [town.name for cell, town in hex_map.towns.items() if cell != start]
    job = {"last_day": today + _MONTH, "threat": "fair", "reward": None, "anywhere": True}
    job |= {"where": hex_map.name(start), "band": "the-dunmore-gang", "kind": "bounty"}
    notice = "The Dunmores have stolen the jail. The prisoners were in it. Bring back either."
    write(sheriff, job | {"name": "Have You Seen Our Jail?", "notice": notice, "goal": ""})
    notice = "One church bell, cracked. The parson asks that you not ring it on the way."
    haul = write(sheriff, job | {"name": "For Whom It Tolls", "notice": notice, "goal": towns[0]})
    with suppress(Refusal):
        jobs.take(players[-1].seat, players[-1].posse, haul.notes[0]["number"])


def leave_a_challenge(sheriff: Seat, players: list[Player]) -> None:
    record = load_record(sheriff.world)
    for claim, holder in record.holdings.holders.items():
        for rival in [each for each in players if each.posse.number != holder][:1]:
            with suppress(Refusal):
                claims.waive(sheriff, claim, anywhere=True)
                challenges.challenge(rival.seat, rival.posse, holder, claim, taunt=_TAUNT)
                return
