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
from campaigns.front.privacy.deletion_plan import Fate, fates_of
from campaigns.models import Membership
from campaigns.models.seasons import ArrivalRequest
from posses.core.acts import Act, Stale, service
from posses.core.seats import Seat
from posses.models import JournalEntry, Posse, World
from rules.engine.refusal import Refusal
from rules.engine.words import listed
from trailboss.accounts import lockouts
from trailboss.models import UsedKey, User

_NOBODY = "a former player"


def delete_account(user: User, heirs: Mapping[int, int], was: str | None = None) -> None:
    """`heirs` holds a user's id for each campaign that would be left with no game master."""
    with transaction.atomic():
        # Worlds come before the account, as in any other write, or the two could deadlock.
        _locked(_worlds_of(user))
        if not User.objects.select_for_update().filter(pk=user.pk).first():
            return
        # Nothing more can name the account now.
        seats = {each.pk: Seat(user, each, "", True) for each in _locked(_worlds_of(user))}
        fates = fates_of(user)
        if was not in (None, fates.version_hash):
            told = "Your campaigns changed meanwhile, so nothing was deleted. Read this page again."
            raise Stale(told, fates.version_hash)
        for fate in fates.staying:
            if fate.needs_heir:
                set_role(seats[fate.campaign.pk], _heir(fate, heirs), game_master=True)
        for world in fates.doomed_worlds:
            _delete_world(seats.pop(world))
        for seat in seats.values():
            _forget(seat)
        _forget_replies(user)
        lockouts.forget(user.username)
        User.objects.filter(pk=user.pk).delete()
    _end_sessions(user)


def _worlds_of(user: User) -> set[int]:
    worlds = set(Membership.objects.filter(user=user).values_list("campaign", flat=True))
    for model, field in ACCOUNT_FIELDS:
        rows = model.objects.filter(**{field: user}).order_by()
        worlds.update(rows.values_list("world", flat=True).distinct())
    return worlds


def _locked(worlds: Iterable[int]) -> list[World]:
    return list(World.objects.select_for_update().filter(pk__in=worlds).order_by("pk"))


def _heir(fate: Fate, heirs: Mapping[int, int]) -> int:
    heir = heirs.get(fate.campaign.pk)
    if heir is None or heir not in (each.user_id for each in fate.others):
        raise Refusal(f"{fate.campaign.name} needs a game master. Choose who takes it over.")
    return heir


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
