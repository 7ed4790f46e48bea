"""Correcting the first battle, as more and more come after it."""

from functools import partial

from benchmarks.harness import game_master, timed
from campaigns.battles.aftermath import recording, rolling, settling
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.corrections.services import begin
from campaigns.battles.setup.services import set_up
from posses.roster.founding import found_posse

_LIMP = (1, 4, 4, 4)


def run() -> None:
    seat = game_master("Corrections")
    posses = [found_posse(seat, name, None, ready="dry-gulch-regulars") for name in ("A", "B")]
    setup = Setup(tuple(SideSetup((posse.number,)) for posse in posses), seat.world.date)
    victim, killer = (posse.members.earliest("number").number for posse in posses)
    print("battles      ms  queries")
    for count in range(1, 201):
        number = set_up(seat, setup, start=True).data["battle"]
        recording.record_result(seat, number, 0, "win")
        recording.name_kill(seat, number, killer, str(victim))
        rolling.roll_injury(seat, number, victim, "check", _LIMP)
        settling.settle(seat, number)
        if count == 1:
            # Every later Wound then becomes an Injury, and every Injury a Wound.
            correct = partial(settling.settle, seat, number)
            begin(seat, number)
            recording.mark_casualty(seat, number, victim, out=False)
        if count in (25, 50, 100, 200):
            timing = timed(correct)
            print(f"{count:7} {timing.milliseconds:7.0f} {timing.queries:8}")
