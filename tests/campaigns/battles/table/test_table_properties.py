import copy
import random

import pytest

from campaigns.battles.table import services
from campaigns.battles.table.loading import load_live, set_table
from rules.engine.refusal import Refusal
from rules.engine.scenarios import Scenario
from rules.engine.table.events import Aim, Call, Damage, Deed, Mark, Score, Target, read_event
from rules.engine.table.play import play
from tests.campaigns.battles.tables import Tabletop


def act_at_random(table, rng):
    seat, number, state = table.seat, table.number, table.state
    one, other = (rng.choice(list(state.models)) for _ in range(2))
    held = rng.choice([*state.held, 0])
    aim = Aim(
        model=one, weapon=0, targets=(Target(model=other),), band=rng.choice(["short", "medium"])
    )
    kind = rng.choice(["hurt", "mend", "reload", "mount", "dismount", "done", "leave", "credit"])
    deed = Deed(kind=kind, model=one, what=other if kind in ("mount", "credit") else "0")
    marker = rng.choice(["stunned", "empty:0", "carrying an egg"])
    hits = dict.fromkeys(range(1, 13), rng.randrange(3))
    moves = [
        *[lambda: services.attack(seat, number, aim, rng=rng)] * 4,
        *[lambda: services.record(seat, number, deed)] * 3,
        *[lambda: services.release(seat, number, held, rng=rng)] * 2,
        lambda: services.reroll(seat, number, held, 0, rng=rng),
        lambda: services.test(seat, number, rng.choice(["skill", "break"]), one, rng=rng),
        lambda: services.surprise(seat, number, rng=rng),
        lambda: services.add_creatures(seat, number, 1, "compy-swarm", 2),
        *[lambda: table.record(Call(kind="round"))] * 2,
        lambda: services.counted_attack(seat, number, aim, hits, empty=rng.random() < 0.3),
        lambda: table.record(Damage(model=one, amount=rng.randint(1, 5), by=other)),
        lambda: table.record(Mark(model=one, marker=marker, off=rng.random() < 0.3)),
        lambda: table.record(Score(side=rng.randrange(2), tally="eggs", step=rng.choice([1, -1]))),
    ]
    return rng.choice(moves)()


def played_strictly(lineup, rows):
    """As if these were all that ever happened: any refusal is raised."""
    table = set_table(lineup)
    for row in rows:
        play(table, read_event(row.data), row.number)
    return table


@pytest.mark.parametrize("seed", range(4))
def test_undoing_any_events_gives_the_table_without_them_or_a_reason(club, reds, blues, seed):
    rng = random.Random(seed)
    reds.buy("Ada", "laser-revolver")
    blues.buy("Cy", "scattergun")
    blues.buy_mount("Di", "ducky", "Quack")
    raid = Scenario(objective="nest-raid", features=("scavengers", "ion-storm", "gully-washer"))
    table, kept = Tabletop(club.set_up(reds, blues, scenario=raid if seed % 2 else Scenario())), []
    lineup = table.fight.lineup
    while len(kept) < 25:
        try:
            kept.append(act_at_random(table, rng))
        except Refusal:
            continue

    undone = 0
    for row in rng.sample(kept, 15):
        without = [each for each in kept if each is not row]
        try:
            table.undo(row)
        except Refusal as refusal:
            assert "Undo this later event first" in str(refusal)
            with pytest.raises(Refusal):
                played_strictly(lineup, without)
        else:
            kept, undone = without, undone + 1
        assert table.state == played_strictly(lineup, kept)
    assert undone


def test_a_refused_event_leaves_the_table_as_it_was(club, reds, blues):
    reds.buy("Ada", "blunderbuss")
    table = Tabletop(club.set_up(reds, blues))
    table.do("Di", "hurt", times=8)
    state = load_live(club.world, table.fight.battle).fold().table
    before = copy.deepcopy(state)
    aim = table.aim("Ada", "Cy", "Di", band="medium").model_dump()

    with pytest.raises(Refusal):
        play(state, read_event({"kind": "attack", "aim": aim, "faces": [9, 9]}), 1)

    assert state == before
