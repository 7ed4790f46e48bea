import pytest

from posses.shop import services
from tests.club import refused
from tests.visitor import Visitor


def _handed_over(band, slug):
    band.award("Ada", 40)
    band.hand_over(band.give("Ada", slug), "Bo")


@pytest.mark.parametrize(
    "take",
    [
        pytest.param(lambda band, slug: band.buy("Bo", slug), id="bought"),
        pytest.param(lambda band, slug: band.give("Bo", slug), id="given"),
        pytest.param(lambda band, slug: band.hand_over(band.give(None, slug), "Bo"), id="stash"),
        pytest.param(_handed_over, id="handed over"),
    ],
)
class TestEveryWayIntoACharactersHands:
    def test_stops_at_two_large_weapons_worth(self, club, reds, take):
        for slug in ("sledgehammer", "spear", "lasso", "lasso"):
            take(reds, slug)
        assert club.card("Bo").load == 8
        with refused("9 of 8"):
            take(reds, "lasso")

    def test_needs_the_weapons_level(self, club, reds, take):
        reds.award("Bo", 9)
        with refused("Needs level 2: 1 more kill"):
            take(reds, "katana")
        reds.award("Bo", 1)
        take(reds, "katana")
        assert [item.name for item in club.card("Bo").items] == ["Katana"]

    def test_allows_one_suit_of_armor(self, reds, take):
        take(reds, "cloth-armor")
        with refused("No room for another suit"):
            take(reds, "flak-armor")

    def test_allows_any_gear_but_a_second_piece_adds_nothing(self, club, reds, take):
        take(reds, "hip-flask")
        take(reds, "hip-flask")
        assert (len(club.card("Bo").items), club.card("Bo").courage.value) == (2, 1)


def test_the_stash_has_no_limits_and_no_rating(reds):
    for slug in ("bazooka", "bazooka", "bazooka", "flak-armor", "flak-armor"):
        reds.give(None, slug)
    assert (len(reds.card.stash), reds.rating) == (5, 40)


def test_the_last_dollar_can_be_spent_and_no_more(reds):
    reds.grant(-90)
    gun = reds.buy("Ada", "laser-revolver")
    assert reds.cash == 0
    for spend in (
        lambda: reds.buy("Ada", "lasso"),
        lambda: reds.upgrade(gun, "range"),
        lambda: reds.buy_mount("Ada", "raptor", "Rex"),
    ):
        with refused(r"Needs \$\d+ more"):
            spend()


def test_a_refusal_gives_every_reason(reds):
    reds.buy("Ada", "sledgehammer")
    reds.buy("Ada", "sledgehammer")
    reds.grant(-reds.cash)
    with refused(r"level 5: 40 more kills.*12 of 8.*\$30 more"):
        reds.buy("Ada", "bazooka")


@pytest.mark.parametrize(
    ("kind", "price", "name"),
    [
        ("attacks", 6, "Laser Revolver +1A"),
        ("damage", 8, "Laser Revolver +1D"),
        ("range", 2, "Laser Revolver +1R"),
        ("explosive", 10, "Explosive Laser Revolver"),
    ],
)
def test_an_upgrade_has_its_price_and_names_the_weapon(club, reds, kind, price, name):
    reds.upgrade(reds.buy("Ada", "laser-revolver"), kind)
    assert (reds.cash, reds.rating) == (90 - price, 50 + price)
    assert club.card("Ada").items[0].name == name


def test_a_weapon_takes_three_pluses_and_one_prefix(reds):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks", "range", "range", "explosive")
    with refused("at most 3 pluses"):
        reds.upgrade(gun, "damage")
    with refused("already has a Blast"):
        reds.upgrade(gun, "explosive")


@pytest.mark.parametrize(
    ("slug", "kind"), [("spear", "range"), ("spear", "explosive"), ("cloth-armor", "damage")]
)
def test_an_upgrade_must_fit(reds, slug, kind):
    item = reds.buy("Ada", slug)
    with refused("[Oo]nly"):
        reds.upgrade(item, kind)


