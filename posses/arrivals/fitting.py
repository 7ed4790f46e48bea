"""Fits an Arrival to the rules that it is coming to, and says everything that this changes."""

from collections.abc import Iterator
from dataclasses import replace

from posses.arrivals.arrival import (
    Arrival,
    ArrivingHurt,
    Belonging,
    Choice,
    NewCharacter,
    NewMount,
    Payment,
)
from rules.engine.advancement import STAT_PICKS
from rules.engine.facts import Piece
from rules.engine.items import (
    UPGRADE_NAMES,
    ItemCard,
    carry_problems,
    item_card,
    sale_value,
    upgrade_problems,
)
from rules.engine.levels import level_for
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules
from rules.engine.words import money

_LACKING = "is not in these rules"


def fit(rules: Rules, arrival: Arrival) -> tuple[Arrival, list[str]]:
    if not arrival.characters:
        raise Refusal("A posse needs a Leader.")
    fitter = _Fitter(rules)
    characters = tuple(map(fitter.character, arrival.characters))
    mounts = tuple(filter(None, map(fitter.mount, arrival.mounts)))
    stash = tuple(filter(None, (fitter.item("The stash", each) for each in arrival.stash)))
    # Who leaves is for the owner to say, so a posse over a limit on its size comes whole.
    fitted = replace(
        arrival,
        cash=arrival.cash + fitter.proceeds,
        characters=characters,
        mounts=mounts,
        stash=(*stash, *fitter.stashed),
    )
    return fitted, fitter.notes


def _piece(item: Belonging) -> Piece:
    return Piece(0, item.kind, item.entry.slug, tuple(each.kind for each in item.upgrades))


class _Fitter:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.notes: list[str] = []
        self.stashed: list[Belonging] = []
        self.proceeds = 0

    def character(self, who: NewCharacter) -> NewCharacter:
        rules, allegiance = self.rules, who.allegiance
        if allegiance and not (rules.posse.allegiances and allegiance.slug in rules.allegiances):
            self.notes.append(f"{who.name}: the allegiance {allegiance.name} {_LACKING}, and ends.")
            allegiance = None
        if who.level not in (None, level := level_for(rules, who.kills)):
            self.notes.append(f"{who.name}: level {who.level} there is level {level} here.")
        return replace(
            who,
            allegiance=allegiance,
            picks=tuple(self._picks(who)),
            items=tuple(self._carried(who)),
            scars=tuple(self._scars(who)),
        )

    def mount(self, mount: NewMount) -> NewMount | None:
        if mount.breed.slug not in self.rules.breeds:
            self._sell(f"{mount.name}: the breed {mount.breed.name} {_LACKING}.", mount.paid)
            return None
        if mount.down:
            self.notes.append(f"{mount.name} was down, and arrives on its feet.")
        return replace(mount, down=False, scars=tuple(self._scars(mount)))

    def item(self, holder: str, item: Belonging) -> Belonging | None:
        name = f"{holder}: {item.entry.name}"
        entry = self.rules.items(item.kind).get(item.entry.slug)
        if entry is None or item.forfeit:
            why = f"{holder}: {item.forfeit}" if item.forfeit else f"{name} {_LACKING}."
            self._sell(why, item.paid, *(each.paid for each in item.upgrades))
            return None
        if entry.retired:
            self.notes.append(f"{name} is no longer sold here. It is kept.")
        kept = replace(item, upgrades=())
        for upgrade in item.upgrades:
            if problems := upgrade_problems(self.rules, _piece(kept), upgrade.kind):
                told = f"{name} cannot have {UPGRADE_NAMES[upgrade.kind]}. {' '.join(problems)}"
                self._sell(told, upgrade.paid)
            else:
                kept = replace(kept, upgrades=(*kept.upgrades, upgrade))
        return kept

    def _sell(self, why: str, *payments: Payment) -> None:
        used = sum(each.price for each in payments if each.used)
        returns = sum(each.price for each in payments) - used + sale_value(self.rules, used)
        self.proceeds += returns
        verb = "sold" if payments[0].used else "refunded"
        self.notes.append(f"{why} It is {verb} for {money(returns)}.")

    def _carried(self, who: NewCharacter) -> Iterator[Belonging]:
        carried: list[ItemCard] = []
        for item in filter(None, (self.item(who.name, each) for each in who.items)):
            card = item_card(self.rules, _piece(item))
            if problems := carry_problems(self.rules, who.kills, carried, card):
                self.notes.append(f"{who.name}: {card.name} goes to the stash. {problems[0]}")
                self.stashed.append(item)
            else:
                carried.append(card)
                yield item

    def _picks(self, who: NewCharacter) -> Iterator[Choice]:
        traits, taken = self.rules.traits, set()
        for pick in who.picks:
            slug = pick.entry.slug
            if slug not in (traits if pick.kind == "trait" else STAT_PICKS):
                why = _LACKING
            elif pick.kind == "trait" and slug in taken:
                why = "was picked twice"
            elif pick.kind == "trait" and (first := traits[slug].requires) and first not in taken:
                why = f"needs {traits[first].name} first"
            else:
                taken.add(slug)
                yield pick
                continue
            self.notes.append(f"{who.name}: {pick.entry.name} {why}, so that pick is open again.")

    def _scars(self, who: NewCharacter | NewMount) -> Iterator[ArrivingHurt]:
        table, wounded = self.rules.injuries(dinomount=isinstance(who, NewMount)), set()
        for scar in who.scars:
            name = f"{who.name}: the {'Injury' if scar.permanent else 'Wound'} {scar.row.name}"
            if (row := table.get(scar.row.slug)) is None:
                self.notes.append(f"{name} {_LACKING}, and is left behind.")
            elif scar.permanent:
                yield scar
            elif row.location in wounded:
                self.notes.append(f"{name} would be a second in one Location, and is left behind.")
            else:
                wounded.add(row.location)
                yield scar
