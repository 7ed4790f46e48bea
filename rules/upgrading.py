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
    },
}


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """It runs before anything is checked, so it passes over what is not of the expected shape."""
    for old, parts in sorted(ADDITIONS.items()):
        if data.get("format") == old:
            data = data | {"format": old + 1}
            for name, added in parts.items():
                if isinstance(held := data.get(name, {}), dict):
                    data[name] = added | held
    return data
