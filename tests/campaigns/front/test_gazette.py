import re
from string import Formatter

from campaigns.club.share_links import set_gazette_link
from campaigns.front.deletion.services import delete_posse
from campaigns.front.gazette import services
from campaigns.front.gazette.phrases import wordings
from campaigns.frontier.claims import challenges
from campaigns.models.frontier import Claim
from campaigns.models.sharing import ShareLink
from campaigns.seasons.catching_up import set_villain
from rules.engine.scenarios import Scenario
from tests.campaigns.frontier.riding import call_out, hand
from tests.campaigns.seasons.nights import Night
from tests.club import LIMP, Fight
from tests.pictures import snap
from tests.visitor import Visitor


def a_night(club, *sides, **details):
    night = Night(club)
    night.fight = club.fight(*sides, **details)
    return night.end()


def test_the_wordings_of_one_kind_ask_only_for_facts_that_it_is_given():
    of_a_battle = {"winner", "loser", "foes", "posses", "all", "claim", "at", "title", "reward"}
    given = {"maimed": {"who", "posse", "hurt"}, "wounded": {"patients"}, "rested": {"posse"}}
    given |= {"first_kill": {"who", "victim"}, "level": {"who", "posse", "level"}}
    given |= {"new_leader": {"posse", "second", "points"}, "close_race": {"posse", "second", "gap"}}
    given |= {"more_levels": {"others"}, "more_first_kills": {"others"}, "claims": set()}
    for kind, own in wordings().items():
        group, name = kind.split(".")
        asked = {field for each in own for _, field, *_ in Formatter().parse(each) if field}
        assert len(set(own)) == len(own), kind
        if group in ("headline", "opening", "angle"):
            assert asked <= of_a_battle | {"count", "Count", "steps"}, kind
        elif group.startswith("brief"):
            assert asked <= given[name], kind


def test_it_leads_on_the_upset_and_tells_of_first_kills_levels_and_maimings(club, reds, blues):
    golds, greys = club.found("Golds", None, "Gus"), club.found("Greys", None, "Ike")
    club.fight(blues, golds, falls={"Di": LIMP})
    night = Night(club)
    for name in ("Eli", "Fay"):
        blues.recruit(name)
    club.fight(golds, greys)
    fight = club.set_up(reds, blues)
    fight.result("win")
    fight.kill("Ada", "Di")
    fight.count("Ada", 9)
    fight.roll("Di", LIMP)
    fight.settle()
    issue = night.end().issue
    assert [each.summary for each in issue.stories] == ["Reds beat Blues.", "Golds beat Greys."]
    assert "underdog step" in issue.stories[0].text
    briefs = {each.key.partition("-")[0]: each.text for each in issue.briefs}
    assert briefs["first"] == "Ada made a first kill, and it was Di."
    assert f"reached level {club.card('Ada').level}" in briefs["levels"]
    assert briefs["maimed"] == "Di of Blues came away with a permanent Injury: Limp."
    assert "first-kill" not in [
        e.key for e in a_night(club, reds, blues, kills={"Ada": 1}).issue.briefs
    ]


def test_ten_issues_of_one_result_repeat_no_headline_or_opening(club, reds, blues):
    nights = [a_night(club, reds, blues, result="draw" if n % 4 == 3 else "win") for n in range(10)]
    leads = [night.issue.stories[0] for night in nights]
    assert len({each.headline for each in leads}) == 10
    assert len({each.text.partition(".")[0] for each in leads}) == 10
    assert "three in a row" in leads[2].text
    assert [(e.posse.name, e.points) for e in nights[1].issue.standings] == [
        ("Reds", 6),
        ("Blues", 0),
    ]


def test_it_follows_corrections_and_the_game_masters_headline_lapses_with_its_result(
    club, reds, blues
):
    night = a_night(club, reds, blues)
    [lead] = night.issue.stories
    services.edit(club.seat(), night.number, "", {lead.version: "Reds Rule"}, {"leader": True})
    assert (night.issue.stories[0].headline, night.issue.briefs) == ("Reds Rule", [])
    night.fight.correct().result("loss")
    night.fight.settle()
    assert night.issue.stories[0].summary == "Blues beat Reds."
    assert "Reds Rule" not in night.text
    night.fight.void()
    assert "Nobody Shot" in night.text and "Blues" not in night.text


def test_two_people_who_edit_different_items_keep_both(club, reds, blues):
    night, gm = a_night(club, reds, blues), Visitor(club.gm)
    url, [lead] = f"{night.gazette}edit/", night.issue.stories
    opened = dict(re.findall(r'name="(was|initial-[^"]+)" value="([^"]*)"', gm.get(url).html))
    gm.post(url, opened | {f"headline-{lead.version}": "Ours", "strike-leader": "on"})
    assert not gm.post(url, opened | {"editorial": "Hush"}).complaint
    issue = night.issue
    assert (issue.stories[0].headline, issue.briefs, issue.night.editorial) == ("Ours", [], "Hush")


