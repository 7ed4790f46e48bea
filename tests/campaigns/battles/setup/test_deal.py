from campaigns.battles.core.private_objectives import dealt_in
from rules.engine.rulebook import default_rules
from rules.engine.scenarios import Scenario
from tests.visitor import Visitor

PRIVATE = Scenario(private=True)


def test_each_posse_is_dealt_its_own_at_the_start(club):
    bands = [club.found(f"Outfit {n}", None, f"Boss {n}") for n in range(13)]
    fight = club.set_up(bands[:6], bands[6:], scenario=PRIVATE, start=False)
    assert dealt_in(fight.lineup) == {}
    fight.start()
    dealt = dealt_in(fight.lineup)
    # The thirteenth posse shares one of the twelve.
    assert (len(dealt), set(dealt.values())) == (13, set(default_rules().private_objectives))


def test_none_are_dealt_unless_asked_for(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=Scenario(objective="nest-raid"))
    assert [each.private_objective for each in fight.lineup.outings] == ["", ""]


def test_restarting_keeps_the_deal(club, reds, blues, settings):
    fight = club.set_up(reds, blues, scenario=PRIVATE)
    dealt = dealt_in(fight.lineup)
    # A fresh draw would now differ.
    settings.SECRET_KEY += "another"
    fight.cancel()
    fight.put_back()
    fight.edit(reds, blues)
    fight.edit(blues, reds, scenario=PRIVATE)
    fight.start()
    assert len(dealt) == 2
    assert dealt_in(fight.lineup) == dealt


def test_a_latecomer_is_dealt_one_and_leaving_is_no_new_draw(club, reds, blues):
    greens = club.found("Greens", None, "Eli")
    fight = club.set_up(reds, blues, scenario=PRIVATE)
    first = dealt_in(fight.lineup)
    fight.edit(reds, blues, greens, scenario=PRIVATE)
    dealt = dealt_in(fight.lineup)
    assert dealt.items() > first.items()
    assert len(set(dealt.values())) == 3
    fight.edit(reds, blues, scenario=PRIVATE)
    fight.edit(reds, blues, greens, scenario=PRIVATE)
    assert dealt_in(fight.lineup) == dealt


def test_the_battles_page_shows_each_player_only_their_own(club, reds, blues):
    fight = club.set_up(reds, blues, scenario=PRIVATE)
    deck, dealt = default_rules().private_objectives, dealt_in(fight.lineup)
    for user, seen in [(club.owner, [reds]), (club.other, [blues]), (club.gm, [reds, blues])]:
        text = Visitor(user).get(fight.url).text
        assert [each for each in (reds, blues) if deck[dealt[each.number]].name in text] == seen
