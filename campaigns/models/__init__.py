from campaigns.models import house_rules, seasons
from campaigns.models.battles import Battle, CorrectionRequest, Side
from campaigns.models.club import Campaign, Membership

__all__ = [
    "Battle",
    "Campaign",
    "CorrectionRequest",
    "Membership",
    "Side",
    "house_rules",
    "seasons",
]
