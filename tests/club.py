"""A club to play scenarios in. Members go by name, so no two in one club may share one."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import date
from typing import Any

import pytest

from campaigns.battles.aftermath import recording, rolling, settling
from campaigns.battles.core.lineup import Fielding, Lineup
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.corrections import services as corrections
from campaigns.battles.setup import services as battles
from campaigns.club import services as membership
from campaigns.front.audit import audit_figures
from campaigns.frontier.audit import audit_world
from campaigns.frontier.calendar.services import advance
from campaigns.models import Battle
from posses.adjustments import services as adjustments
from posses.advancement import services as advancement
from posses.core.cards import PosseCard
from posses.core.loading import load_card
from posses.core.seats import Seat, find_seat
from posses.journal import undoing
from posses.models import Item, JournalEntry, Member, Posse, World
from posses.roster import services as roster
from posses.roster.founding import found_posse
from posses.shop import services as shop
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rules, default_rules
from trailboss.models import User

# Injury dice: the D12, then the 3D12.
UNHARMED = (12,)
CRUSHED_FOOT = (1, 1, 1, 1)
LIMP = (1, 4, 4, 4)
GUTSHOT = (1, 5, 5, 5)
PUNCTURED_LUNG = (1, 7, 7, 7)


def april(day: int) -> date:
    return date(2285, 4, day)


def refused(reason: str) -> AbstractContextManager[Any]:
    return pytest.raises(Refusal, match=reason)


def house_rules(**sections: dict[str, Any]) -> Rules:
    """The default rules with some settings changed, as in `injury={"healing": ...}`."""
    data = default_rules().model_dump(exclude_defaults=True)
    for name, settings in sections.items():
        data[name] |= settings
    return Rules.model_validate(data)


class Club:
    """A campaign with a game master and two players, and a stranger who is not in it."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.gm, self.owner, self.other, self.stranger = (
            User.objects.filter(username=name).first() or User.objects.create_user(name)
            for name in ("Marshal", "Olive", "Otis", "Drifter")
        )
        self.campaign = membership.start_campaign(
            self.gm, "Tar Pits", rules or default_rules(), seed="tar"
        )
        self.world_id = self.campaign.pk
        self.join(self.owner)
        self.join(self.other)

    @property
    def url(self) -> str:
        return f"/play/{self.world_id}/"

    @property
    def world(self) -> World:
        return World.objects.get(pk=self.world_id)

    @property
    def journal(self) -> list[JournalEntry]:
        return list(JournalEntry.objects.filter(world=self.world_id))

    def seat(self, user: User | None = None) -> Seat:
        """The game master's, unless someone else is named."""
        seat = find_seat(user or self.gm, self.world_id)
        assert seat
        return seat

    def join(self, user: User) -> None:
        guest = Seat(user, self.campaign.world, self.campaign.name, is_game_master=False)
        membership.join(guest, self.campaign.invitation)

    def number(self, name: str) -> int:
        return Member.objects.get(world=self.world_id, name=name).number

    def card(self, name: str) -> Any:
        """A character's or a dinomount's, as it is now."""
        member = Member.objects.select_related("posse").get(world=self.world_id, name=name)
        card = load_card(member.posse)
        return next(each for each in (*card.roster, *card.former) if each.name == name)

    def hurts(self, name: str) -> list[str]:
        """Such as "Wound: Limp", sorted."""
        return sorted(f"{hurt.kind}: {hurt.name}" for hurt in self.card(name).hurts)

    def found(
        self, name: str, owner: User | None, leader: str = "", *recruits: str, **details: str
    ) -> "Band":
        band = Band(self, found_posse(self.seat(owner), name, owner, leader=leader, **details))
        for recruit in recruits:
            band.recruit(recruit)
        return band

    def set_up(self, *sides: "Sided", start: bool = True, **details: Any) -> "Fight":
        entry = battles.set_up(self.seat(), self.setup(*sides, **details), start=start)
        return Fight(self, entry.data["battle"])

    def setup(
        self, *sides: "Sided", on: date | None = None, bench: Sequence[str] = (), **details: Any
    ) -> Setup:
        details.setdefault("fielding", Fielding({self.number(name): False for name in bench}))
        return Setup(tuple(map(_side, sides)), on or self.world.date, **details)

    def fight(
        self,
        *sides: "Sided",
        result: str = "win",
        kills: Mapping[str, int] | None = None,
        falls: Mapping[str, tuple[int, ...]] | None = None,
        **details: Any,
    ) -> "Fight":
        """A whole battle, settled. `result` is the first side's, and `falls` hold injury dice."""
        fight = self.set_up(*sides, **details)
        fight.result(result)
        for name, count in (kills or {}).items():
            fight.count(name, count)
        for name, faces in (falls or {}).items():
            fight.fall(name, faces)
        fight.settle()
        return fight

    def undo(self, entry: JournalEntry | None = None, by: User | None = None) -> None:
        """The latest entry, unless one is given."""
        undoing.undo(self.seat(by), (entry or self.journal[-1]).number)

    def wait(self, days: int) -> None:
        advance(self.seat(), halves=2 * days)

    def audit(self) -> list[str]:
        return audit_world(self.world_id) + audit_figures(self.world_id)


