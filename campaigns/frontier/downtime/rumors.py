"""What a rumor turns up."""

import random

from campaigns.frontier.core.finds import give_gear
from campaigns.frontier.core.sites import cell_near
from campaigns.frontier.jobs.board import roll_job
from campaigns.map.hex_map import HexMap, load_map
from campaigns.map.services import MOST_PLACES
from campaigns.models.map import Place
from posses.core.acts import Act
from posses.models import Posse
from rules.engine.jobs import has_jobs
from rules.engine.rulebook import offered
from rules.engine.words import money
from trailboss.text.typed import fold


def follow_rumor(act: Act, posse: Posse, finds: str, rng: random.Random) -> str:
    """House: with no place to show it is a job, and with no job to give it is gear."""
    hex_map = load_map(act.world)
    if finds == "place" and hex_map and (place := _place(act, hex_map, posse, rng)):
        return f"It shows {place.name}, at {hex_map.name(place.cell)}."
    if finds != "gear" and has_jobs(act.rules):
        job = roll_job(act, hex_map, [posse], rng)
        if job:
            job.extra, job.only_for = True, posse.number
            job.reward += act.rules.frontier.easy_reward
            act.create_all([job])
            return f"It leads to a job for this posse alone: {job.name}, for {money(job.reward)}."
    if gear := list(offered(act.rules.gear)):
        name = give_gear(act, posse, f"gear:{rng.choice(gear)}", "Downtime", "A rumor")
        return f"Into the stash: {name}."
    return "Nothing comes of it."


def _place(act: Act, hex_map: HexMap, posse: Posse, rng: random.Random) -> Place | None:
    """One of the game master's hidden places, or else a landmark that is not on the map yet."""
    if hidden := list(Place.objects.filter(world=act.world, void=False, hidden=True)):
        act.change(place := rng.choice(hidden), hidden=False)
        return place
    known = {fold(each.name) for each in hex_map.places}
    landmarks = [
        each for each in offered(act.rules.landmarks).values() if fold(each.name) not in known
    ]
    if not landmarks or len(hex_map.places) >= MOST_PLACES:
        return None
    mark, taken = rng.choice(landmarks), [hex_map.cell_of(posse), *(e.cell for e in hex_map.places)]
    return act.create(
        Place,
        kind=Place.Kind.NOTE,
        name=mark.name,
        text=mark.text,
        cell=cell_near(hex_map, [posse], rng, taken),
        money=mark.money,
        gear=f"gear:{mark.gear}" if mark.gear else "",
    )
