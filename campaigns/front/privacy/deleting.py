"""Deletes an account, and leaves whole the campaigns that others still play."""

from collections.abc import Iterable, Mapping

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import TextField, Value
from django.db.models.functions import Concat

from campaigns.club.services import set_role
from campaigns.club.share_links import end_links
from campaigns.files.archives.tables import ACCOUNT_FIELDS
from campaigns.files.photos.services import delete_photos
from campaigns.front.privacy.deletion_plan import CampaignPlan, deletion_plan
from campaigns.models import Membership
from campaigns.models.seasons import ArrivalRequest
from posses.core.acts import Act, Stale, service
from posses.core.seats import Seat
from posses.models import JournalEntry, Posse, World
from rules.engine.refusal import Refusal
from rules.engine.words import listed
from trailboss.accounts import lockouts
from trailboss.models import UsedKey, User
from trailboss.ops.caches import clear_figures

_NOBODY = "a former player"


def delete_account(user: User, successors: Mapping[int, int], was: str | None = None) -> None:
    """`successors` holds a user's id for each campaign that would be left with no game master."""
    with transaction.atomic():
        # Worlds come before the account, as in any other write, or the two could deadlock.
        _locked(_worlds_of(user))
        if not User.objects.select_for_update().filter(pk=user.pk).first():
            return
        # Nothing more can name the account now.
        seats = {each.pk: Seat(user, each, "", True) for each in _locked(_worlds_of(user))}
        plan = deletion_plan(user)
        if was not in (None, plan.version_hash):
            told = "Your campaigns changed meanwhile, so nothing was deleted. Read this page again."
            raise Stale(told, plan.version_hash)
        for joined in plan.staying:
            if joined.needs_successor:
                set_role(
                    seats[joined.campaign.pk], _successor(joined, successors), game_master=True
                )
        for world in plan.deleted_worlds:
            _delete_world(seats.pop(world))
        for seat in seats.values():
            _forget(seat)
        _forget_replies(user)
        lockouts.forget(user.username)
        User.objects.filter(pk=user.pk).delete()
    _end_sessions(user)
    clear_figures()


def _worlds_of(user: User) -> set[int]:
    worlds = set(Membership.objects.filter(user=user).values_list("campaign", flat=True))
    for model, field in ACCOUNT_FIELDS:
        rows = model.objects.filter(**{field: user}).order_by()
        worlds.update(rows.values_list("world", flat=True).distinct())
    return worlds


def _locked(worlds: Iterable[int]) -> list[World]:
    return list(World.objects.select_for_update().filter(pk__in=worlds).order_by("pk"))


def _successor(joined: CampaignPlan, successors: Mapping[int, int]) -> int:
    successor = successors.get(joined.campaign.pk)
    if successor is None or successor not in (each.user_id for each in joined.others):
        raise Refusal(f"{joined.campaign.name} needs a game master. Choose who takes it over.")
    return successor


@service(allow_archived=True)
def _delete_world(act: Act) -> None:
    World.objects.filter(pk=act.world.pk).delete()


@service(allow_archived=True)
def _forget(act: Act) -> None:
    user = act.seat.user
    left, _ = Membership.objects.filter(campaign=act.world.pk, user=user).delete()
    if left:
        posses = list(Posse.objects.filter(world=act.world, owner=user))
        end_links(act, user, posses)
        names = listed(each.name for each in posses)
        passed = f" The game master now runs {names}." if posses else ""
        act.record(JournalEntry.Kind.CAMPAIGN, f"A player deleted their account.{passed}", posses)
    # These sentences end in the account's name.
    about = JournalEntry.objects.filter(world=act.world, person=user)
    about.update(text=Concat("text", Value(f" {_NOBODY}."), output_field=TextField()))
    # A request holds a copy of a posse that was never this campaign's.
    ArrivalRequest.objects.filter(world=act.world, owner=user).delete()
    delete_photos(act.world, uploader=user)
    for model, field in ACCOUNT_FIELDS:
        model.objects.filter(world=act.world, **{field: user}).update(**{field: None})


def _forget_replies(user: User) -> None:
    """Others' used idempotency keys store replies such as "Reds was handed to Olive."."""
    ending = f" {user.username}."
    for key in UsedKey.objects.filter(outcome__message__endswith=ending):
        key.outcome["message"] = f"{key.outcome['message'][: -len(ending)]} {_NOBODY}."
        UsedKey.objects.filter(pk=key.pk).update(outcome=key.outcome)


def _end_sessions(user: User) -> None:
    """They sign nobody in any more. Each must be decoded, so this waits until locks are let go."""
    sessions = Session.objects.iterator()
    own = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=own).delete()
