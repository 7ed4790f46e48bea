"""A scenario's table seen from above, in inches from its top left corner, for pages and paper."""

from dataclasses import dataclass
from math import cos, sin, tau

from rules.engine.schema.scenarios import TABLE_INCHES, Deployment, Objective, Zone

# House: sides that a Deployment has no zone for start in circles, evenly spaced round the middle.
CAMP_WIDTH = 6
CAMP_DISTANCE = (TABLE_INCHES - CAMP_WIDTH) // 2
GRID_INCHES = 5


@dataclass(frozen=True, slots=True)
class DrawnZone:
    """A box, or the ellipse that fills it. Side 0 is any side."""

    side: int
    x: float
    y: float
    width: float
    height: float
    circle: bool = False

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True, slots=True)
class DrawnSpot:
    letter: str
    name: str
    x: int
    y: int
    radius: int


@dataclass(frozen=True, slots=True)
class Drawing:
    size: int
    zones: tuple[DrawnZone, ...]
    spots: tuple[DrawnSpot, ...]
    # Whether the sides outnumber the Deployment's own zones, and start in camps instead.
    camps: bool = False

    @property
    def rulings(self) -> range:
        """Where the grid's lines fall, each way."""
        return range(GRID_INCHES, self.size, GRID_INCHES)

    @property
    def key(self) -> list[tuple[str, str]]:
        """Each letter that is drawn, with what it stands for."""
        return list({spot.letter: spot.name for spot in self.spots}.items())


def drawing_of(
    deployment: Deployment | None, objective: Objective | None = None, sides: int = 2
) -> Drawing:
    zones = deployment.zones if deployment else ()
    camps = 0 < max((zone.side for zone in zones), default=0) < sides
    drawn = [_drawn(zone) for zone in zones if zone.side <= (0 if camps else max(sides, 2))]
    if camps:
        drawn += [_camp(side, sides) for side in range(1, sides + 1)]
    return Drawing(TABLE_INCHES, tuple(drawn), _spots(objective), camps)


def _drawn(zone: Zone) -> DrawnZone:
    return DrawnZone(zone.side, zone.x, zone.y, zone.width, zone.height, zone.shape == "circle")


def _camp(side: int, sides: int) -> DrawnZone:
    """The first is at the bottom, and the rest follow clockwise."""
    angle, corner = tau * (side - 1) / sides, (TABLE_INCHES - CAMP_WIDTH) / 2
    x, y = corner - CAMP_DISTANCE * sin(angle), corner + CAMP_DISTANCE * cos(angle)
    return DrawnZone(side, round(x, 1), round(y, 1), CAMP_WIDTH, CAMP_WIDTH, circle=True)


def _spots(objective: Objective | None) -> tuple[DrawnSpot, ...]:
    spots = objective.spots if objective else ()
    letters: dict[str, str] = {}
    for name in dict.fromkeys(spot.name for spot in spots):
        # Its initial, unless another has that. Digits are left for the sides.
        wanted = f"{name}ABCDEFGHIJKLM".upper()
        letters[name] = next(it for it in wanted if it.isalpha() and it not in letters.values())
    return tuple(DrawnSpot(letters[it.name], it.name, it.x, it.y, it.radius) for it in spots)
