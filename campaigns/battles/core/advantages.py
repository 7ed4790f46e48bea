"""What claims and downtime would give posses in a battle that started now."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from campaigns.models.frontier import Downtime
from posses.core.cards import PosseCard
from posses.models import Outing
from rules.engine.advantages import Advantage
from rules.engine.claims import advantages_of
from rules.engine.downtime import actions_of
from trailboss.grouping import grouped

_LATER = Outing.objects.filter(posse=OuterRef("posse"), started_at__gt=OuterRef("number"))
# From actions since their posse's last battle started. Built once, as that is most of its cost.
_UNSPENT = Downtime.objects.filter(
    ~Exists(_LATER), void=False, advantage__isnull=False
).values_list("posse", "advantage")


def advantages_now(cards: Sequence[PosseCard]) -> dict[int, tuple[Advantage, ...]]:
    """By the posse's id."""
    veterans = [card.posse.pk for card in cards if card.has_fought and actions_of(card.rules)]
    earned = grouped(_UNSPENT.filter(posse__in=veterans) if veterans else (), lambda row: row[0])
    return {
        card.posse.pk: (
            *advantages_of(card.rules, card.posse.holdings),
            *(Advantage(**stored) for _, stored in earned[card.posse.pk] if stored),
        )
        for card in cards
    }