class LoneClub(Club):
    """The world of `band`, a posse that stands alone: Ada's Loners."""

    def __init__(self) -> None:
        self.gm = self.owner = User.objects.create_user("Hermit")
        posse = membership.found_lone_posse(self.owner, default_rules(), "Loners", leader="Ada")
        self.world_id = posse.world_id
        self.band = Band(self, posse)


class Band:
    """A posse. Its owner shops and picks, and the game master grants, awards and gives."""

    def __init__(self, club: Club, posse: Posse) -> None:
        self.club, self.posse = club, posse
        self.number, self.url = posse.number, posse.get_absolute_url()
        self.seat = club.seat(posse.owner)

    @property
    def card(self) -> PosseCard:
        return load_card(self.posse)

    @property
    def cash(self) -> int:
        return self.card.cash

    @property
    def rating(self) -> int:
        return self.card.rating.value

    def member_url(self, name: str) -> str:
        return f"{self.url}members/{self.club.number(name)}/"

    def _number(self, name: str | None) -> int | None:
        return self.club.number(name) if name else None

    def _kind(self, slug: str) -> str:
        rules = self.seat.world.rules
        return next(kind for kind in ("weapon", "armor", "gear") if slug in rules.items(kind))

    def _newest_item(self) -> int:
        return Item.objects.filter(posse=self.posse).latest("number").number

    def recruit(self, name: str, **details: Any) -> None:
        roster.recruit(self.seat, self.posse, name, **details)

    def lead(self, name: str) -> None:
        roster.change_leader(self.seat, self.posse, self.club.number(name))

    def retire(self, name: str, successor: str | None = None) -> None:
        roster.retire(self.seat, self.posse, self.club.number(name), self._number(successor))

    def buy(self, name: str, slug: str) -> int:
        """Returns the item's number."""
        shop.buy(self.seat, self.posse, self.club.number(name), self._kind(slug), slug)
        return self._newest_item()

    def buy_mount(self, rider: str, breed: str, name: str) -> None:
        shop.buy(self.seat, self.posse, self.club.number(rider), "dinomount", breed)
        mount = Member.objects.filter(posse=self.posse).latest("number")
        roster.edit_member(self.seat, self.posse, mount.number, name=name)

    def ride(self, mount: str, rider: str | None) -> None:
        roster.assign_rider(self.seat, self.posse, self.club.number(mount), self._number(rider))

    def revive(self, mount: str, *, free: bool = False) -> None:
        roster.revive(self.seat, self.posse, self.club.number(mount), free=free)

    def upgrade(self, item: int, *kinds: str) -> None:
        for kind in kinds:
            shop.upgrade(self.seat, self.posse, item, kind)

    def sell(self, what: int | str) -> None:
        """An item by its number, or a dinomount by its name."""
        shop.sell(self.seat, self.posse, what if isinstance(what, int) else self.club.number(what))

    def hand_over(self, item: int, to: str | None) -> None:
        shop.hand_over(self.seat, self.posse, item, self._number(to))

    def pick(self, name: str, choice: str) -> None:
        kind = "stat" if choice in ("courage", "movement") else "trait"
        advancement.pick(self.seat, self.posse, self.club.number(name), kind, choice)

    def take_back(self, name: str, choice: str) -> None:
        card = self.club.card(name)
        pick = next(each for each in card.facts.picks if each.choice == choice)
        advancement.take_back(self.seat, self.posse, card.number, pick.number)

    def grant(self, amount: int) -> None:
        adjustments.adjust_money(self.club.seat(), self.posse, amount, "a bounty")

    def award(self, name: str, kills: int) -> None:
        number = self.club.number(name)
        adjustments.adjust_kills(self.club.seat(), self.posse, number, kills, "a deed")

    def give(self, name: str | None, slug: str) -> int:
        """Returns the item's number. Without a name it goes to the stash."""
        gear = f"{self._kind(slug)}:{slug}"
        adjustments.give_gear(self.club.seat(), self.posse, self._number(name), gear, "a find")
        return self._newest_item()

    def wound(self, name: str, slug: str, on: date | None = None, permanent: bool = False) -> None:
        seat, number = self.club.seat(), self.club.number(name)
        on = on or seat.world.date
        adjustments.inflict(seat, self.posse, number, slug, on, "a fall", permanent=permanent)


