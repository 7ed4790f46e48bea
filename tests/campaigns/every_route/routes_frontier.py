"""The owner's Pinks have downtime, their Plums a job, and their Limes a claim and a haul."""

from campaigns.battles.table import order_services
from campaigns.frontier.claims import services as claims
from campaigns.frontier.jobs import services as jobs
from campaigns.map.hex_map import require_map
from campaigns.models.frontier import Claim
from tests.campaigns.battles.table.test_orders import Dice, face_for
from tests.campaigns.every_route.route import GM, KEEPERS, MEMBERS, SIGNED_IN, Route
from tests.campaigns.frontier.riding import call_out, hand, posted, take
from tests.club import april


def routes_of(town, mark) -> dict[str, Route]:
    club, url, hex_map = town.club, town.club.url, require_map(town.club.world)
    here = hex_map.name(hex_map.row.start)
    there = next(each.name for each in hex_map.towns.values() if each.name != here)
    pinks, plums, limes = (
        club.found(f"{name}{mark}", club.owner, leader)
        for name, leader in (("Pinks", "Pat"), ("Plums", "Pam"), ("Limes", "Liv"))
    )
    jets = club.found("Jets", None, "Jo")
    # Rich, so that the Greens stay behind the median and can be caught up.
    for band in (pinks, plums, limes, jets):
        band.grant(200)
    club.fight(pinks, {"dire-wolf": 1})
    terms = {"name": f"Wolves{mark}", "notice": mark, "where": here}
    job, haul = (
        posted(club, **terms),
        posted(club, **terms, goal=there, last_day=april(1).replace(2286)),
    )
    take(limes, haul)
    taken, asked = take(plums, posted(club, **terms)), take(jets, posted(club, **terms))
    jobs.ask_along(club.seat(), asked.number, limes.number)
    guarded, held, wanted, theirs, spare = Claim.objects.filter(world=club.world_id)[:5]
    for claim, band in ((held, limes), (wanted, pinks), (theirs, jets), (spare, plums)):
        hand(band, claim)
    for claim in (guarded, wanted, theirs):
        claims.waive(club.seat(), claim.number, anywhere=True)
    incoming, outgoing = call_out(jets, pinks, wanted, taunt=mark), call_out(plums, jets)
    rivalry, wolves = (
        club.set_up(limes, jets, start=False),
        club.set_up(town.greens, {"dire-wolf": 2}),
    )
    charge = Dice(face_for(wolves, "hunter", tactic="charge"))
    order_services.give_order(club.seat(), wolves.number, "dire-wolf-1-1", rng=charge)

    board, table, eli = f"{url}jobs/", f"{wolves.url}table/", club.number(town.names[4])
    writing = {"name": "Rats", "threat": "easy", "last_day": "2285-05-01", "where": here}
    writing |= {"band": "the-jumpers"}
    wrongs = {"last_day": ["2285-03-01"], "where": ["Atlantis"], "goal": [here], "band": [""]}
    page = {each: each.get_absolute_url() for each in (guarded, held, theirs)}
    return {
        "ride alone": Route(
            "/ride-alone/",
            SIGNED_IN,
            {"ready": "tar-pit-howlers"},
            wrongs={"ready": ["", "nonesuch"]},
        ),
        "new solo season": Route(f"{board}season/", GM, None, board),
        "jobs": Route(board, MEMBERS),
        "write job": Route(f"{board}new/", GM, writing, wrongs=wrongs),
        "edit job": Route(
            job.url_to("edit_job"),
            GM,
            writing | {"was": jobs.terms_of(job)},
            wrongs={"was": ["old"]},
        ),
        "strike job": Route(job.url_to("strike_job"), GM, {}, job.url_to("edit_job")),
        "take job": Route(job.url_to("take_job", pinks.number), KEEPERS, {}, board),
        "drop haul": Route(haul.url_to("drop_haul", limes.number), KEEPERS, {}, board),
        "job's battle": Route(taken.url, MEMBERS),
        "ask along": Route(
            f"{taken.url}ally/",
            KEEPERS,
            {"ally": pinks.number},
            taken.url,
            wrongs={"ally": ["", plums.number]},
        ),
        "ride along": Route(f"{asked.url}ally/{limes.number}/", KEEPERS, {"comes": 1}, asked.url),
        "claims": Route(f"{url}claims/", MEMBERS),
        "claim": Route(wanted.get_absolute_url(), MEMBERS),
        "guarded claim": Route(page[guarded], MEMBERS),
        "hand over claim": Route(
            held.url_to("hand_over_claim"),
            GM,
            {"to": jets.number, "reason": "Luck"},
            wrongs={"to": ["", 7], "reason": [""], "was": ["0"]},
            previewed=True,
        ),
        "waive": Route(held.url_to("waive_claim"), GM, {"anywhere": 1}, page[held]),
        "attack claim": Route(
            guarded.url_to("attack_claim", pinks.number), KEEPERS, {}, page[guarded]
        ),
        "give up claim": Route(
            held.url_to("give_up_claim", limes.number), KEEPERS, {}, page[held], previewed=True
        ),
        "stake": Route(
            f"{rivalry.url}stake/",
            GM,
            {"stake": f"{held.number}-{jets.number}"},
            wrongs={"stake": ["1-2"]},
        ),
        "challenge": Route(
            f"{pinks.url}challenge/",
            KEEPERS,
            {"defender": jets.number, "claim": theirs.number, "taunt": "Ha"},
            wrongs={
                "defender": ["", pinks.number],
                "claim": [held.number],
                "gives_up": [held.number],
            },
        ),
        "accept challenge": Route(f"{url}challenges/{incoming}/accept/", KEEPERS, {}, url),
        "decline challenge": Route(f"{url}challenges/{incoming}/decline/", KEEPERS, {}, url),
        "withdraw challenge": Route(f"{url}challenges/{outgoing}/withdraw/", KEEPERS, {}, url),
        "downtime": Route(f"{pinks.url}downtime/", MEMBERS),
        "take downtime": Route(
            f"{pinks.url}downtime/take/",
            KEEPERS,
            {"slug": "cards", "option": 5, "faces": 7},
            f"{pinks.url}downtime/",
            wrongs={"slug": ["", "nap", "doctor"], "option": ["", 11], "faces": [13, "1 2"]},
        ),
        "ordered table": Route(table, MEMBERS),
        "give order": Route(
            f"{table}order/",
            KEEPERS,
            {"model": "dire-wolf-1-2"},
            table,
            wrongs={"model": ["", eli]},
        ),
        "obey": Route(
            f"{table}obey/",
            KEEPERS,
            {"model": "dire-wolf-1-1", "answer": "charge", "target": eli},
            table,
            wrongs={"answer": ["", "long"], "target": ["", "nobody"], "model": ["dire-wolf-1-2"]},
        ),
    }
