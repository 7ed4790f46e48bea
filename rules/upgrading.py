"""Brings a rulebook of an earlier format up to this one, each time that it is read.

What is stored is never rewritten, so a version keeps its digest. To add a table or a setting,
raise `format` in `Rules` and in `default.toml`, and list the addition here.
"""

from typing import Any

# By the format that lacks them: what makes its rulebooks play as they did. A new table is empty,
# and a new setting has a value that changes nothing while that table is empty.
ADDITIONS: dict[int, dict[str, dict[str, Any]]] = {
    1: {
        "deployments": {},
        "objectives": {},
        "features": {},
        "private_objectives": {},
        "showdowns": {},
        "pay": {"most_scenario_pay": 8, "private_objective_pay": 5, "private_objective_kills": 1},
        "temperaments": {},
        "bands": {},
        "job_kinds": {},
        "claim_kinds": {},
        "downtime_actions": {},
        "landmarks": {},
        "frontier": {
            "jobs": True,
            "claims": True,
            "downtime": True,
            "must_ride": True,
            "shopping": "anywhere",
            "board": 2,
            "posses_per_job": 2,
            "jobs_between_battles": 1,
            "easy_percent": 60,
            "fair_percent": 100,
            "deadly_percent": 140,
            "easy_reward": 5,
            "fair_reward": 10,
            "deadly_reward": 20,
            "haul_miles": 10,
            "most_haul_pay": 15,
            "spare_claims": 2,
            "most_claims": 2,
            "claim_rating": 10,
            "declines": 2,
            "actions": 1,
            "actions_after_loss": 2,
            "most_stake": 10,
            "hire_percent": 50,
            "surgery": False,
            "solo_jobs": 6,
            "solo_goal": 40,
        },
    },
}
# The fields that the creatures of format 1 have gained. Any other creature is a brute.
_CREATURES: dict[str, dict[str, Any]] = {
    "compy-swarm": {"temperament": "skittish"},
    "dire-wolf": {"temperament": "hunter"},
    "claim-jumper": {"temperament": "gunhand", "outlaw": True},
    "venom-spitter": {"temperament": "skittish"},
    "sabretooth-cat": {"temperament": "hunter"},
    "pterodactyl": {"temperament": "hunter"},
}


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """It runs before anything is checked, so it passes over what is not of the expected shape."""
    if data.get("format") == 1 and isinstance(creatures := data.get("creatures"), dict):
        data = data | {
            "creatures": {
                slug: _CREATURES.get(slug, {}) | entry if isinstance(entry, dict) else entry
                for slug, entry in creatures.items()
            }
        }
    for old, parts in sorted(ADDITIONS.items()):
        if data.get("format") == old:
            data = data | {"format": old + 1}
            for name, added in parts.items():
                if isinstance(held := data.get(name, {}), dict):
                    data[name] = added | held
    return data
