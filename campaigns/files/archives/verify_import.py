"""Works out everything that pages will, from a world that is stored but not yet published."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError

from campaigns.battles.aftermath.rolls import rolls_on
from campaigns.battles.core.drafts import draft_of
from campaigns.battles.table.loading import load_live
from campaigns.club.house_rules import drafts
from campaigns.files.archives.reading import Damaged
from campaigns.frontier.audit import audit_world
from campaigns.map.drawing import draw
from campaigns.map.hex_map import load_map
from campaigns.models import Battle
from campaigns.seasons.honors import record_of
from posses.core.flags import flags_of
from posses.core.loading import load_cards
from posses.core.seats import Seat
from rules.engine.refusal import Refusal


@contextmanager
def _working_out(what: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, OperationalError):
        raise
    # The engine trusts its rows, so a file's can fail it in any way.
    except Exception as error:
        raise Damaged(f"{what} cannot be worked out ({error!a:.200})") from error


def verify(seat: Seat) -> None:
    world = seat.world
    with _working_out("the posses"):
        faults = audit_world(world.pk)
    if faults:
        raise Damaged(f"its facts disagree. {faults[0]}")
    with _working_out("the rosters and standings"):
        for card in load_cards(world=world):
            list(flags_of(card))
        record_of(world)
    with _working_out("the draft of the house rules"):
        draft = drafts.draft_of(world)
        _ = draft.differences, draft.verdict
    with _working_out("the map"):
        if hex_map := load_map(world):
            draw(world, hex_map)
    for battle in Battle.objects.filter(world=world).prefetch_related("sides"):
        with _working_out(battle.dated):
            _verify_battle(seat, battle)


def _verify_battle(seat: Seat, battle: Battle) -> None:
    live = load_live(seat.world, battle)
    if battle.started_at:
        live.fold()
    if battle.sheet:
        # A correction's line-up may be refused on its own page too, which then says why.
        with suppress(Refusal):
            draft = draft_of(seat, battle)
            list(draft.sheet.problems(draft.lineup))
            _ = draft.version_hash, [roll.verdict for roll in rolls_on(draft)]
            for reward in draft.sheet.rewards:
                reward.words(seat.world.rules)
