import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import pytest
from django.db import connection, transaction

from tests.club import Band, Club

_OTHERS = """SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL"""


def pytest_runtest_setup(item: pytest.Item) -> None:
    for vendor in ("sqlite", "postgresql"):
        if item.get_closest_marker(vendor) and connection.vendor != vendor:
            pytest.skip(f"It is about {vendor} alone. DATABASE_URL chooses the database.")


@pytest.fixture
def transactional_db(transactional_db: None) -> Iterator[None]:
    """On PostgreSQL, emptying the tables could deadlock with a closed page's last poll."""
    yield
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            deadline = time.monotonic() + 5
            while cursor.execute(_OTHERS).fetchone() and time.monotonic() < deadline:
                time.sleep(0.02)


@pytest.fixture
def club(db: None) -> Club:
    return Club()


@pytest.fixture
def reds(club: Club) -> Band:
    """The owner's posse: Ada leads Bo, with $100 and a rating of $40."""
    return club.found("Reds", club.owner, "Ada", "Bo")


@pytest.fixture
def blues(club: Club) -> Band:
    """The other player's posse: Cy leads Di, with $100 and a rating of $40."""
    return club.found("Blues", club.other, "Cy", "Di")


@pytest.fixture
def undone(db: None) -> Callable[[], AbstractContextManager[None]]:
    """Rolls a block back, so that many cases can share a campaign that is slow to build."""

    @contextmanager
    def block() -> Iterator[None]:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return block
