"""What the frontier's rule pages need besides the settings."""

from typing import Any

from rules.engine import downtime, scenarios
from rules.engine.claims import Holding, advantage_of
from rules.engine.jobs import filled_in, scenario_for
from rules.engine.opposition import reward_for
from rules.engine.rulebook import Rules, offered
from rules.engine.schema.frontier import THREATS, Order, Temperament, with_faces

_TACTICS = {
    "charge": "charges",
    "shoot": "closes in and shoots",
    "snipe": "takes cover and shoots",
}
_TARGETS = {
    "nearest": "the nearest foe",
    "most_hurt": "the most hurt",
    "leader": "a Leader",
    "last_attacker": "whoever last hurt it",
    "toughest": "the toughest",
}
_OTHERWISE = {
    "nearest": "goes for the nearest",
    "advance": "moves toward them",
    "hold": "stays put",
}
_IDLE = {"withdraw": "It moves away, into cover.", "wait": "It does nothing."}


def jobs(rules: Rules) -> dict[str, Any]:
    kinds = []
    for slug, faces in scenarios.rolled_on(rules.job_kinds).items():
        kind = rules.job_kinds[slug]
        words = {"place": next(iter(kind.sites), "one town"), "goal": "another"}
        notice = filled_in(kind.notice, foes="its foes", **words)
        kinds.append(
            (slug, kind, faces, notice, scenarios.name_of(rules, scenario_for(rules, kind)))
        )
    threats = [
        (each, getattr(rules.frontier, f"{each}_percent"), reward_for(rules, each))
        for each in THREATS
    ]
    return {"kinds": kinds, "threats": threats}


def opposition(rules: Rules) -> dict[str, Any]:
    bands = [
        (
            slug,
            band := rules.bands[slug],
            faces,
            [rules.creatures[e.creature].name for e in band.members],
        )
        for slug, faces in scenarios.rolled_on(rules.bands).items()
    ]
    temperaments = [(slug, e, orders_of(e)) for slug, e in offered(rules.temperaments).items()]
    return {"bands": bands, "temperaments": temperaments}


def orders_of(temperament: Temperament) -> list[tuple[str, str, str]]:
    """Each order's faces on the D12, its name, and what the creature does."""
    return [(faces, one.name, _order_words(one)) for faces, one in with_faces(temperament.orders)]


def _order_words(order: Order) -> str:
    if order.tactic in _IDLE:
        return _IDLE[order.tactic]
    otherwise = "advance" if order.otherwise == order.target else order.otherwise
    told = f"It {_TACTICS[order.tactic]} {_TARGETS[order.target]}."
    return f"{told} Out of reach, it {_OTHERWISE[otherwise]}."


def claims(rules: Rules) -> dict[str, Any]:
    return {
        "kinds": [
            (slug, kind, advantage_of(rules, Holding(0, "", slug)).words(rules))
            for slug, kind in offered(rules.claim_kinds).items()
        ]
    }


def downtime_actions(rules: Rules) -> dict[str, Any]:
    return {
        "actions": [
            (slug, action, downtime.odds_of(action))
            for slug, action in offered(rules.downtime_actions).items()
        ],
        "outlaws": [
            (e, downtime.hire_price(rules, e)) for e in downtime.outlaws_of(rules).values()
        ],
        "landmarks": offered(rules.landmarks).values(),
    }
