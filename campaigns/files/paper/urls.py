from django.urls import URLPattern, URLResolver, path

from campaigns.files.paper import views

_PAPERS = {
    "posse": ("posses/<n:posse>/print/", views.posse),
    "pack": ("battles/<n:battle>/print/", views.pack),
    "night": ("nights/<n:number>/print/", views.night),
    "briefing": ("battles/<n:battle>/print/briefing/", views.briefing),
    "blanks": ("print/blanks/", views.blanks),
    "reference": ("print/reference/", views.reference),
}

urlpatterns: list[URLPattern | URLResolver] = [
    path(f"play/<n:world>/{address}{ending}", view, name=f"{form}_{name}")
    for name, (address, view) in _PAPERS.items()
    for form, ending in (("print", ""), ("pdf", "<slug:size>.pdf"))
]
