import random

import pytest

from posses.adjustments import services as adjustments
from posses.roster import services as roster
from posses.wounds.services import choose_injury
from rules.engine.refusal import Refusal
from tests.club import CRUSHED_FOOT, LIMP, UNHARMED, april, refused
from tests.visitor import Visitor


def face(band):
    """All that a posse's cards show."""
    card = band.card
    receipts = {number: card.receipt(number)[1:] for number in card.purchases}
    shown = card.cash, card.roster, card.stash, card.former, card.rating, card.recruit_cost
    return *shown, receipts, band.club.world.now


def acts(club, band, rng):
    card = band.card
    who, other = (rng.choice(card.characters).name for _ in range(2))
    member, item = rng.choice(card.roster), rng.choice([*card.items, 0])
    mount = rng.choice([each.name for each in card.mounts] or [who])
    sources = [hurt.hurt.source for each in card.roster for hurt in each.hurts] or [0]
    seat, posse, bo = club.seat(), band.posse, club.number("Bo")
    return [
        lambda: band.buy(who, rng.choice(["club", "spear", "cloth-armor", "spurs"])),
        lambda: band.upgrade(item, rng.choice(["attacks", "range", "explosive"])),
        lambda: band.sell(item),
        lambda: band.sell(mount),
        lambda: band.hand_over(item, rng.choice([who, None])),
        lambda: band.recruit(f"Hand {rng.random()}"),
        lambda: band.retire(who, other),
        lambda: band.lead(who),
        lambda: band.ride(mount, rng.choice([who, None])),
        lambda: band.revive(mount),
        lambda: band.pick(who, rng.choice(["handy", "fast-move", "courage"])),
        lambda: band.grant(rng.choice([-3, 20])),
        lambda: band.award(who, 10),
        lambda: band.give(who, "lasso"),
        lambda: band.wound(who, "gutshot", permanent=rng.random() < 0.5),
        lambda: adjustments.cure(seat, posse, rng.choice(sources), club.world.date, "Rest"),
        lambda: adjustments.adjust_stat(seat, posse, member.number, "armor", 1, "Grit"),
        lambda: choose_injury(seat, posse, bo, rng.choice(sources), "existing"),
        lambda: roster.edit_member(seat, posse, member.number, notes=f"{rng.random()}"),
        lambda: club.wait(2),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_action_and_its_undo_leave_every_card_as_it_was(club, reds, blues, seed):
    rng = random.Random(seed)
    reds.grant(200)
    reds.buy_mount("Ada", "raptor", "Rex")
    reds.buy("Ada", "laser-revolver")
    club.fight(reds, blues, falls={"Bo": LIMP})
    club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT, "Rex": UNHARMED})
    undone = 0
    for place in rng.sample(range(20), 20) * 2:
        act, before = acts(club, reds, rng)[place], face(reds)
        try:
            act()
        except Refusal:
            continue
        if not club.journal[-1].can_be_undone:
            continue
        club.undo()
        assert face(reds) == before
        undone += 1
        if rng.random() < 0.5:
            act()
    assert undone > 15
    assert club.audit() == []


def test_undo_is_offered_right_after_an_action_and_the_journal_shows_both(club, reds):
    owner = Visitor(club.owner)
    values = {"character": club.number("Ada"), "kind": "weapon", "slug": "club"}
    page = owner.post(f"{reds.url}shop/buy/", values, back=f"{reds.url}shop/")
    url = club.journal[-1].undo_url
    assert url in page.html

    owner.post(url, back=reds.url)

    journal = owner.get(f"{club.url}journal/", member=club.number("Ada"))
    assert "Undone: Ada bought Club for $4." in journal.text
    assert "Ada bought Club for $4. Undone" in journal.text
    assert url not in journal.html
    assert "undone already" in owner.post(url, back=reds.url).complaint
    assert reds.cash == 100


def test_a_player_undoes_until_a_battle_has_depended_on_it(club, reds, blues):
    reds.buy("Ada", "spear")
    bought = club.journal[-1]
    roster.edit_member(reds.seat, reds.posse, club.number("Bo"), name="Bob")
    renamed = club.journal[-1]
    club.fight(reds, blues, name="Dry Gulch")

    with refused(r"Dry Gulch \(1 April 2285\) has depended on that"):
        club.undo(bought, by=club.owner)
    club.undo(renamed, by=club.owner)
    club.undo(bought)

    assert (reds.cash, club.card("Bo").name, club.audit()) == (115, "Bo", [])


def test_a_refusal_names_the_later_act_in_the_way(club, reds):
    gun = reds.buy("Ada", "laser-revolver")
    bought = club.journal[-1]
    reds.upgrade(gun, "range")

    with refused("must be undone first: Ada upgraded Laser Revolver"):
        club.undo(bought)
    club.undo()
    club.undo(bought)

    assert reds.cash == 100


def test_undo_is_no_way_round_the_limits(club, reds):
    suit = reds.buy("Ada", "cloth-armor")
    reds.hand_over(suit, None)
    stashed = club.journal[-1]
    reds.buy("Ada", "flak-armor")
    reds.sell(reds.buy("Bo", "spear"))
    sold = club.journal[-1]
    reds.grant(-reds.cash)

    with refused("Ada wears 2 suits"):
        club.undo(stashed)
    with refused(r"would owe \$7"):
        club.undo(sold)


def test_nothing_goes_back_to_someone_who_has_left(club, reds):
    reds.hand_over(reds.buy("Bo", "club"), "Ada")
    handed = club.journal[-1]
    reds.retire("Bo")

    with refused("Bo was dismissed"):
        club.undo(handed)


def test_undoing_a_recruit_gives_the_free_place_back_and_leaves_their_page(club):
    band = club.found("Greens", club.owner, "Eli", "Fay")

    page = Visitor(club.owner).post(club.journal[-1].undo_url, back=band.member_url("Fay"))

    assert (page.path, band.card.recruit_cost) == (band.url, 0)


def test_a_calendar_move_is_undone_unless_a_battle_or_a_move_came_after(club, reds, blues):
    club.wait(2)
    first = club.journal[-1]
    club.wait(3)
    with refused("must be undone first"):
        club.undo(first)
    club.undo()
    assert club.world.date == april(3)
    club.fight(reds, blues, name="Dry Gulch")
    with refused("Dry Gulch has been fought since"):
        club.undo(first)
