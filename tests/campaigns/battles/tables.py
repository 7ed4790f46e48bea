"""A live table in game verbs. Models go by name."""

from campaigns.battles.table import services
from campaigns.battles.table.loading import load_live
from rules.engine.table.events import Aim, Deed, Target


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