# One posse, allies, creatures by slug, or a side spelt out.
Sided = Band | Sequence[Band] | Mapping[str, int] | SideSetup


def _side(side: Sided) -> SideSetup:
    if isinstance(side, SideSetup):
        return side
    if isinstance(side, Mapping):
        return SideSetup(creatures=side)
    return SideSetup(tuple(band.number for band in ([side] if isinstance(side, Band) else side)))


class Fight:
    """One battle. The game master records, unless `by` names someone else."""

    def __init__(self, club: Club, number: int) -> None:
        self.club, self.number = club, number
        self.url = f"{club.url}battles/{number}/"
        self.sheet_url = f"{self.url}aftermath/"

    @property
    def battle(self) -> Battle:
        return Battle.objects.get(world=self.club.world_id, number=self.number)

    @property
    def lineup(self) -> Lineup:
        return load_lineup(self.club.world, self.battle)

    @property
    def steps(self) -> list[int]:
        return [side.bonus.steps for side in self.lineup.sides]

    def start(self) -> None:
        battles.start(self.club.seat(), self.number)

    def edit(self, *sides: Sided, **details: Any) -> None:
        battles.edit(self.club.seat(), self.number, self.club.setup(*sides, **details))

    def put_back(self) -> None:
        battles.call_off(self.club.seat(), self.number, cancel=False)

    def cancel(self) -> None:
        battles.call_off(self.club.seat(), self.number, cancel=True)

    def result(self, result: str, side: int = 0, by: User | None = None) -> None:
        recording.record_result(self.club.seat(by), self.number, side, result)

    def count(self, name: str, kills: int, by: User | None = None) -> None:
        recording.count_kills(self.club.seat(by), self.number, self.club.number(name), count=kills)

    def kill(self, name: str, victim: str, by: User | None = None) -> None:
        """The victim is a member's name, or a creature as "side:slug"."""
        key = victim if ":" in victim else str(self.club.number(victim))
        recording.name_kill(self.club.seat(by), self.number, self.club.number(name), key)

    def fall(self, name: str, faces: tuple[int, ...] = (), *, out: bool = True) -> None:
        recording.mark_casualty(self.club.seat(), self.number, self.club.number(name), out=out)
        if faces:
            self.roll(name, faces)

    def roll(self, name: str, faces: tuple[int, ...], step: str = "check") -> None:
        rolling.roll_injury(self.club.seat(), self.number, self.club.number(name), step, faces)

    def choose(self, name: str, choice: str, by: User | None = None) -> None:
        rolling.choose(self.club.seat(by), self.number, self.club.number(name), choice)

    def reward(self, to: Band | str, **what: Any) -> None:
        number = to.number if isinstance(to, Band) else self.club.number(to)
        recording.add_reward(self.club.seat(), self.number, number, "the strongbox", **what)

    def settle(self, answers: Mapping[str, str] | None = None) -> JournalEntry:
        """Applies a correction too."""
        return settling.settle(self.club.seat(), self.number, answers)

    def correct(self) -> "Fight":
        corrections.begin(self.club.seat(), self.number)
        return self

    def void(self, void: bool = True) -> JournalEntry:
        return corrections.set_void(self.club.seat(), self.number, void=void)
