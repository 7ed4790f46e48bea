from django.urls import URLPattern, URLResolver, include, path

from campaigns.files.spreadsheets import download_views as downloads
from campaigns.files.spreadsheets import import_views as imports

_world = [
    path("posses/<n:posse>/roster.csv", downloads.roster, name="roster_csv"),
    path("posses/<n:posse>/ledger.csv", downloads.posse_ledger, name="posse_ledger_csv"),
    path("sheets/rosters.csv", downloads.rosters, name="rosters_csv"),
    path("sheets/ledger.csv", downloads.ledger, name="ledger_csv"),
    path("sheets/battles.csv", downloads.battles, name="battles_csv"),
    path("sheets/standings.csv", downloads.standings, name="standings_csv"),
    path("sheets/weapons.csv", downloads.weapons, name="weapons_csv"),
    path("sheets/posse/", imports.posse, name="import_posse_sheet"),
    path("sheets/posse/<n:number>/", imports.posse, name="resume_posse_sheet"),
    path("sheets/weapons/", imports.weapons, name="import_weapon_sheet"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("sheets/posse/", imports.lone_posse, name="import_lone_posse_sheet"),
    path("sheets/posse-template.csv", downloads.posse_template, name="posse_template"),
    path("sheets/weapons-template.csv", downloads.weapons_template, name="weapons_template"),
    path("play/<n:world>/", include(_world)),
]
