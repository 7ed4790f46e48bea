import pytest

from tests.trailboss.accounts.signing_in import PASSWORD
from trailboss.models import User


@pytest.fixture
def ada():
    return User.objects.create_user("Ada", PASSWORD, "ada@club.example")
