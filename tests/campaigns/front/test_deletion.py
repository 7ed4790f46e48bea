import pytest

from campaigns.club.house_rules import drafts, publishing
from campaigns.front.deletion import services as endings
from campaigns.frontier.audit import audit_world
from campaigns.seasons.standings import standings_of
from posses.core.loading import load_cards
from posses.models import Posse, World
from tests.campaigns.battles.tables import Tabletop
from tests.campaigns.map.lands import lay_land, penalty, send, whereabouts
from tests.club import (
    CRUSHED_FOOT,
    LIMP,
    UNHARMED,
    Band,
    LoneClub,
    april,
    house_rules,
    refused,
)
from tests.visitor import Visitor

pytestmark = pytest.mark.database


def shootout(club, reds, blues):
    reds.buy_mount("Ada", "raptor", "Rex")
    fight = club.set_up(reds, blues, name="Dry Gulch")
    fight.result("loss")
    fight.kill("Cy", "Ada")
    fight.kill("Ada", "Di")
    fight.roll("Ada", UNHARMED)
    fight.roll("Di", LIMP)
    fight.settle()
    return fight


def left_alone(club, band):
    """Deletes the campaign, and moves `club` to the world in which this posse goes on."""
    endings.delete_campaign(club.seat(), "Tar Pits")
    posse = Posse.objects.get(owner=band.posse.owner, number=band.posse.number)
    club.gm, club.world_id = posse.owner, posse.world_id
    return Band(club, posse)


def test_an_archived_posse_is_frozen_and_out_of_the_standings_until_restored(club, reds, blues):
    endings.archive_posse(reds.seat, reds.posse, archived=True)
    owner, buying = (
        Visitor(club.owner),
        {"character": club.number("Ada"), "kind": "gear", "slug": "spurs"},
    )

    assert "is archived" in owner.post(f"{reds.url}shop/buy/", buying, back=reds.url).complaint
    assert [row.posse.name for row in standings_of(club.world)] == ["Blues"]
    with refused("Reds is archived"):
        club.set_up(reds, blues)
    owner.post(f"{reds.url}archive/", back=reds.url)
    assert not owner.post(f"{reds.url}shop/buy/", buying, back=reds.url).complaint


def test_an_archived_campaign_can_only_be_read(club, reds):
    endings.archive_campaign(club.seat(), archived=True)

    assert "archived, and can only be read" in Visitor(club.owner).get(reds.url).text
    with refused("campaign is archived"):
        reds.buy("Ada", "club")
    endings.archive_campaign(club.seat(), archived=False)
    reds.buy("Ada", "club")
    assert reds.cash == 96


def test_a_posse_in_an_open_battle_is_neither_archived_nor_deleted(club, reds, blues):
    club.set_up(reds, blues, start=False)
    with refused("settled or cancelled first"):
        endings.archive_posse(reds.seat, reds.posse, archived=True)
    with refused("settled or cancelled first"):
        endings.delete_posse(reds.seat, reds.posse, "Reds")


def test_deleting_a_posse_leaves_its_opponents_history_whole(club, reds, blues):
    fight = shootout(club, reds, blues)
    before = blues.card.cash, blues.card.roster, fight.steps

    endings.delete_posse(reds.seat, reds.posse, " reds ")
    fight.correct().settle()

    assert (blues.card.cash, blues.card.roster, fight.steps) == before
    assert "Took out Ada" in Visitor(club.other).get(fight.url).text
    assert (Posse.objects.count(), club.audit()) == (1, [])


def test_the_live_log_of_a_battle_outlasts_a_posse_that_was_in_it(club, reds, blues):
    fight = club.set_up(reds, blues)
    Tabletop(fight).attack("Ada", "Cy", faces=[12])
    fight.result("win")
    fight.settle()

    endings.delete_posse(reds.seat, reds.posse, "Reds")

    assert Visitor(club.other).get(f"{fight.url}table/").status == 200


def test_a_deleted_posses_journeys_go_with_it(club, reds):
    lay_land(club)
    journey = send(reds, "Brook")

    endings.delete_posse(reds.seat, reds.posse, "Reds")

    assert journey not in club.journal


def test_a_move_of_the_calendar_can_be_undone_without_a_posse_that_rode_in_it(club, reds, blues):
    lay_land(club)
    send(reds, "Brook", hours=1)
    send(blues, "Brook")
    club.wait(2)
    move = club.journal[-1]
    assert whereabouts(blues) == "B1"

    endings.delete_posse(reds.seat, reds.posse, "Reds")
    club.undo(move)

    assert (club.world.date, whereabouts(blues)) == (april(1), "A1")


