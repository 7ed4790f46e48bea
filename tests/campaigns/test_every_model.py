"""A new model fails here until archives, detaching, deletion and the data download know it."""

import pytest
from django.apps import apps
from django.db import models

from campaigns.files.archives.one_posse import archive_of_posse
from campaigns.files.archives.tables import ACCOUNT_FIELDS, CAMPAIGN, RULEBOOKS, TABLES, WORLD
from campaigns.front.privacy.downloading import ACTIVITY
from campaigns.models import Membership, PendingImport
from campaigns.models.sharing import ShareLink
from posses.models import JournalEntry, Member, Posse, World
from posses.models.roster import DETAILS
from rules.models import Rulebook
from trailboss.models import Attempt, UsedKey, User

OURS = {
    model
    for model in apps.get_models(include_auto_created=True)
    if not model.__module__.startswith(("django.contrib", "axes."))
}
OF_THE_SITE = {Attempt, Rulebook, UsedKey, User}
# Accounts, link tokens and unfinished imports stay on their server.
NOT_ARCHIVED = {Attempt, Membership, PendingImport, ShareLink, UsedKey, User}


def links(model):
    return [field for field in model._meta.fields if field.is_relation]


def goes_with(model, owner):
    """Whether deleting an `owner` deletes every row of the model that is its own."""
    return model is owner or any(
        goes_with(field.related_model, owner)
        for field in links(model)
        if field.remote_field.on_delete is models.CASCADE and not field.null
    )


def test_archives_hold_every_model():
    held = {table.model for table in (CAMPAIGN, WORLD, RULEBOOKS, *TABLES)}
    assert OURS - held == NOT_ARCHIVED, "Add it to TABLES in campaigns/files/archives/tables.py"


def test_a_posse_takes_every_row_of_its_own_out_of_a_world():
    own = {model for model in OURS if goes_with(model, Posse)}
    assert own == {table.model for table in TABLES if table.posse_path}


def test_every_table_that_hangs_from_no_posse_is_shared_or_stays_behind(reds):
    try:
        archive = archive_of_posse(reds.posse)
    except KeyError as table:
        pytest.fail(f"Say in campaigns/files/archives/one_posse.py what becomes of {table}")
    assert [each["name"] for each in archive["posses"]] == ["Reds"]


def test_deleting_a_world_deletes_every_model_in_it():
    assert {model for model in OURS if not goes_with(model, World)} == OF_THE_SITE


def test_no_model_stands_in_the_way_of_deleting_a_posse_a_world_or_an_account():
    for field in (field for model in OURS for field in links(model)):
        if field.related_model is not Rulebook:
            assert field.remote_field.on_delete in (models.CASCADE, models.SET_NULL), field


def naming_an_account():
    fields = (field for model in OURS for field in links(model))
    return {(field.model, field.name) for field in fields if field.related_model is User}


def test_deleting_an_account_knows_every_reference_to_it():
    assert naming_an_account() == {*ACCOUNT_FIELDS, (Membership, "user"), (UsedKey, "user")}


def test_the_data_download_holds_every_row_that_names_the_account():
    listed = {(model, field) for model, field, _ in ACTIVITY.values()}
    by_hand = {(Membership, "user"), (Posse, "owner")}
    by_hand |= {(JournalEntry, "actor"), (JournalEntry, "person")}
    assert naming_an_account() - listed - by_hand == {(UsedKey, "user")}, (
        "Add it to ACTIVITY in campaigns/front/privacy/downloading.py"
    )


def test_a_member_has_no_field_that_a_move_to_another_campaign_would_lose():
    carried = {"name", "notes", "left_on", "allegiance", "leader", "breed", "rider", *DETAILS}
    others = {field.name for field in Member._meta.fields} - carried
    # A photo stays with the campaign that it was shown to.
    assert others == {"id", "world", "number", "void", "posse", "photo"}, (
        "Carry it in posses/arrivals/"
    )
