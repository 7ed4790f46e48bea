"""What a tap leads to is in view, and reads in order."""

from playwright.sync_api import expect

from campaigns.battles.corrections.services import set_void
from tests.club import Club

_LEFT_EDGES = """(element, words) => words.map((word) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode() && !texts.currentNode.data.includes(word));
  const at = texts.currentNode.data.indexOf(word);
  range.setStart(texts.currentNode, at);
  range.setEnd(texts.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_right_to_left_names_leave_the_words_round_them_in_order(phone):
    club, nur, ali = Club(), "نور", "עלי"
    fight = club.fight(club.found(nur, club.owner, "Ada"), club.found(ali, club.other, "Cy"))
    set_void(club.seat(), fight.number, void=True)
    gm = phone(club.gm, f"{club.url}journal/", viewport={"width": 1200, "height": 800})
    entry = gm.page.get_by_role("main").get_by_role("listitem").first
    edges = entry.evaluate(_LEFT_EDGES, [nur, ali, "1", "April"])
    assert edges == sorted(edges)


def test_a_reply_that_is_another_page_starts_at_its_top(phone):
    club = Club()
    gm = phone(club.gm, f"{club.url}map/")
    gm.tap("Yellowstone")
    gm.tap("Open the map")
    expect(gm.page.get_by_role("heading", name="Yellowstone", level=1)).to_be_in_viewport()


def test_rolling_all_injuries_shows_the_dice(phone, club):
    ann = phone(club.regulars.owner, f"{club.start_battle()}aftermath/")
    ann.tap("Out: Marshal Ada Quill")
    ann.tap("Roll all injuries")
    expect(ann.page.locator("#rolls .die").first).to_be_in_viewport()
