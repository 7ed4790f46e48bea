"""What deleting an account would do to each campaign and posse."""

from dataclasses import dataclass

from campaigns.models import Campaign, Membership
from posses.core.acts import version_hash
from posses.models import Posse
from trailboss.grouping import grouped
from trailboss.models import User


@dataclass(frozen=True, slots=True)
class CampaignPlan:
    campaign: Campaign
    posses: list[Posse]
    # The other members, in the order that they joined.
    others: list[Membership]

    @property
    def needs_successor(self) -> bool:
        return bool(self.others) and not any(each.game_master for each in self.others)


@dataclass(frozen=True, slots=True)
class DeletionPlan:
    staying: list[CampaignPlan]
    going: list[CampaignPlan]
    lone: list[Posse]

    @property
    def deleted_worlds(self) -> list[int]:
        campaigns = [each.campaign.pk for each in self.going]
        return sorted(campaigns + [posse.world_id for posse in self.lone])

    @property
    def version_hash(self) -> str:
        return version_hash(self.deleted_worlds)


def deletion_plan(user: User) -> DeletionPlan:
    campaigns = list(Campaign.objects.filter(memberships__user=user).order_by("pk"))
    members = Membership.objects.filter(campaign__in=campaigns).exclude(user=user)
    others = grouped(members.select_related("user").order_by("pk"), lambda each: each.campaign_id)
    owned = Posse.objects.filter(owner=user).order_by("world_id", "number")
    posses = grouped(owned, lambda posse: posse.world_id)
    plans = [CampaignPlan(each, posses[each.pk], others[each.pk]) for each in campaigns]
    return DeletionPlan(
        staying=[each for each in plans if each.others],
        going=[each for each in plans if not each.others],
        lone=list(owned.filter(world__campaign=None)),
    )
