from django.urls import URLPattern, URLResolver, include, path

from campaigns.battles import views as battles
from campaigns.battles.aftermath import views as aftermath
from campaigns.battles.corrections import views as corrections
from campaigns.club import owner_views as handing
from campaigns.club import player_views as players
from campaigns.club import starting
from campaigns.front import views as club
from campaigns.front.deletion import views as endings
from campaigns.frontier.calendar import views as calendar
from trailboss.web.second_taps import answers_second_tap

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
_world: list[URLPattern | URLResolver] = [
    path("", club.campaign, name="campaign"),
    path("takeaway/", club.takeaway, name="takeaway"),
    path("settings/", club.edit, name="edit_campaign"),
    path("posses/", club.posses, name="posses"),
    path("posses/new/", club.found, name="found"),
    path("posses/<n:posse>/owner/", handing.owner, name="owner"),
    path("posses/<n:posse>/archive/", endings.archive_posse, name="archive_posse"),
    path("posses/<n:posse>/delete/", answers_second_tap(endings.delete_posse), name="delete_posse"),
    path("archive/", endings.archive_campaign, name="archive_campaign"),
    path("delete/", answers_second_tap(endings.delete_campaign), name="delete_campaign"),
    path("players/", players.players, name="players"),
    path("players/invitation/", players.invitation, name="invitation"),
    path("players/<n:user>/role/", players.role, name="role"),
    path("players/<n:user>/part/", answers_second_tap(players.part), name="part"),
    path("calendar/", calendar.month, name="calendar"),
    path("calendar/<slug:by>/", calendar.advance, name="advance"),
    path("events/new/", calendar.add_event, name="add_event"),
    path("events/<n:number>/remove/", calendar.remove_event, name="remove_event"),
    path("battles/", battles.battles, name="battles"),
    path("battles/new/", battles.set_up, name="set_up"),
    path("battles/<n:battle>/", include(_battle)),
    path("", include("campaigns.club.house_rules.urls")),
    path("", include("campaigns.seasons.urls")),
    path("map/", include("campaigns.map.urls")),
    path("", include("campaigns.frontier.travel.urls")),
]

urlpatterns = [
    path("", club.home, name="home"),
    path("campaigns/new/", starting.start, name="start_campaign"),
    path("posses/new/", starting.found_alone, name="found_alone"),
    path("join/<slug:token>/", players.join, name="join"),
    path("", include("campaigns.files.paper.urls")),
    path("", include("campaigns.files.sharing.urls")),
    path("", include("campaigns.files.spreadsheets.urls")),
    path("", include("campaigns.files.archives.urls")),
    path("", include("campaigns.front.privacy.urls")),
    path("play/<n:world>/", include(_world)),
]