def test_a_later_villain_changes_no_earlier_issue(club, reds):
    gang = club.found("Gang", None, "Snake")
    night = a_night(club, gang, reds)
    before = night.text
    set_villain(club.seat(), gang.posse, villain=True)
    assert night.text == before


def test_a_battle_that_is_settled_late_goes_into_its_own_nights_issue(club, reds, blues):
    night = Night(club, reds, blues).pair()
    night.start()
    night.end()
    assert "no result yet from Reds v Blues" in night.text
    later = Night(club).end()
    night.fights[0].result("win")
    night.fights[0].settle()
    assert [each.issue.stories[0].summary for each in (night, later)] == ["Reds beat Blues.", ""]


def test_a_claim_that_is_taken_is_news_with_the_taunt(club, reds, blues):
    claim, night = Claim.objects.first(), Night(club)
    hand(blues, claim)
    entry = challenges.accept(club.seat(), call_out(reds, blues, claim, taunt="Pack up"))
    fight = Fight(club, entry.data["battle"])
    fight.start()
    fight.result("win", side=1)
    fight.settle()
    [lead] = night.end().issue.stories
    assert lead.headline == f"{claim.name} Falls to Reds"
    assert "“Pack up.”" in lead.text
    delete_posse(club.seat(), blues.posse, "Blues")
    assert night.issue.stories[0].summary == "Reds beat Blues."


def test_its_link_shows_one_issue_with_a_preview_and_nothing_private(club, reds, blues):
    night = Night(club, place="12 Elm Street")
    fight = club.fight(reds, blues)
    services.tell(club.seat(club.other), blues.posse, fight.number, "We were **robbed** <b>")
    secret = club.set_up(reds, blues, scenario=Scenario(private=True))
    night.end()
    set_gazette_link(club.seat(), night.row, on=True)
    token, anyone = ShareLink.objects.get().token, Visitor(None)
    page = anyone.get(f"/gazette/{token}/")
    assert '<meta property="og:title" content="Reds Over Blues">' in page.html
    assert "<strong>robbed</strong> &lt;b&gt;" in page.html
    dealt = [
        club.world.rules.private_objectives[e.private_objective].name for e in secret.lineup.outings
    ]
    assert not [each for each in ("Elm Street", "Otis", "Olive", *dealt) if each in page.text]
    assert anyone.get(f"/shared/{token}/").status == 404
    set_gazette_link(club.seat(), night.row, on=False)
    assert anyone.get(f"/gazette/{token}/").status == 404


def test_its_link_shows_only_the_photos_in_that_issue(club, reds, blues):
    night = a_night(club, reds, blues)
    winners, losers = snap(club, reds.number), snap(club, blues.number)
    set_gazette_link(club.seat(), night.row, on=True)
    url, anyone = f"/gazette/{ShareLink.objects.get().token}/", Visitor(None)
    assert f'"http://testserver{url}photos/{winners}/picture.jpg">' in anyone.get(url).html
    assert [anyone.get(f"{url}photos/{n}/picture.jpg").status for n in (winners, losers)] == [
        200,
        404,
    ]


def test_a_returning_player_sees_what_happened_since(club, reds, blues):
    def news():
        return re.search(r'id="journal".*?</section>', owner.get(club.url).html, re.S)[0]

    def leave():
        cookie = owner.client.cookies[f"visit-{club.owner.pk}"]
        owner.client.cookies[cookie.key] = f"{cookie.value.rpartition('-')[0]}-0"

    owner = Visitor(club.owner)
    assert "Blues" in news()
    leave()
    assert "Since your last visit" not in news()
    leave()
    a_night(club, reds, blues)
    for _ in "reloaded":
        assert "Since your last visit" in news() and "Reds won and Blues lost" in news()
    assert "founded" not in news()


def test_a_characters_life_names_their_nemesis_and_scars(club, reds, blues):
    for killer, victim, dice in (("Cy", "Ada", LIMP), ("Cy", "Ada", LIMP), ("Ada", "Cy", (12,))):
        fight = club.set_up(reds, blues)
        fight.result("win" if killer == "Ada" else "loss")
        fight.kill(killer, victim)
        fight.roll(victim, dice)
        fight.settle()
    for url in (reds.member_url("Ada"), f"{reds.member_url('Ada')}wanted/"):
        text = Visitor(club.other).get(url).text
        assert "Has fought 3 battles since 1 April 2285, and won 1." in text
        assert "has taken Ada out twice, and been paid back once." in text
        assert "Scarred for life: Limp" in text
