"""Names for the demo's posses, characters and battles."""

import random

_PLACES = (
    *("Red Mesa", "Bitter Creek", "Fossil Flats", "Coyote Wells", "Amber Ridge", "Sulphur Fork"),
    *("Bone Orchard", "Fern Canyon", "Last Chance", "Geyser Gap", "Tin Cup", "Rattler Pass"),
)
_BANDS = ("Drifters", "Irregulars", "Rustlers", "Outcasts", "Riders", "Prospectors", "Deputies")
_FIGHTS = ("Showdown at", "Ambush at", "The Raid on", "Trouble in", "Last Stand at", "Stampede at")
_FIRST_NAMES = {
    "Female": ("Zelda", "Opal", "Inez", "Mabel", "Yuki", "Nell", "Rosalind", "Dagny", "Pearl"),
    "Male": ("Amos", "Tobias", "Cyrus", "Emeka", "Wyatt", "Ignacio", "Silas", "Boone", "Otis"),
}
_SURNAMES = ("Tarwater", "Colt", "Okafor", "Reyes", "Stubbs", "Lindqvist", "Marrow", "Two-Guns")


def posse_name(place: int) -> str:
    """Different for every place."""
    name = f"{_PLACES[place % len(_PLACES)]} {_BANDS[place % len(_BANDS)]}"
    lap = place // (len(_PLACES) * len(_BANDS))
    return f"{name} {lap + 1}" if lap else name


def battle_name(rng: random.Random) -> str:
    return f"{rng.choice(_FIGHTS)} {rng.choice(_PLACES)}"


def person(rng: random.Random) -> tuple[str, str]:
    """A name and a gender."""
    gender = rng.choice(list(_FIRST_NAMES))
    return f"{rng.choice(_FIRST_NAMES[gender])} {rng.choice(_SURNAMES)}", gender
