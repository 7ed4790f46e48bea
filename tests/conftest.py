import pytest

from tests.club import Band, Club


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
