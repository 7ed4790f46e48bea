"""Undo, and every other act, keep a posse legal. What is damaged already is flagged."""

import pytest
from django.core.management import call_command

from campaigns.models import Campaign
from posses.arrivals.admitting import admit
from posses.arrivals.packing import arrival_of
from posses.core.acts import Unchanged, service
from posses.core.flags import flags_of
from posses.core.loading import load_cards
from posses.core.recalculate import recalculate
from posses.journal.notes import reverse_rows
from posses.models import JournalEntry, LedgerEntry
from posses.roster import services as roster
from posses.shop import services as shop
from tests.club import UNHARMED, Club, house_rules, refused
from tests.visitor import Visitor

pytestmark = pytest.mark.database


def refund_upgrade(band, item):
    shop.refund_upgrade(band.seat, band.posse, item, band.card.purchases[item][1].number)
    return band.club.journal[-1]


@service
def force_undo(act, posse, entry):
    """As the first release undid, without asking."""
    reverse_rows(act, entry)
    recalculate(act, [posse])
    act.record(JournalEntry.Kind.UNDO, "Undone", [posse], undoes=entry)


def weapon_sold_after_its_upgrade(band):
    gun = band.buy("Ada", "laser-revolver")
    band.upgrade(gun, "attacks")
    refunded = refund_upgrade(band, gun)
    band.sell(gun)
    return refunded


def plus_replaced(band):
    gun = band.buy("Ada", "laser-revolver")
    band.upgrade(gun, "range", "range", "range")
    refunded = refund_upgrade(band, gun)
    band.upgrade(gun, "damage")
    return refunded


def blast_replaced(band):
    gun = band.buy("Ada", "laser-revolver")
    band.upgrade(gun, "explosive")
    refunded = refund_upgrade(band, gun)
    band.upgrade(gun, "explosive")
    return refunded


def pick_replaced(band, by="fast-move"):
    band.pick("Ada", "handy")
    band.take_back("Ada", "handy")
    changed = band.club.journal[-1]
    band.pick("Ada", by)
    return changed


def pick_repeated(band):
    band.award("Ada", 10)
    return pick_replaced(band, by="handy")


DAMAGE = [
    (weapon_sold_after_its_upgrade, "is still held, though it was sold or refunded"),
    (plus_replaced, "A weapon takes at most 3 pluses"),
    (blast_replaced, "It already has a Blast"),
    (pick_replaced, "Fast Move lies dormant"),
    (pick_repeated, "Ada has picked Handy twice"),
]


@pytest.mark.parametrize(("steps", "reason"), DAMAGE)
def test_an_undo_that_would_break_a_rule_is_refused_and_not_offered(club, reds, steps, reason):
    entry = steps(reds)
    assert entry.undo_url not in Visitor(club.gm).get(f"{club.url}journal/").html
    with refused(reason):
        club.undo(entry)


@pytest.mark.parametrize(("steps", "reason"), DAMAGE)
def test_damage_already_done_is_a_warning_with_a_remedy(club, reds, steps, reason, capsys):
    force_undo(club.seat(), reds.posse, steps(reds))
    owner = Visitor(club.owner)
    assert reason in owner.get(reds.url).text.partition("To mend")[2]
    call_command("audit")
    assert reason in capsys.readouterr().out.partition("To mend: Reds")[2]

    archive = owner.client.get(f"{reds.url}export/")
    assert archive.status_code == 200

    (flag,) = flags_of(reds.card)
    page = owner.post(flag.remedies[0].url, back=reds.url)
    assert not page.complaint
    assert flags_of(reds.card) == []
    # Undoing the remedy would be refused, so the toast does not offer it.
    assert club.journal[-1].undo_url not in page.html
    assert club.audit() == []


@pytest.mark.parametrize(("steps", "reason"), DAMAGE)
def test_the_archive_of_a_damaged_posse_imports(club, reds, steps, reason, tmp_path):
    force_undo(club.seat(), reds.posse, steps(reds))
    path = tmp_path / "archive.json"
    call_command("export_campaign", str(club.world_id), str(path))
    call_command("import_campaign", str(path), owner=club.gm.username)
    (card,) = load_cards(world=Campaign.objects.latest("pk").pk)
    assert card.posse.world_id != club.world_id
    assert reason in flags_of(card)[0].text


def test_a_weapon_that_was_never_paid_for_does_not_move_with_its_posse(club, reds):
    force_undo(club.seat(), reds.posse, weapon_sold_after_its_upgrade(reds))
    other = Club()
    admit(other.seat(), arrival_of(reds.card), None)
    (card,) = load_cards(world=other.world)
    assert (card.belongings, card.cash) == ([], 100)


def test_undoing_the_free_recruit_leaves_the_free_place_open(club):
    band = club.found("Greens", club.owner, "Eli", "Fay")
    free = club.journal[-1]
    band.recruit("Gus")
    club.undo(free, by=club.owner)
    band.recruit("Hal")
    assert (band.cash, band.card.recruit_cost) == (80, 20)


