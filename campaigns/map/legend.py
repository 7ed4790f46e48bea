"""The characters that stand for terrains. It imports no Django, as the surveying needs none."""

OFF_MAP, PLAINS, ROAD, WATER = ".", "p", "r", "w"
LEGEND = {
    PLAINS: "plains",
    "d": "desert",
    "f": "forest",
    "s": "swamp",
    "j": "jungle",
    "m": "mountains",
    ROAD: "road",
    WATER: "water",
}
