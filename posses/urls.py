from django.urls import URLPattern, URLResolver, include, path

from posses.adjustments import views as adjustments
from posses.advancement import views as advancement
from posses.journal import views as journal
from posses.roster import member_views as members
from posses.roster import views as roster
from posses.shop import views as shop
from posses.wounds import views as wounds

_member = [
    path("", members.member, name="member"),
    path("edit/", members.edit, name="edit_member"),
    path("lead/", members.lead, name="lead"),
    path("retire/", members.retire, name="retire"),
    path("rider/", members.rider, name="rider"),
    path("revive/", members.revive, name="revive"),
    path("sell/", shop.sell, name="sell_mount"),
    path("injury/", wounds.choose, name="choose_injury"),
    path("level/", advancement.level, name="level"),
    path("picks/", advancement.pick, name="pick"),
    path("picks/<n:pick>/take-back/", advancement.take_back, name="take_back_pick"),
]
_item = [
    path("", shop.item, name="item"),
    path("upgrades/", shop.upgrade, name="upgrade"),
    path("upgrades/<n:purchase>/refund/", shop.refund_upgrade, name="refund_upgrade"),
    path("sell/", shop.sell, name="sell"),
    path("hand-over/", shop.hand_over, name="hand_over"),
]
_posse: list[URLPattern | URLResolver] = [
    path("", roster.roster, name="roster"),
    path("edit/", roster.edit_posse, name="edit_posse"),
    path("recruit/", roster.recruit, name="recruit"),
    path("ledger/", roster.ledger, name="ledger"),
    path("shop/", shop.shop, name="shop"),
    path("shop/compare/", shop.compare, name="compare_weapons"),
    path("shop/buy/", shop.buy, name="buy"),
    path("forgive/", adjustments.forgive, name="forgive"),
    path("adjust/<slug:kind>/", adjustments.adjust, name="adjust"),
    path("members/<n:number>/", include(_member)),
    path("items/<n:number>/", include(_item)),
]

urlpatterns = [
    path("play/<n:world>/posses/<n:posse>/", include(_posse)),
    path("play/<n:world>/journal/", journal.journal, name="journal"),
    path("play/<n:world>/journal/<n:number>/undo/", journal.undo, name="undo"),
]
