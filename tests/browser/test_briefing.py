from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.setup.services import set_up
from rules.engine.rulebook import default_rules
from rules.engine.scenarios import Scenario, from_showdown


def test_every_showdown_and_the_wordiest_rolls_fit_a_phones_screen(phone, club):
    rules = default_rules()
    wordiest = max(rules.features, key=lambda slug: len(rules.features[slug].text))
    scenarios = [from_showdown(rules, slug) for slug in rules.showdowns]
    scenarios += [Scenario("edge", slug, (wordiest,)) for slug in ("barn-burning", "tin-star")]
    sides = tuple(SideSetup((posse.number,)) for posse in (club.regulars, club.howlers))
    ann = phone(club.regulars.owner)
    for scenario in scenarios:
        entry = set_up(
            club.seat, Setup(sides, club.seat.world.date, scenario=scenario), start=False
        )
        ann.open(f"{club.seat.url}battles/{entry.data['battle']}/briefing/")
        last, bar = ann.control("Rules and pay"), ann.page.locator(".places")
        box = last.bounding_box()
        assert box["y"] + box["height"] <= bar.bounding_box()["y"], scenario
    ann.tap("Rules and pay")
    assert ann.page.get_by_text("It cannot be dropped or handed over.").is_visible()