def test_an_undone_move_stays_undone_when_a_posse_that_rode_in_it_is_deleted(club, reds):
    lay_land(club)
    send(reds, "Brook")
    club.wait(2)
    move = club.journal[-1]
    club.undo(move)

    endings.delete_posse(reds.seat, reds.posse, "Reds")

    with refused("undone already"):
        club.undo(move)


def test_deleting_a_campaign_leaves_each_player_a_lone_posse_with_its_history(club, reds, blues):
    club.found("Golds", None, "Gus")
    fight = shootout(club, reds, blues)
    club.set_up(reds, blues)
    before = [(each.name, each.cash, each.roster) for each in (reds.card, blues.card)]

    endings.delete_campaign(club.seat(), "Tar Pits")

    cards = sorted(load_cards(), key=lambda card: card.posse.number)
    assert [(each.name, each.cash, each.roster) for each in cards] == before
    assert World.objects.count() == 2
    for card, victim, rival in zip(cards, ("Di", "Ada"), ("Blues", "Reds"), strict=True):
        owner, root = Visitor(card.posse.owner), f"/play/{card.posse.world_id}/"
        story = owner.get(f"{root}battles/{fight.number}/").text
        assert f"Took out {victim}" in story
        assert f"{rival}: $" in story
        assert "Dry Gulch was settled" in owner.get(f"{root}journal/").text
        owner.post(f"{root}battles/{fight.number}/correct/")
        assert owner.get(f"{root}battles/{fight.number}/edit/").status == 200
        assert audit_world(card.posse.world_id) == []


def test_a_battle_cut_short_by_the_campaigns_end_counts_as_called_off(club, reds, blues):
    lay_land(club)
    club.fight(reds, blues, falls={"Bo": LIMP})
    club.fight(reds, blues, falls={"Bo": CRUSHED_FOOT})
    send(reds, "Brook", hours=2)
    club.wait(1)
    club.set_up(reds, blues)

    alone = left_alone(club, reds)

    assert club.audit() == []
    assert club.card("Bo").hurts[0].alternative.name == "Limp"
    assert penalty(alone) == 2


def test_a_posse_left_alone_keeps_the_rules_of_each_day(club, reds):
    club.wait(2)
    drafts.replace_draft(club.seat(), house_rules(pay={"win": 50}))
    publishing.publish(club.seat())

    alone = left_alone(club, reds)
    club.fight(alone, {"dire-wolf": 1}, on=april(1), already_played=True)

    assert alone.cash == 100 + 5 + 10


def test_a_posse_left_alone_keeps_what_its_journal_told(club, reds, blues):
    reds.buy("Ada", "club")
    bought = club.journal[-1]
    club.undo()
    club.fight(reds, blues)
    settled = club.journal[-1]

    left_alone(club, reds)

    kept = {entry.number: entry for entry in club.journal}
    assert kept[bought.number].is_undone
    assert kept[settled.number].data["changes"] == settled.data["changes"]


def test_a_posse_left_alone_keeps_its_accounts_and_is_not_archived(club, reds, blues):
    reds.buy("Ada", "club")
    bought = club.journal[-1]
    endings.archive_campaign(club.seat(), archived=True)

    alone = left_alone(club, reds)
    alone.buy("Bo", "club")

    assert {entry.number: entry.actor for entry in club.journal}[bought.number] == club.owner
    assert (alone.posse.owner, alone.cash, club.audit()) == (club.owner, 92, [])


def test_no_page_outlasts_an_ending(club, reds, blues):
    other, url = Visitor(club.other), f"{club.url}posses/"
    assert "Reds" in other.get(url).text
    endings.delete_posse(reds.seat, reds.posse, "Reds")
    assert "Reds" not in other.get(url).text
    endings.archive_campaign(club.seat(), archived=True)
    assert "can only be read" in other.get(url).text
    endings.delete_campaign(club.seat(), "Tar Pits")
    assert other.get(url).status == 404


def test_deleting_a_lone_posse_takes_its_world(db):
    club = LoneClub()
    club.fight(club.band, {"dire-wolf": 1}, falls={"Ada": LIMP})

    page = Visitor(club.owner).post(f"{club.band.url}delete/", {"name": "Loners"})

    assert (page.path, World.objects.count()) == ("/", 0)
