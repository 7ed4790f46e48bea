import pytest

from campaigns.models import Battle, Side
from posses.models import (
    Adjustment,
    Appearance,
    Casualty,
    Item,
    Kill,
    LedgerEntry,
    Member,
    Outing,
    Posse,
    Purchase,
    Wound,
)
from tests.club import LIMP
from tests.visitor import stored

pytestmark = pytest.mark.database


def named(name):
    return Member.objects.get(name=name)


TAMPERING = {
    "a ledger line": lambda: LedgerEntry.objects.filter(part="win").update(amount=99),
    "a lost ledger line": lambda: LedgerEntry.objects.filter(part="win").delete(),
    "a baseless ledger line": lambda: LedgerEntry.objects.filter(part="win").update(source=9999),
    "starting cash": lambda: Posse.objects.update(starting_cash=500),
    "a price": lambda: Purchase.objects.filter(kind="item").update(price=1),
    "a grant": lambda: Adjustment.objects.update(amount=1),
    "a kill": lambda: Kill.objects.update(count=7),
    "earned kills": lambda: Appearance.objects.update(earned_kills=7),
    "kills made": lambda: Outing.objects.update(kills_made=7),
    "healing": lambda: Appearance.objects.update(healed=["limp"]),
    "steps": lambda: Outing.objects.update(steps=5),
    "a die": lambda: Casualty.objects.update(check_die=12),
    "lost dice": lambda: Casualty.objects.update(dice=[]),
    "an outcome": lambda: Casualty.objects.update(outcome="unharmed"),
    "a Wound": lambda: Wound.objects.update(permanent=True),
    "a lost Wound": lambda: Wound.objects.all().delete(),
    "a Wound that is in no table": lambda: Wound.objects.update(slug="hiccups"),
    "a second Leader": lambda: Member.objects.filter(name="Bo").update(leader=True),
    "no Leader": lambda: Member.objects.filter(name="Ada").update(leader=False),
    "a holder": lambda: Item.objects.update(holder=named("Cy")),
    "a rider": lambda: Member.objects.filter(name="Rex").update(rider=named("Cy")),
    "a battle's date": lambda: Battle.objects.update(date="2285-05-05"),
    "a battle's status": lambda: Battle.objects.update(status="cancelled"),
    "a side's result": lambda: Side.objects.update(result="draw"),
    "a lost side": lambda: Side.objects.filter(position=1).delete(),
}


@pytest.fixture(autouse=True)
def _season(club, reds, blues):
    reds.buy("Ada", "laser-revolver")
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.grant(20)
    club.fight(reds, blues, kills={"Ada": 1}, falls={"Di": LIMP})


def test_an_honest_campaign_passes(club):
    assert club.audit() == []


def test_tampering_is_caught_and_left_as_found(club, undone):
    for what, tamper in TAMPERING.items():
        with undone():
            tamper()
            before = stored()
            assert club.audit(), what
            assert stored() == before
