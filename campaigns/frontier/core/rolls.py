import random

from posses.models import World


def seeded(world: World, *occasion: object) -> random.Random:
    """For what the app rolls unasked. A preview, or an undo and a second try, rolls the same."""
    return random.Random("|".join(map(str, (world.revision, *occasion))))
