"""A live table in game verbs. Models go by name."""

from campaigns.battles.core.setup import SideSetup
from campaigns.battles.table import services
from campaigns.battles.table.loading import load_live
from rules.engine.table.events import Aim, Call, Damage, Deed, Mark, Score, Target
from rules.engine.table.markers import markers_on


class Tabletop:
    def __init__(self, fight):
        self.fight, self.number, self.seat = fight, fight.number, fight.club.seat()
        self.url = f"{fight.url}table/"

    @property
    def state(self):
        return load_live(self.fight.club.world, self.fight.battle).fold().table

    def __getitem__(self, name):
        return next(model for model in self.state.models.values() if model.name == name)

    def aim(self, name, *targets, weapon=0, cover=False, **how):
        aimed = tuple(Target(model=self[each].key, cover=cover) for each in targets)
        return Aim(model=self[name].key, weapon=weapon, targets=aimed, **how)

    def attack(self, name, *targets, faces=None, rng=None, **how):
        return services.attack(self.seat, self.number, self.aim(name, *targets, **how), faces, rng)

    def count(self, name, *targets, hits, empty=False, rerolls=0, **how):
        """`hits` is by the number needed."""
        aim = self.aim(name, *targets, **how)
        return services.counted_attack(
            self.seat, self.number, aim, hits, empty=empty, rerolls=rerolls
        )

    def record(self, event, was=None):
        return services.record(self.seat, self.number, event, was)

    def damage(self, name, amount, by=None, *, direct=False):
        killer = self[by].key if by else ""
        return self.record(Damage(model=self[name].key, amount=amount, by=killer, direct=direct))

    def mark(self, name, marker, *, off=False):
        return self.record(Mark(model=self[name].key, marker=marker, off=off))

    def markers(self, name):
        model = self[name]
        return [each.name for each in markers_on(model, self.state.partner(model))]

    def tally(self, side, key, step=1, times=1):
        return [self.record(Score(side=side, tally=key, step=step)) for _ in range(times)][-1]

    def go_to_round(self, number):
        return [self.record(Call(kind="round")) for _ in range(number - self.state.round)][-1]

    def do(self, name, kind, what="", times=1):
        deed = Deed(kind=kind, model=self[name].key, what=what)
        return [services.record(self.seat, self.number, deed) for _ in range(times)][-1]

    def roll(self, name, kind, *faces):
        return services.test(self.seat, self.number, kind, self[name].key, faces)

    def undo(self, row):
        services.undo(self.seat, self.number, row.number)

    def end(self):
        services.end(self.seat, self.number)

    def stats(self, name):
        return [stat.value for stat in self.state.stats(self[name])]


def face_off(club, *bands, steps=0, **details):
    """The first side has these underdog steps, and the rest have none."""
    sides = [
        SideSetup((band.number,), steps_override=0 if place else steps, override_reason="Even")
        for place, band in enumerate(bands)
    ]
    return Tabletop(club.set_up(*sides, **details))