def test_a_refund_returns_all_that_was_paid(club, reds):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.sell(gun)
    reds.sell("Rex")
    assert (reds.cash, reds.rating, club.audit()) == (100, 40, [])


def test_a_thing_is_sold_once(reds):
    gun = reds.buy("Ada", "laser-revolver")
    reds.buy_mount("Ada", "raptor", "Rex")
    for thing in (gun, "Rex"):
        reds.sell(thing)
        with refused("no longer|has left"):
            reds.sell(thing)


def test_after_a_battle_a_sale_gives_half_rounded_down_upgrades_included(club, reds, blues):
    spear = reds.buy("Ada", "spear")
    reds.upgrade(spear, "attacks")
    reds.buy_mount("Ada", "ducky", "Rex")
    club.fight(reds, blues)
    cash = reds.cash
    reds.sell(spear)
    assert reds.cash == cash + (7 + 6) // 2
    reds.sell("Rex")
    assert (reds.cash, club.audit()) == (cash + 6 + 22, [])


def test_what_stayed_out_of_the_battle_is_still_refunded(club, reds, blues):
    benched, stashed = reds.buy("Bo", "laser-revolver"), reds.buy("Ada", "laser-revolver")
    reds.hand_over(stashed, None)
    club.fight(reds, blues, bench=["Bo"])
    cash = reds.cash
    reds.sell(benched)
    reds.sell(stashed)
    assert reds.cash == cash + 20


def test_a_hand_over_does_not_make_a_weapon_new(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    club.fight(reds, blues, bench=["Bo"])
    reds.hand_over(gun, "Bo")
    assert reds.card.receipt(gun).returns == 5


def test_an_upgrade_is_refunded_until_it_has_been_in_a_battle(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    club.fight(reds, blues)
    cash = reds.cash
    reds.upgrade(gun, "damage")
    _, old, new = reds.card.purchases[gun]
    with refused("has been in a battle"):
        services.refund_upgrade(reds.seat, reds.posse, gun, old.number)
    services.refund_upgrade(reds.seat, reds.posse, gun, new.number)
    assert (reds.cash, club.card("Ada").items[0].name) == (cash, "Laser Revolver +1A")


def test_a_gift_was_paid_nothing_and_rates_at_its_list_price(reds):
    gun = reds.give("Ada", "laser-revolver")
    assert reds.rating == 50
    reds.sell(gun)
    assert reds.cash == 100


def test_a_character_is_not_for_sale(reds):
    with refused("is a character"):
        reds.sell("Bo")


def test_the_shop_is_closed_during_a_started_battle(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    club.set_up(reds, blues)
    for trade in (
        lambda: reds.buy("Ada", "club"),
        lambda: reds.buy_mount("Ada", "fin", "Sail"),
        lambda: reds.upgrade(gun, "range"),
        lambda: reds.sell(gun),
        lambda: reds.hand_over(gun, "Bo"),
        lambda: reds.recruit("Eli"),
        lambda: reds.retire("Bo"),
    ):
        with refused("shop is closed"):
            trade()
    assert "The shop is closed" in Visitor(club.owner).get(f"{reds.url}shop/").text


def test_the_shelves_keep_what_cannot_be_bought_in_view_with_its_reason(club, reds):
    owner, url = Visitor(club.owner), f"{reds.url}shop/"
    found = owner.get(url, q=" BAZOO ").text
    assert "Needs level 5: 40 more kills" in found
    assert "Katana" not in found
    assert "Bazooka" not in owner.get(url, buyable="on").text


def test_the_ledger_explains_every_dollar(club, reds):
    reds.buy("Ada", "laser-revolver")
    text = Visitor(club.other).get(f"{reds.url}ledger/").text
    assert "Laser Revolver for Ada 1 April 2285 -$10 $90" in text
    assert "Starting cash 1 April 2285 +$100 $100" in text
