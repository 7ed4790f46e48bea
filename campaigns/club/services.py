"""Starting a campaign, and who is in it."""

import secrets
from datetime import date
from typing import Any

from django.db import transaction

from campaigns.club.share_links import end_links
from campaigns.models import Campaign, Membership
from posses.core.acts import Act, Unchanged, require_unchanged, service, version_hash
from posses.core.seats import Seat
from posses.models import JournalEntry, Posse, World
from posses.models.world import new_revision
from posses.roster.founding import found_posse
from rules.engine.calendar import start_date
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.versions import store_rules
from trailboss.models import User

_CAMPAIGN = JournalEntry.Kind.CAMPAIGN
_NEW_INVITATION = "There is a new invitation link, and no older one works."


def new_token() -> str:
    return secrets.token_urlsafe(12)


def new_world(user: User, name: str, rules: Rules, start: date | None, seed: str = "") -> Seat:
    world = World.objects.create(
        rulebook_id=store_rules(rules),
        date=start or start_date(rules),
        revision=seed or new_revision(),
    )
    return Seat(user, world, name, is_game_master=True)


@transaction.atomic
def start_campaign(
    user: User, name: str, rules: Rules, start: date | None = None, seed: str = ""
) -> Campaign:
    """Campaigns with the same `seed` are dealt the same jobs and claims."""
    return _open_campaign(new_world(user, name, rules, start, seed), name)


@service
def _open_campaign(act: Act, name: str) -> Campaign:
    campaign = Campaign.objects.create(world=act.world, name=name, invitation=new_token())
    Membership.objects.create(campaign=campaign, user=act.seat.user, game_master=True)
    act.record(_CAMPAIGN, f"The campaign {name} began.")
    return campaign


@transaction.atomic
def found_lone_posse(user: User, rules: Rules, name: str, **details: Any) -> Posse:
    return found_posse(new_world(user, name, rules, None), name, user, **details)


def campaign_version(campaign: Campaign) -> str:
    return version_hash(campaign.name, campaign.players_settle, campaign.world.time_zone)


@service
def edit_campaign(
    act: Act,
    name: str,
    was: str | None = None,
    *,
    players_settle: bool = False,
    time_zone: str | None = None,
) -> JournalEntry:
    campaign = Campaign.objects.get(world=act.world)
    require_unchanged(was, campaign_version(campaign), f"it is called {campaign.name}.")
    told = [f"The campaign is now called {name}."] if name != campaign.name else []
    if players_settle != campaign.players_settle:
        told.append(
            f"Players {'may now' if players_settle else 'no longer'} settle their own battles."
        )
    if time_zone is not None and time_zone != act.world.time_zone:
        zone = time_zone.replace("_", " ") or "the server's"
        told.append(f"The time zone is now {zone}.")
        act.change(act.world, time_zone=time_zone)
    if not told:
        raise Unchanged
    campaign.name, campaign.players_settle = name, players_settle
    campaign.save(update_fields=["name", "players_settle"])
    return act.record(_CAMPAIGN, " ".join(told))


@service
def set_invitation(act: Act, *, open_: bool, was: str | None = None) -> JournalEntry:
    campaign = Campaign.objects.get(world=act.world)
    if not (open_ or campaign.invitation):
        raise Unchanged
    if was and was != version_hash(campaign.invitation):
        raise Refusal("Someone changed the invitation link meanwhile, so it was left as it now is.")
    campaign.invitation = new_token() if open_ else ""
    campaign.save(update_fields=["invitation"])
    if open_:
        return act.record(_CAMPAIGN, _NEW_INVITATION)
    return act.record(_CAMPAIGN, "The invitation link was revoked.")


@service
def join(act: Act, token: str) -> JournalEntry:
    campaign = Campaign.objects.get(world=act.world)
    if not token or campaign.invitation != token:
        raise Refusal("That invitation has been revoked. Ask the game master for a new one.")
    _, joined = Membership.objects.get_or_create(campaign=campaign, user=act.seat.user)
    if not joined:
        raise Refusal("You are already in this campaign.")
    Campaign.objects.filter(pk=campaign.pk).update(solo_since=None)
    return act.record(_CAMPAIGN, "A new player joined:", person=act.seat.user)


def _membership(act: Act, user_id: int) -> Membership:
    memberships = Membership.objects.filter(campaign=act.world.pk, user=user_id)
    for membership in memberships.select_related("user"):
        return membership
    raise Refusal("That player is not in this campaign.")


def _require_another_game_master(membership: Membership) -> None:
    masters = Membership.objects.filter(campaign=membership.campaign_id, game_master=True)
    if membership.game_master and masters.count() == 1:
        raise Refusal("A campaign needs a game master. Make someone else one first.")


@service(allow_archived=True)
def set_role(act: Act, user_id: int, *, game_master: bool) -> JournalEntry:
    membership = _membership(act, user_id)
    if membership.game_master == game_master:
        raise Unchanged
    if not game_master:
        _require_another_game_master(membership)
        end_links(act, membership.user)
    membership.game_master = game_master
    membership.save(update_fields=["game_master"])
    text = "Now a game master:" if game_master else "No longer a game master:"
    return act.record(_CAMPAIGN, text, person=membership.user)


@service(allow_archived=True)
def part(act: Act, user_id: int, *, new_invitation: bool = False) -> JournalEntry:
    """Leave or be removed. The posses stay, and the game masters run them."""
    membership = _membership(act, user_id)
    _require_another_game_master(membership)
    posses = list(Posse.objects.filter(world=act.world, owner=user_id))
    Posse.objects.filter(world=act.world, owner=user_id).update(owner=None)
    membership.delete()
    end_links(act, membership.user, posses)
    inviting = Campaign.objects.filter(world=act.world).exclude(invitation="")
    if new_invitation and inviting.update(invitation=new_token()):
        act.record(_CAMPAIGN, _NEW_INVITATION)
    text = "Left the campaign:" if user_id == act.seat.user.pk else "Removed from the campaign:"
    return act.record(_CAMPAIGN, text, posses, person=membership.user)


def owner_version(user_id: int | None) -> str:
    return version_hash(user_id)


@service
def hand_posse(act: Act, posse: Posse, user_id: int | None, was: str | None = None) -> JournalEntry:
    owner = _membership(act, user_id).user if user_id else None
    for now in Posse.objects.filter(pk=posse.pk).select_related("owner"):
        told = f"{now.name} is run by {now.owner or 'the game master'}."
        require_unchanged(was, owner_version(now.owner_id), told)
        if now.owner == owner:
            raise Unchanged
        if now.owner:
            end_links(act, None, [now])
    Posse.objects.filter(pk=posse.pk).update(owner=owner)
    if Membership.objects.filter(campaign=act.world.pk, user=user_id, game_master=False).exists():
        Posse.objects.filter(pk=posse.pk).update(villain=False)
    text = (
        f"{posse.name} was handed to" if owner else f"{posse.name} is now run by the game master."
    )
    return act.record(JournalEntry.Kind.POSSE, text, [posse], person=owner)
