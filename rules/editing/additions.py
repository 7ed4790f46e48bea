"""Tables that the default rules have gained, which an older rulebook may take or leave."""

from typing import NamedTuple

from rules.editing.references import with_needed
from rules.editing.shape import Data, default_data, live
from rules.engine.rulebook import Rules, default_rules, offered


class Addition(NamedTuple):
    slug: str
    # As in "Add scenarios to these rules".
    noun: str
    pitch: str
    # The rule page that explains it.
    topic: str
    tables: tuple[str, ...]
    # The slug of another whose entries it names, and so brings along.
    builds_on: str = ""
    # The settings that turn its parts on, in the section that has its slug.
    switches: tuple[str, ...] = ()

    def switched_off(self, rules: Rules) -> bool:
        on = (getattr(getattr(rules, self.slug), each) for each in self.switches)
        return bool(self.switches) and not any(on)

    def switched(self, data: Data, *, on: bool) -> Data:
        return data | {self.slug: data[self.slug] | dict.fromkeys(self.switches, on)}

    def never_held(self, rules: Rules) -> bool:
        """Entries of the club's own do not count, and retired ones do."""
        default = default_rules()
        return any(
            getattr(rules, name).keys().isdisjoint(getattr(default, name)) for name in self.tables
        )

    def on_offer(self, rules: Rules) -> bool:
        """Also once it is all retired, as when an older version is brought back."""
        in_play = any(offered(getattr(rules, name)) for name in self.tables)
        return self.never_held(rules) or not in_play or self.switched_off(rules)

    def added_to(self, data: Data) -> Data:
        """The default entries come first, on their usual faces. The club's own wording wins."""
        default, base = default_data(), ADDITIONS.get(self.builds_on)
        if base and not any(data[name] for name in base.tables):
            data = base.added_to(data)
        if self.switches and not any(data[self.slug][each] for each in self.switches):
            data = self.switched(data, on=True)
            if all(live(data[name]) for name in self.tables):
                return data
        in_play = any(live(data[name]) for name in self.tables)
        tables = {
            name: default[name]
            | {
                slug: entry if in_play or slug not in default[name] else _offered_again(entry)
                for slug, entry in data[name].items()
            }
            for name in self.tables
        }
        return with_needed(data | tables, default)


def _offered_again(entry: Data) -> Data:
    return {key: value for key, value in entry.items() if key != "retired"}


ADDITIONS = {
    each.slug: each
    for each in [
        Addition(
            "scenarios",
            "scenarios",
            "Give every battle something to fight for: eggs to steal, a well to hold, a price on "
            "a Leader's head. One tap rolls it, and a plain shootout is as quick as ever.",
            "scenarios",
            ("deployments", "objectives", "features", "private_objectives", "showdowns"),
        ),
        Addition(
            "frontier",
            "the frontier",
            "Give every posse a reason to ride: jobs against foes that play themselves, claims "
            "to hold, and something to do between battles. Each can be switched off again. Jobs "
            "need scenarios, so those come too if you have none.",
            "jobs",
            ("job_kinds", "bands", "temperaments", "claim_kinds", "downtime_actions", "landmarks"),
            builds_on="scenarios",
            switches=("jobs", "claims", "downtime"),
        ),
    ]
}


def additions_for(rules: Rules) -> list[Addition]:
    return [each for each in ADDITIONS.values() if each.on_offer(rules)]


def with_additions_kept(data: Data, held: Data) -> tuple[Data, list[Addition]]:
    """A file from before an addition says nothing of it, so it retires none of it."""
    kept = [
        each
        for each in ADDITIONS.values()
        if any(live(held[name]) for name in each.tables)
        and not any(data[name] for name in each.tables)
    ]
    tables = {name: held[name] for each in kept for name in each.tables}
    return (with_needed(data | tables, held) if kept else data), kept
