"""Steps on the frontier, for its tests."""

from datetime import timedelta

from campaigns.frontier.claims import challenges
from campaigns.frontier.claims import services as claims
from campaigns.frontier.claims.holders import load_record
from campaigns.frontier.downtime import services as downtime
from campaigns.frontier.jobs import services as jobs
from campaigns.frontier.jobs.writing import write
from campaigns.models.frontier import Challenge, Claim, Job
from tests.club import Fight


def board(club):
    return list(Job.objects.filter(world=club.world_id, on_board=True, void=False, struck=False))


def posted(club, **terms):
    """A job of the game master's: by default a fair fight against wolves."""
    usual = {"name": "Wolves", "notice": "", "threat": "fair", "reward": None, "kind": ""}
    usual |= {"band": "gray-mothers-pack", "goal": "", "anywhere": False}
    write(club.seat(), usual | {"last_day": club.world.date + timedelta(days=9)} | terms)
    return Job.objects.filter(world=club.world_id).latest("number")


def take(band, job):
    entry = jobs.take(band.seat, band.posse, job.number)
    return Fight(band.club, entry.data["battle"]) if "battle" in entry.data else entry


def finish(fight, result="win", falls=None):
    fight.start()
    fight.result(result)
    for name, faces in (falls or {}).items():
        fight.fall(name, faces)
    fight.settle()
    return fight


def claim_of(club, kind, place=0):
    """One of the campaign's claims, made to be of that kind."""
    claim = Claim.objects.filter(world=club.world_id)[place]
    claim.kind = kind
    claim.save()
    return claim


def hand(band, claim):
    return claims.hand_over(band.club.seat(), claim.number, band.number, "a deed")


def holder(club, claim):
    found = load_record(club.world).holder(claim.number)
    return found and found.name


def attack(band, claim, **how):
    entry = claims.attack(band.seat, band.posse, claim.number, **how)
    return Fight(band.club, entry.data["battle"])


def staked(challenger, defender, claim, result="win"):
    """A settled battle. `result` is the challenger's."""
    club = challenger.club
    fight = club.set_up(challenger, defender, start=False)
    claims.stake(club.seat(), fight.number, f"{claim.number}-{challenger.number}")
    return finish(fight, result)


def call_out(band, rival, claim=None, **how):
    challenges.challenge(band.seat, band.posse, rival.number, claim.number if claim else 0, **how)
    return Challenge.objects.filter(world=band.club.world_id).latest("number").number


def spend(band, action, option="", die=None):
    return downtime.take(band.seat, band.posse, action, str(option), die and (die,))
