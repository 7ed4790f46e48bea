"""python -m docs.map_survey PATH/states-10m.json"""

import argparse
import json
from pathlib import Path

from docs.map_survey.borders import read_borders
from docs.map_survey.plans import read_plans
from docs.map_survey.survey import survey

REGIONS = Path(__file__).parents[2] / "campaigns" / "map" / "regions"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m docs.map_survey", description="Rewrite the maps' data files."
    )
    parser.add_argument("states", type=Path, help="states-10m.json of us-atlas 3")
    source = parser.parse_args().states
    try:
        borders = read_borders(source)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read {source} as us-atlas's states-10m.json: {error}")
    plans = read_plans()
    for slug, plan in plans.items():
        text = json.dumps(survey(plan, borders, plans["usa"]), indent=1)
        (REGIONS / f"{slug}.json").write_text(text + "\n", encoding="utf-8")
        print(f"Wrote {slug}.json")


if __name__ == "__main__":
    main()
