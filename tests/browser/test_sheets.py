"""An import on a phone: the questions, and changes made in the grid."""

from posses.core.loading import load_card
from posses.models import Posse
from tests.club import Club

SHEET = "Name,Frags,Guns,SPD\nIda,9,Deringer; Zapper,4\nPim,2,Club,5\nBank,21\n"


def test_a_sheet_is_put_right_in_place_and_sent_once(phone):
    club = Club()
    marshal = phone(club.gm, f"{club.url}sheets/posse/")
    marshal.allow_errors("422")
    marshal.field("File").set_input_files(
        {"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    marshal.tap("Preview")
    marshal.tap("Leave them out")
    marshal.tap("Cash")
    for column, role in (("B", "Level"), ("B", "Kills"), ("C", "Weapons")):
        marshal.field(f"Column {column} is").select_option(label=role)
        marshal.rest()
    marshal.tap("Derringer")
    marshal.tap("Let it in")
    marshal.sees("Answer 1 more question first")
    marshal.page.get_by_label("Another entry for “Zapper”").select_option("Spear")
    marshal.rest()
    marshal.tap("Keep them as notes")
    marshal.field("Row 3 is").select_option(label="Not read")
    marshal.rest()
    marshal.fill("Name of the posse", "Ours")
    marshal.tap("Let it in")
    marshal.is_told("Ours rode in")
    card = load_card(Posse.objects.get())
    [ida] = card.characters
    assert (card.cash, ida.facts.kills, card.members[ida.number].notes) == (21, 9, "SPD: 4")
    assert sorted(each.name for each in ida.weapons) == ["Derringer", "Spear"]
