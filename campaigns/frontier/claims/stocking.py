"""A campaign has more claims than posses."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from campaigns.frontier.core.rolls import seeded
from campaigns.frontier.core.sites import cell_near
from campaigns.map.hex_map import HexMap
from campaigns.models.frontier import Claim
from posses.core.acts import Act
from posses.core.bulk import update_rows
from posses.models import Posse
from rules.engine.jobs import roll_band, rolled_from
from rules.engine.rulebook import offered


def stock_claims(act: Act, hex_map: HexMap | None, posses: Sequence[Posse]) -> None:
    """Not noted for undo, as a claim never leaves a campaign."""
    rules, claims = act.rules, list(Claim.objects.filter(world=act.world))
    kinds, stored = offered(rules.claim_kinds), len(claims)
    while len(claims) < len(posses) + rules.frontier.spare_claims:
        rng, times = seeded(act.world, "claim", len(claims)), Counter(each.kind for each in claims)
        fewest = min(times[slug] for slug in kinds)
        slug = rolled_from({key: e for key, e in kinds.items() if times[key] == fewest}, rng)
        names = rng.sample(kinds[slug].names, len(kinds[slug].names)) or [kinds[slug].name]
        numbered = (name + f" {n}" * (n > 1) for n in count(1) for name in names)
        name = next(each for each in numbered if all(one.name != each for one in claims))
        band = roll_band(rules, rng, seen=[each.band for each in claims])
        claims.append(act.new(Claim, name=name, kind=slug, band=band))
    unplaced = [each for each in claims if each.cell is None] if hex_map else []
    for claim in unplaced:
        assert hex_map
        taken = [*hex_map.towns, *(each.cell for each in claims)]
        claim.cell = cell_near(hex_map, posses, seeded(act.world, "hex", claim.name), taken)
    update_rows([each for each in unplaced if each.pk], ["cell"])
    Claim.objects.bulk_create(claims[stored:])