def test_an_upgrade_that_has_not_fought_comes_back_whole_with_a_used_weapon(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    club.fight(reds, blues)
    reds.upgrade(gun, "damage")
    before = reds.cash
    assert "Sell for $16" in Visitor(club.owner).get(f"{reds.url}items/{gun}/").text
    reds.sell(gun)
    assert reds.cash - before == (10 + 6) // 2 + 8


def test_stashing_a_weapon_does_not_make_its_used_upgrade_refundable(club, reds, blues):
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    upgraded = club.journal[-1]
    club.fight(reds, blues)
    reds.hand_over(gun, None)
    with refused("has depended on that"):
        club.undo(upgraded, by=club.owner)


def test_a_revival_that_a_battle_used_is_not_refunded_once_the_mount_would_be_up(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    club.fight(reds, blues, falls={"Rex": UNHARMED})
    reds.revive("Rex")
    revived = club.journal[-1]
    club.fight(reds, blues)
    club.wait(3)
    with refused("has depended on that"):
        club.undo(revived, by=club.owner)


def test_nobody_comes_back_in_the_middle_of_a_battle(club, reds, blues):
    reds.retire("Bo")
    retired = club.journal[-1]
    club.set_up(reds, blues)
    with refused("The shop is closed"):
        club.undo(retired)


def test_a_recruit_who_was_in_a_void_battle_stays(club, reds, blues):
    reds.recruit("Eli")
    joined = club.journal[-1]
    club.fight(reds, blues).void()
    with refused("has depended on that"):
        club.undo(joined)


def test_undo_does_not_change_someone_who_has_left(club, reds):
    reds.pick("Bo", "handy")
    picked = club.journal[-1]
    reds.retire("Bo")
    with refused("Bo has left the posse"):
        club.undo(picked)


def test_an_award_stays_while_a_later_loss_of_kills_needs_it(club, reds):
    reds.award("Ada", 5)
    awarded = club.journal[-1]
    reds.award("Ada", -5)
    with refused("5 kills taken away"):
        club.undo(awarded)


def test_an_undo_may_shrink_a_breach_but_not_grow_one(db):
    club = Club(house_rules(posse={"max_characters": 2}))
    big = Club().found("Greens", None, "Eli", "Fay", "Gus", "Hal")
    admit(club.seat(), arrival_of(big.card), None)
    (card,) = load_cards(world=club.world)
    roster.retire(club.seat(), card.posse, club.number("Hal"))
    with refused("at most 2 characters"):
        club.undo()


def test_an_act_that_forgets_a_limit_is_still_held_to_it(club, reds, monkeypatch):
    monkeypatch.setattr(shop, "upgrade_problems", lambda *_: [])
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "range", "range", "range")
    with refused("at most 3 pluses"):
        reds.upgrade(gun, "range")
    assert reds.cash == 100 - 10 - 3 * 2


def test_the_ledger_names_the_sale_that_was_undone(club, reds):
    reds.sell(reds.buy("Ada", "spear"))
    club.undo()
    line = LedgerEntry.objects.filter(posse=reds.posse).latest("number")
    assert (line.amount, line.text) == (-7, "Undone: Ada returned Spear for a refund of $7.")


def test_two_members_of_one_name_are_told_apart_and_keep_their_names(club, reds):
    reds.recruit("Bo")
    assert [each.name for each in reds.card.characters] == ["Ada", "Bo", "Bo (2)"]
    assert "Bo (2), level 1" in Visitor(club.owner).get(f"{reds.url}shop/").text
    assert [each.name for each in arrival_of(reds.card).characters] == ["Ada", "Bo", "Bo"]


def test_a_ready_made_posse_takes_a_number_when_its_name_is_in_use(club):
    slug, plan = next(iter(club.world.rules.ready_posses.items()))
    for user in (club.owner, club.other):
        assert not Visitor(user).post(f"{club.url}posses/new/", {"ready": slug}).complaint
    assert [card.name for card in load_cards(world=club.world)] == [plan.name, f"{plan.name} 2"]


def test_a_curly_quote_does_not_make_another_posse_name(club):
    club.found("O'Hara", None, "Eli")
    with refused("already a posse"):
        club.found("O\u2019Hara", None, "Fay")


def test_an_edit_that_changes_nothing_says_so_and_writes_nothing(club, reds):
    entries = len(club.journal)
    with pytest.raises(Unchanged):
        roster.edit_posse(reds.seat, reds.posse, "Reds", "")
    with pytest.raises(Unchanged):
        roster.edit_member(reds.seat, reds.posse, club.number("Bo"), name="Bo", notes="")
    assert len(club.journal) == entries


def test_the_shop_says_why_it_did_not_search(club, reds):
    page = Visitor(club.owner).get(f"{reds.url}shop/", q="x" * 101)
    assert "Search: Keep it to 100 characters" in page.text
