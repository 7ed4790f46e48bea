from tests.campaigns.battles.tables import Tabletop
from tests.club import CRUSHED_FOOT, LIMP, Club


def test_a_start_is_warned_of_called_off_and_its_gear_corrected(phone):
    club = Club()
    reds = club.found("Reds", club.owner, "Ada", "Bo")
    blues = club.found("Blues", club.other, "Cy", "Di")
    gun = reds.buy("Ada", "laser-revolver")
    reds.upgrade(gun, "attacks")
    for faces in (LIMP, CRUSHED_FOOT):
        past = club.fight(reds, blues, falls={"Bo": faces})
    fight = club.set_up(reds, blues, start=False)

    master = phone(club.gm, fight.url)
    master.sees("closes Bo's Injury choice")
    master.tap("Start the battle")
    Tabletop(fight).do("Cy", "hurt")
    master.tap("Put back to planned")
    master.sees("The live table has 1 event")
    master.tap("Put back to planned")
    master.sees("Start the battle")

    master.open(past.url)
    master.tap("Correct")
    master.tap("Date, sides, rosters and gear")
    master.tap("Who carried what")
    master.page.locator(f"#carrier-{gun}").select_option(label="Bo")
    master.page.locator(f"#upgrade-{gun}-attacks").select_option(label="Not fitted")
    master.tap("Save")
    master.tap("Preview the correction")
    master.sees("Bo carried Laser Revolver, where the record had nothing.")
    master.sees("Its rating in that battle goes from $53 to $47.")
