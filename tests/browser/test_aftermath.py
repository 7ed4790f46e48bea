import re

from playwright.sync_api import expect

from campaigns.models import Battle


def test_two_posses_and_three_kills_settle_in_15_taps(phone, club):
    master = phone(club.seat.user, club.start_battle())
    master.tap("Record the result")
    master.tap("Won", master.section("Regulars"))
    kills = {"Marshal Ada Quill": "Briar", "Deacon Pike": "Old Gristle", "Briar": "Juniper Vance"}
    for killer, victim in kills.items():
        master.tap(f"Name a kill by {killer}")
        master.tap(re.compile(f"^{victim}"))
    master.tap("Roll all injuries")
    master.tap("Preview and settle")
    master.tap(re.compile("^Settle"))
    master.sees("Regulars earned $21")
    assert Battle.objects.get().status == "settled"
    assert master.taps <= 15


def test_two_players_fill_in_one_aftermath_without_wiping_each_other(phone, club):
    url = f"{club.start_battle()}aftermath/"
    ann, bo = phone(club.regulars.owner, url), phone(club.howlers.owner, url)
    ann.tap("Out: Deacon Pike")
    bo.tap("Out: Briar")
    ann.fill("The D12 for Deacon Pike", "11")
    bo.fill("The D12 for Briar", "12")

    bo.tap("One more kill for Mother Flint")
    expect(ann.field("Kills by Mother Flint")).to_have_value("1")
    expect(ann.field("The D12 for Deacon Pike")).to_have_value("11")
    expect(ann.field("The D12 for Deacon Pike")).to_be_focused()

    ann.tap("Use my dice", ann.section("Deacon Pike"))
    ann.fill("Report", "Pike fell off a rock.")
    expect(bo.field("Report")).to_have_value("Pike fell off a rock.")
    expect(bo.field("The D12 for Briar")).to_have_value("12")
    bo.tap("Use my dice", bo.section("Briar"))
    for name in ("Deacon Pike", "Briar"):
        expect(ann.section(name)).to_contain_text("or more: unharmed")


def test_quick_taps_on_plus_all_count(phone, club):
    ann = phone(club.regulars.owner, f"{club.start_battle()}aftermath/")
    ann.control("One more kill for Deacon Pike").click(click_count=3)
    expect(ann.field("Kills by Deacon Pike")).to_have_value("3")


def test_a_13_on_a_d12_is_refused_and_kept(phone, club):
    ann = phone(club.regulars.owner, f"{club.start_battle()}aftermath/")
    ann.tap("Out: Deacon Pike")
    ann.fill("The D12 for Deacon Pike", "13")
    ann.tap("Use my dice")
    ann.is_told("12")
    expect(ann.field("The D12 for Deacon Pike")).to_have_value("13")


def test_a_tap_that_comes_with_the_warning_does_not_replace_anothers_report(phone, club):
    url = f"{club.start_battle()}aftermath/"
    ann, bo = phone(club.regulars.owner, url), phone(club.howlers.owner, url)
    bo.page.locator("[data-polls]").evaluate("poll => poll.remove()")
    ann.fill("Report", "Ann's tale.")
    ann.tap("Save the report")

    # Timed in the page: the tap lands as the saving of what was typed is refused.
    bo.field("Report").evaluate(
        """({ form }) => document.addEventListener(
            "htmx:beforeSend", () => setTimeout(() => form.requestSubmit()), { once: true })"""
    )
    bo.fill("Report", "Bo's tale.")
    bo.is_told("Ann's tale.")
    bo.page.wait_for_timeout(2100)
    assert Battle.objects.get().report == "Ann's tale."

    bo.tap("Save the report")
    assert Battle.objects.get().report == "Bo's tale."


def test_the_focus_stays_with_a_killer_whose_kill_is_named(phone, club):
    ann = phone(club.regulars.owner, f"{club.start_battle()}aftermath/")
    ann.tap("Name a kill by Deacon Pike")
    ann.control(re.compile("^Briar")).press("Enter")
    ann.sees("Took out Briar")
    expect(ann.control("Name a kill by Deacon Pike")).to_be_focused()
