import pytest

from tests.campaigns.battles.tables import face_off


@pytest.fixture
def armed(reds, blues):
    reds.buy("Ada", "laser-revolver")
    blues.buy("Cy", "flak-armor")
    return reds, blues


@pytest.fixture
def ducky(club, armed):
    """Di rides Quack, whose track is - M - B A AR - HP X, with Fear 5."""
    armed[1].buy_mount("Di", "ducky", "Quack")
    return face_off(club, *armed)
