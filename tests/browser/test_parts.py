"""A redraw leaves out what the page already shows, and the page is none the worse."""

from posses.models import Item
from posses.roster.founding import found_posse
from tests.browser.phones import buy


def test_purchases_send_a_fraction_of_the_shop_and_leave_nothing_stale(phone, club):
    posse = found_posse(club.seat, "Lone Stars", club.regulars.owner, leader="Tex")
    url = posse.url_to("shop")
    shopper = phone(posse.owner, url)
    main = shopper.page.get_by_role("main")
    # The second Club needs a fresh key, and the Derringer's form was never sent again.
    for ware in ("Club", "Club", "Derringer"):
        with shopper.page.expect_response(f"**{url}") as redraw:
            shopper.tap(buy(ware))
        shopper.is_told(f"Tex bought {ware}")
        sent = redraw.value.text()
        assert "<script" not in sent
        assert "<header" not in sent
        assert sent.count("<article") < main.locator("article").count()
    assert Item.objects.filter(holder__posse=posse).count() == 3

    def shown():
        """A ware that goes out of reach keeps its place until the shop is opened again."""
        wares = sorted(main.locator("article").all_text_contents())
        return main.locator(".purse").inner_text(), [each.split() for each in wares]

    redrawn = shown()
    shopper.open(url)
    assert shown() == redrawn
