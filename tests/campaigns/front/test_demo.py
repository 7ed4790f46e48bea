from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.battles.core.loading import load_lineup
from campaigns.models import Battle, Campaign
from campaigns.models.frontier import Challenge, Downtime
from posses.core.loading import load_cards
from posses.models import LedgerEntry, Outing, Posse
from trailboss.models import User

pytestmark = pytest.mark.django_db


def run(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def tiny_demo(*arguments):
    return run("demo", "--posses", 1, "--battles", 0, *arguments)


def test_the_default_demo_is_a_lively_season():
    run("demo")
    cards = load_cards()
    characters = [each for card in cards for each in card.characters]
    hurts = {each.kind for card in cards for member in card.roster for each in member.hurts}
    assert max(each.level for each in characters) >= 3
    assert any(each.picks_waiting for each in characters)
    assert sum(len(card.mounts) for card in cards) >= 2
    assert hurts == {"Wound", "Injury"}
    unsettled = Battle.objects.exclude(status="settled").get()
    assert any(side.bonus.steps for side in load_lineup(unsettled.world, unsettled).sides)
    assert unsettled.scenario["objective"] == "nest-raid"
    played = [each.scenario for each in Battle.objects.all()]
    assert len({each["objective"] for each in played if "objective" in each}) >= 8
    assert any("showdown" in each for each in played)
    assert any(any(each.tallies.values()) for each in Outing.objects.all())
    assert Outing.objects.exclude(private_met_by=None).exists()
    assert Battle.objects.exclude(job=None).exists() and any(card.posse.claims for card in cards)
    assert Downtime.objects.exists() and Challenge.objects.filter(state="waiting").exists()
    assert "everything agrees" in run("audit")


@pytest.mark.parametrize(
    ("posses", "battles", "seed"), [(1, 0, 0), (1, 4, -1), (2, 1, 7), (3, 5, 99), (5, 2, 10**20)]
)
def test_a_demo_of_any_size_passes_the_audit(posses, battles, seed):
    run("demo", "--posses", posses, "--battles", battles, "--seed", seed)
    assert (Posse.objects.count(), Battle.objects.count()) == (posses, battles)
    assert "everything agrees" in run("audit")


@pytest.mark.parametrize("option", ["--posses=0", "--posses=501", "--battles=-1"])
def test_an_impossible_demo_is_refused(option):
    with pytest.raises(CommandError, match="The demo takes"):
        run("demo", option)


def test_a_second_run_adds_nothing_and_prints_the_same_password(client):
    first, second = (tiny_demo().split()[-1] for _ in range(2))
    assert first == second
    assert Campaign.objects.count() == 1
    assert client.login(username="player1", password=first)


def test_a_given_password_replaces_the_old_one_and_is_not_kept(client):
    tiny_demo()
    tiny_demo("--password", "rawhide-2285")
    assert client.login(username="sheriff", password="rawhide-2285")
    assert "rawhide-2285" not in tiny_demo()


def test_the_demo_never_takes_over_a_real_account(client):
    User.objects.create_user("Sheriff", "my-own-secret")
    with pytest.raises(CommandError, match="needs the name Sheriff"):
        tiny_demo()
    assert client.login(username="sheriff", password="my-own-secret")


def test_the_audit_fails_when_the_ledger_disagrees():
    tiny_demo()
    LedgerEntry.objects.filter(amount=100).update(amount=101)
    with pytest.raises(CommandError, match="The audit found"):
        run("audit")
