"""After a tap, the table and the aftermath send only the cards and lines that it changed."""

import re

from campaigns.battles.aftermath import recording
from tests.campaigns.battles.tables import Tabletop
from tests.visitor import Visitor


def redraw_after(change, user, url):
    visitor = Visitor(user)
    shown = re.findall(r'data-part="(\w+)"', visitor.get(url).html)
    change()
    return visitor.client.get(url, headers={"HX-Request": "true", "X-Parts": " ".join(shown)}).text


def test_the_table_sends_the_card_that_was_hurt_and_the_new_line_of_the_log(club, reds, blues):
    table = Tabletop(club.set_up(reds, blues))
    table.do("Cy", "hurt")

    html = redraw_after(lambda: table.do("Bo", "hurt"), club.gm, table.url)

    assert re.findall(r'id="model-(\d+)"', html) == [str(club.number("Bo"))]
    assert html.count('id="event-') == 1


def test_the_aftermath_sends_the_line_whose_kills_were_counted(club, reds, blues):
    fight, bo = club.set_up(reds, blues), club.number("Bo")

    def count():
        recording.count_kills(club.seat(), fight.number, bo, step=1)

    html = redraw_after(count, club.gm, fight.sheet_url)

    assert re.findall(r'id="line-(\d+)"', html) == [str(bo)]
    assert 'id="report"' not in html
    assert 'id="rewards"' not in html
