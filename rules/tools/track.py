from dataclasses import asdict
from typing import Any

from rules.engine.dinomounts import track_of
from rules.engine.tracks import mark, penalty
from rules.tools.fields import Named
from rules.tools.tool import Answer, Tool
from trailboss.web.forms import WholeNumber

_MOST = 1000


class TrackTool(Tool):
    slug = "track"
    title = "Damage track"
    about = "What damage does to a dinomount and its rider."
    topic = "dinomounts"
    also_reads = ("breeds",)

    breed = Named("Breed", lambda rules: rules.breeds, initial="ducky")
    marked = WholeNumber("Boxes marked so far", 0, _MOST, required=False, initial=0)
    damage = WholeNumber("Damage", 0, _MOST)

    def answer(self, given: dict[str, Any]) -> Answer:
        track = track_of(given["breed"])
        marking = mark(self.rules, track, given["marked"] or 0, given["damage"])
        totals = {
            "movement": penalty(track, marking.marked, "M"),
            "attacks": penalty(track, marking.marked, "A"),
            "armor": penalty(track, marking.marked, "AR"),
        }
        return Answer(asdict(marking) | totals, {"track": track, "breed": given["breed"]})
