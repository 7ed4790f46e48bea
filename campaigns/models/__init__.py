from campaigns.models import house_rules, map, seasons, sharing
from campaigns.models.battles import Battle, BattleEvent, CorrectionRequest, Side
from campaigns.models.club import Campaign, Membership

__all__ = [
    "Battle",
    "BattleEvent",
    "Campaign",
    "CorrectionRequest",
    "Membership",
    "Side",
    "house_rules",
    "map",
    "seasons",
    "sharing",
]
