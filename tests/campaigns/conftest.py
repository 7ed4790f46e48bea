from collections.abc import Iterator
from typing import Any

import pytest
from django.db import transaction

from tests.campaigns.every_route.town import Town


@pytest.fixture(scope="module")
def _built_town(django_db_setup: None, django_db_blocker: Any) -> Iterator[Town]:
    with django_db_blocker.unblock(), transaction.atomic():
        yield Town()
        transaction.set_rollback(True)


@pytest.fixture
def town(_built_town: Town, db: None) -> Town:
    """Built once for a module. Each test's changes to it are rolled back."""
    return _built_town
