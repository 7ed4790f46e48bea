"""The edges of the services' refusals, and figures that the default rules leave at zero."""

import pytest

from campaigns.club.house_rules import drafts, publishing
from campaigns.seasons.standings import standings_of
from posses.adjustments import services as adjustments
from posses.core.acts import Stale
from posses.shop import services as shop
from tests.club import LIMP, Club, house_rules, refused
from tests.rules.club import CHANGED
from tests.visitor import Visitor


def test_an_upgrade_a_dinomount_and_a_sale_go_only_at_the_price_shown(club, reds):
    gun = reds.buy("Ada", "laser-revolver")
    with refused("That is now"):
        shop.upgrade(reds.seat, reds.posse, gun, "attacks", price=5)
    with refused("That is now"):
        shop.buy(reds.seat, reds.posse, club.number("Ada"), "dinomount", "raptor", price=39)
    with refused("That is now"):
        shop.sell(reds.seat, reds.posse, gun, price=5)
    assert reds.cash == 90
    shop.upgrade(reds.seat, reds.posse, gun, "attacks", price=6)
    shop.buy(reds.seat, reds.posse, club.number("Ada"), "dinomount", "raptor", price=40)
    shop.sell(reds.seat, reds.posse, gun, price=16)
    assert reds.cash == 60


def test_a_weapon_cannot_be_kept_and_refunded_as_its_own_upgrade(reds):
    gun = reds.buy("Ada", "laser-revolver")
    with refused("does not have that upgrade"):
        shop.refund_upgrade(reds.seat, reds.posse, gun, reds.card.purchases[gun][0].number)


def test_a_character_can_lose_every_kill_and_no_more(club, reds):
    reds.award("Ada", 3)
    with refused("only 3 kills to lose"):
        reds.award("Ada", -4)
    reds.award("Ada", -3)
    assert club.card("Ada").facts.kills == 0


def test_a_posse_with_no_cash_has_no_debt_to_forgive(club, reds):
    reds.grant(-100)
    with refused("owes nothing"):
        adjustments.forgive_debt(club.seat(), reds.posse)


def test_a_retired_row_cannot_be_inflicted(db):
    club = Club(CHANGED)
    with refused("not on Ada's table"):
        club.found("Reds", club.owner, "Ada").wound("Ada", "limp")


def test_no_injury_is_rolled_for_someone_marked_as_standing_after_all(club, reds, blues):
    fight = club.set_up(reds, blues)
    fight.fall("Ada", LIMP)
    fight.fall("Ada", out=False)
    with refused("not marked as Taken Out of Action"):
        fight.roll("Ada", LIMP, "again")


def test_a_loss_brings_the_points_that_house_rules_give_it(db):
    club = Club(house_rules(pay={"loss_points": 1}))
    club.fight(club.found("Reds", club.owner, "Ada"), club.found("Blues", club.other, "Cy"))
    assert [row.points for row in standings_of(club.world)] == [3, 1]


def test_an_entry_edited_meanwhile_is_not_removed_unseen(club):
    draft = drafts.draft_of(club.world)
    katana = draft.data["weapons"]["katana"] | {"price": 13}
    drafts.save_entry(club.seat(), "weapons", "katana", katana)
    with pytest.raises(Stale):
        drafts.remove_entry(
            club.seat(), "weapons", "katana", draft.version_hash("weapons", "katana")
        )


def test_the_rule_pages_lead_to_the_house_rules_and_count_them(club):
    pay = drafts.draft_of(club.world).data["pay"] | {"win": 11}
    drafts.save_section(club.seat(), "pay", pay)
    publishing.publish(club.seat())
    page = Visitor(club.owner).get(f"{club.url}rules/")
    assert f'href="{club.url}house-rules/"' in page.html
    assert f'href="{club.url}rules/combat/"' in page.html
    assert "House rules 1 change" in page.text
