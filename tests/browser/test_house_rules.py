def test_publishing_a_changed_injury_table(phone, club):
    marge = phone(club.seat.user, club.seat.url)
    marge.go("Rules")
    marge.tap("House rules")
    marge.tap("Edit the rules")
    marge.tap("Character injuries")
    marge.fill("3D12, row 3", "12-13")
    marge.fill("Effects, row 3", "-2 Movement; lingers")
    marge.tap("Save to the draft")
    marge.sees("Character injuries: there is a gap at 14.")

    marge.tap("Character injuries")
    row = {"3D12": "14", "Location": "Legs", "Name": "Stubbed Toe", "Effects": "may not charge"}
    for column, typed in row.items():
        marge.fill(f"{column}, row 15", typed)
    marge.tap("Save to the draft")
    marge.tap("Preview and publish")
    marge.sees("Limp: 3D12 from 12-14 to 12-13")
    marge.tap("Publish")
    marge.sees("Version 2 is in force")

    ann = phone(
        club.regulars.owner, f"{club.seat.url}tools/injury/?entity=member&check=1&dice=4+5+5"
    )
    ann.sees("Stubbed Toe: may not Charge")
    ann.sees("House rules: 2 changes here")
