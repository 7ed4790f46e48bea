from campaigns.models import frontier, house_rules, map, nights, seasons, sharing
from campaigns.models.battles import Battle, BattleEvent, CorrectionRequest, Side
from campaigns.models.club import Campaign, Membership
from campaigns.models.imports import PendingImport

__all__ = [
    "Battle",
    "BattleEvent",
    "Campaign",
    "CorrectionRequest",
    "Membership",
    "PendingImport",
    "Side",
    "frontier",
    "house_rules",
    "map",
    "nights",
    "seasons",
    "sharing",
]
