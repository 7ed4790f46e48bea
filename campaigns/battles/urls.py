from django.urls import URLPattern, URLResolver, include, path

from campaigns.battles import views as battles
from campaigns.battles.aftermath import views as aftermath
from campaigns.battles.corrections import views as corrections

_aftermath = [
    path("", aftermath.aftermath, name="aftermath"),
    path("result/", aftermath.result, name="record_result"),
    path("<n:member>/count/", aftermath.count, name="count_kills"),
    path("<n:member>/kill/", aftermath.kill, name="name_kill"),
    path("<n:member>/out/", aftermath.casualty, name="mark_casualty"),
    path("<n:member>/roll/", aftermath.roll, name="roll_injury"),
    path("<n:member>/choose/", aftermath.choose, name="choose_row"),
    path("kills/<n:kill>/strike/", aftermath.strike_kill, name="strike_kill"),
    path("roll/", aftermath.roll_all, name="roll_all"),
    path("report/", aftermath.report, name="report"),
    path("rewards/<n:reward>/strike/", aftermath.strike_reward, name="strike_reward"),
    path("rewards/<slug:kind>/", aftermath.reward, name="reward"),
    path("confirm/", aftermath.confirm, name="confirm"),
    path("settle/", aftermath.settle, name="settle"),
]
_battle: list[URLPattern | URLResolver] = [
    path("", battles.battle, name="battle"),
    path("edit/", battles.edit, name="edit_battle"),
    path("start/", battles.start, name="start_battle"),
    path("replan/", battles.call_off, {"cancel": False}, name="replan_battle"),
    path("cancel/", battles.call_off, {"cancel": True}, name="cancel_battle"),
    path("field/<n:posse>/<n:member>/", battles.field, name="field"),
    path("correct/", corrections.begin, name="correct"),
    path("discard/", corrections.discard, name="discard_correction"),
    path("void/", corrections.set_void, {"void": True}, name="void"),
    path("restore/", corrections.set_void, {"void": False}, name="restore"),
    path("order/", corrections.reorder, name="reorder"),
    path("ask/", corrections.ask, name="ask"),
    path("asked/<n:number>/dismiss/", corrections.dismiss, name="dismiss"),
    path("table/", include("campaigns.battles.table.urls")),
    path("aftermath/", include(_aftermath)),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("", battles.battles, name="battles"),
    path("new/", battles.set_up, name="set_up"),
    path("<n:battle>/", include(_battle)),
]
