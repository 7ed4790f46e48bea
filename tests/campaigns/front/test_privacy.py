"""Downloading one's data, and deleting one's account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from campaigns.club import services as membership
from campaigns.files.archives.exporting import archive_of, as_file
from campaigns.files.archives.importing import import_archive
from campaigns.front.privacy.deleting import delete_account
from campaigns.front.privacy.deletion_plan import deletion_plan
from campaigns.frontier.audit import audit_world
from campaigns.models import BattleEvent, Campaign, Membership
from posses.core.loading import load_cards
from posses.models import Posse, World
from rules.engine.rulebook import default_rules
from tests.campaigns.every_route.town import Town
from tests.club import Club, refused
from tests.visitor import Visitor, stored
from trailboss.models import UsedKey, User, fold

pytestmark = pytest.mark.database

URL, PASSWORD = "/accounts/delete/", "a long dry summer"
NAME, EMAIL = 'Zeb "Qwyx" Ødegård', "zq@range.example"


@pytest.fixture
def town(db):
    """Not shared, since most of these tests count every row there is."""
    return Town()


def christened(user):
    user = User.objects.get(pk=user.pk)
    user.username, user.folded_name, user.email = NAME, fold(NAME), EMAIL
    user.set_password(PASSWORD)
    user.save()
    return user


def delete(visitor, **values):
    was = visitor.get(URL).value("was")
    return visitor.post(URL, {"was": was, "password": PASSWORD, **values})


def sequences():
    return dict(World.objects.values_list("pk", "sequence"))


@pytest.mark.slow
def test_a_player_goes_without_a_trace_and_their_campaign_stays_whole(town):
    club, user = town.club, christened(town.club.owner)
    phone, laptop, gm = Visitor(user), Visitor(user), Visitor(club.gm)
    for label in ("deed", "undo event", "ask"):
        assert phone.send(town.routes[label].url, town.routes[label].values).status_code == 303
    handing = f"{town.golds.url}owner/"
    gm.post(handing, {"owner": user.pk, "was": gm.get(handing).value("was")})
    gm.post(f"{club.url}players/{user.pk}/role/", {"on": 1})
    Visitor(None).post("/accounts/login/", {"username": NAME, "password": "a wrong guess"})
    assert BattleEvent.objects.filter(undone_by=user).exists()
    assert "Qwyx" in str(list(UsedKey.objects.values_list("outcome")))
    before = [(card.name, card.cash, card.roster) for card in load_cards(world=club.world_id)]

    assert "Your account is deleted" in delete(phone).text

    everything = str(stored()).casefold()
    assert "qwyx" not in everything
    assert EMAIL not in everything
    assert not AccessAttempt.objects.exists()
    assert str(user.pk) not in [s.get_decoded().get(SESSION_KEY) for s in Session.objects.all()]
    assert phone.get(club.url).path == laptop.get(club.url).path == "/accounts/login/"
    assert [(c.name, c.cash, c.roster) for c in load_cards(world=club.world_id)] == before
    assert "Run by the game master" in gm.get(town.reds.url).text
    journal = gm.get(f"{club.url}journal/").text
    assert "Golds was handed to a former player." in journal
    assert "A player deleted their account. The game master now runs Reds, Greens" in journal
    assert all(audit_world(world) == [] for world in sequences())
    # Their membership, and their request to bring a posse in.
    gone = {"review arrival", "decline arrival", "part"}
    for label, route in town.routes.items():
        page = gm.get(route.url)
        assert page.status == (404 if label in gone else 405 if label == "sign out" else 200), label
        assert "Qwyx" not in page.html, label
    import_archive(as_file(archive_of(club.world_id)), club.gm)


def test_the_page_says_what_goes_and_only_that_goes(club, reds):
    user, rules = christened(club.owner), default_rules()
    membership.found_lone_posse(user, rules, "Loners", leader="Eve")
    membership.start_campaign(user, "Solitaire", rules)
    left, untouched = Club(), membership.start_campaign(club.other, "Elsewhere", rules)
    left.join(user)
    membership.part(left.seat(), user.pk)
    World.objects.filter(pk=club.world_id).update(archived=True)
    visitor, before = Visitor(user), sequences()
    goes, stays = visitor.get(URL).text.split("What stays")
    assert "The campaign Solitaire and all its posses" in goes
    assert "The lone posse Loners" in goes
    assert "Its game master takes over Reds" in stays

    delete(visitor)

    after = sequences()
    assert set(after) == {club.world_id, left.world_id, untouched.pk}
    # Polls and caches watch the sequence.
    assert {pk for pk in after if after[pk] > before[pk]} == {club.world_id, left.world_id}
    assert list(Posse.objects.values_list("name", "owner")) == [("Reds", None)]


def test_a_sole_game_master_names_the_next(club):
    visitor, successor = Visitor(christened(club.gm)), f"heir-{club.world_id}"
    assert "The next game master of Tar Pits" in visitor.get(URL).text
    for wrong in ("", club.stranger.pk, club.gm.pk):
        assert "Choose a player" in delete(visitor, **{successor: wrong}).complaint
    with refused("needs a game master"):
        delete_account(club.gm, {})
    delete(visitor, **{successor: club.other.pk})
    assert Membership.objects.get(game_master=True).user == club.other
    assert Visitor(club.other).get(f"{club.url}settings/").status == 200


@pytest.mark.parametrize("password", ["", "a long wet summer", "x" * 5000, "\x00"])
def test_it_takes_the_password(club, password):
    user = christened(club.owner)
    assert delete(Visitor(user), password=password).complaint
    assert Membership.objects.filter(user=user).exists()


def test_guessing_the_password_is_limited_as_at_sign_in(club, settings):
    user = christened(club.owner)
    visitor = Visitor(user)
    for number in range(settings.AXES_FAILURE_LIMIT):
        visitor.post(URL, {"password": f"guess {number}"})
    assert visitor.post(URL, {"password": PASSWORD}).status == 429
    assert User.objects.filter(pk=user.pk).exists()


def test_its_lock_outs_go_with_an_account(club, settings):
    user = christened(club.owner)

    def sign_in(name, password):
        return Visitor(None).post("/accounts/login/", {"username": name, "password": password})

    sign_in("Otis", "a wrong guess")
    for number in range(settings.AXES_FAILURE_LIMIT):
        sign_in(NAME.upper(), f"guess {number}")
    assert sign_in(NAME, PASSWORD).status == 429

    delete_account(user, {})

    assert AccessAttempt.objects.get().failures_since_start == 1
    christened(club.stranger)
    assert sign_in(NAME, PASSWORD).path == "/"


def test_no_page_names_a_deleted_account(club, reds):
    left = Club()
    user = christened(club.owner)
    membership.part(left.seat(), user.pk)
    gm = Visitor(club.gm)
    pages = [f"{club.url}players/", f"{club.url}journal/", f"{left.url}journal/"]
    assert all("Qwyx" in gm.get(url).text for url in pages)

    delete_account(user, {})

    assert not any("Qwyx" in gm.get(url).text for url in pages)


def test_no_campaign_goes_that_the_page_did_not_name(club):
    user = christened(club.gm)
    visitor, was = Visitor(user), deletion_plan(user).version_hash
    for player in (club.owner, club.other):
        membership.part(club.seat(), player.pk)
    page = visitor.post(URL, {"was": was, "password": PASSWORD})
    assert "changed meanwhile" in page.complaint
    assert "The campaign Tar Pits and all its posses" in page.text
    visitor.post(URL, {"was": page.value("was"), "password": PASSWORD})
    assert not Campaign.objects.exists()


def test_the_download_holds_ones_own_and_nothing_private_of_others(town):
    club, user = town.club, christened(town.club.owner)
    Posse.objects.filter(pk=town.blues.posse.pk).update(notes="Our secret plan")
    membership.found_lone_posse(user, default_rules(), "../Loners", leader="Eve")
    membership.set_role(club.seat(), user.pk, game_master=True)
    membership.set_role(club.seat(user), club.other.pk, game_master=True)
    file = ZipFile(BytesIO(Visitor(user).client.get("/accounts/data/").getvalue()))
    data = json.loads(file.read("account.json"))

    assert (data["account"]["name"], data["account"]["email"]) == (NAME, EMAIL)
    assert {"world": club.world_id, "name": "Tar Pits", "game_master": True} in data["campaigns"]
    told = [(each["text"], each["by_you"]) for each in data["journal"]]
    assert (f"Now a game master: {NAME}.", False) in told
    assert ("Now a game master: another player.", True) in told
    assert [each["note"] for each in data["correction_requests"]] == ["Ivy made a kill"]
    everything = b"".join(map(file.read, file.namelist())).decode(errors="replace")
    for secret in ("Otis", "secret plan", user.password, club.campaign.invitation):
        assert secret not in everything
    assert not any(".." in name for name in file.namelist())
    owned = {card.name: card.cash for card in load_cards(owner=user)}
    copies = [import_archive(file.read(each["file"]), club.stranger) for each in data["posses"]]
    assert {card.name: card.cash for card in load_cards(world__in=[c.pk for c in copies])} == owned
