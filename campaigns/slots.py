"""The templates that fill each `{% slot %}`, so that no page includes one from a layer above."""

SLOTS = {
    "page_notices": ["campaigns/front/deletion/archived.html"],
    "account_foot": ["campaigns/front/privacy/on_account.html"],
    "rules_head": ["campaigns/club/house_rules/on_rules.html"],
    "draft_files": ["campaigns/files/spreadsheets/on_draft.html"],
    "posse_tabs": ["campaigns/frontier/travel/on_posse.html"],
    "posse_notices": [
        "campaigns/front/deletion/archived_posse.html",
        "campaigns/frontier/on_posse.html",
    ],
    "roster_waiting": ["campaigns/frontier/downtime/on_roster.html"],
    "roster_foot": ["campaigns/frontier/claims/on_posse.html"],
    "posse_takeaway": ["campaigns/files/on_posse.html"],
    "posse_actions": ["campaigns/files/photos/on_posse.html", "campaigns/club/on_posse.html"],
    "member_photo": ["campaigns/files/photos/on_member.html"],
    "battle_photos": ["campaigns/files/photos/on_battle.html"],
    "posse_foot": ["campaigns/seasons/on_posse.html", "campaigns/front/deletion/on_posse.html"],
    "found_foot": ["campaigns/seasons/on_found.html", "campaigns/files/spreadsheets/on_found.html"],
    "arrivals_sheets": ["campaigns/files/spreadsheets/on_arrivals.html"],
    "arrival_sheet": ["campaigns/files/spreadsheets/on_arrival.html"],
    "settings_foot": ["campaigns/front/deletion/on_settings.html"],
    # Given `number` and `text`.
    "battle_link": ["campaigns/battles/link.html"],
    # Given `posse`. Only the address, for the links on the map.
    "trail_url": ["campaigns/frontier/travel/trail_url.html"],
    # Given `posse`, and `to` as a place's name.
    "set_out": ["campaigns/frontier/travel/set_out.html"],
    "battle_terms": [
        "campaigns/frontier/claims/on_battle.html",
        "campaigns/frontier/on_battle.html",
    ],
    "battle_foot": ["campaigns/frontier/downtime/on_battle.html"],
    "member_life": ["campaigns/seasons/life.html"],
    "battle_accounts": ["campaigns/front/gazette/on_battle.html"],
    "member_battle": ["campaigns/battles/on_member.html"],
    "night_paper": ["campaigns/files/paper/on_night.html"],
    # Given `night`. Only the address.
    "issue_url": ["campaigns/front/gazette/url.html"],
    "night_ended": ["campaigns/front/gazette/on_night.html"],
    "battles_head": ["campaigns/seasons/on_battles.html"],
    "briefing_actions": ["campaigns/files/paper/on_briefing.html"],
    "battle_takeaway": [
        "campaigns/files/paper/on_battle.html",
        "campaigns/files/sharing/on_battle.html",
    ],
}
