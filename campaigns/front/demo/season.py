"""A season played through the real services, so that the demo is also a test of them."""

import random
from contextlib import suppress

from campaigns.battles.aftermath import recording, rolling, settling
from campaigns.battles.core.loading import load_lineup
from campaigns.battles.core.result_sheet import victims_of
from campaigns.battles.core.setup import Setup, SideSetup
from campaigns.battles.setup import services as battles
from campaigns.club.services import join, start_campaign
from campaigns.front.demo import frontier, names
from campaigns.front.demo.nights import Nights
from campaigns.front.demo.player import Player
from campaigns.front.demo.scenarios import TONIGHT, Scenarios, answer_private, count_tallies
from campaigns.frontier.calendar.services import advance
from campaigns.frontier.travel.services import set_out
from campaigns.map.hex_map import require_map
from campaigns.map.services import open_map
from campaigns.models import Battle
from posses.adjustments.services import adjust_kills
from posses.core.seats import Seat
from posses.roster.founding import found_posse
from rules.engine.levels import kills_to_reach
from rules.engine.refusal import Refusal
from rules.engine.rulebook import preset
from rules.engine.scenarios import Scenario, is_scored
from trailboss.models import User

# A failed check and 13 on the table: a Limp. Twice running, it is an Injury.
_LIMP = (1, 4, 4, 5)
_CRACKED_RIBS = (2, 6, 6, 7)
_MOST_ON_THE_TRAIL = 8
_OPPOSITION_EVERY = 3
_LAST_WITH_DOWNTIME = 20
# The share of battles that are staked on a claim, where either posse holds one.
_STAKED = 0.5


class Season:
    def __init__(self, sheriff: User, players: list[User], rng: random.Random) -> None:
        self.rng = rng
        # On the default rules, a season this short would have no veterans.
        campaign = start_campaign(
            sheriff, "Demo", preset(short_season=True), seed=str(rng.random())
        )
        campaign.is_demo = True
        campaign.save(update_fields=["is_demo"])
        self.world = campaign.world
        self.sheriff = Seat(sheriff, self.world, campaign.name, is_game_master=True)
        self.scenarios = Scenarios(self.world.rules, rng)
        self.players = []
        for place, user in enumerate(players):
            seat = Seat(user, self.world, campaign.name, is_game_master=False)
            join(seat, campaign.invitation)
            self.players.append(self._found(seat, place))

    def _found(self, seat: Seat, place: int) -> Player:
        # The mounted posse comes early, so that even a small demo has a dinomount.
        ready = sorted(
            self.world.rules.ready_posses.items(), key=lambda plan: not plan[1].characters[0].mount
        )
        if place < len(ready):
            slug, plan = ready[place]
            return Player(seat, found_posse(seat, plan.name, seat.user, ready=slug), self.rng)
        leader, gender = names.person(self.rng)
        posse = found_posse(
            seat,
            names.posse_name(place),
            seat.user,
            leader=leader,
            gender=gender,
            allegiance="bandit",
        )
        player = Player(seat, posse, self.rng)
        while player.shop():
            pass
        player.make_picks()
        return player

    def play(self, count: int) -> None:
        first, limps, queue = self.players[0], 2, list[Player]()
        nights = Nights(self.sheriff, self.players, max(count - 1, 0))
        for played, left in enumerate(range(count - 1, 0, -1)):
            if played and played % nights.size == 0:
                nights.end_one(self.rng)
            if not queue:
                advance(self.sheriff, halves=self.rng.randint(5, 12))
                queue = [first, *self.rng.sample(self.players[1:], len(self.players) - 1)]
            if not limps and left > 1 and left % _OPPOSITION_EVERY == 0 and self._hunt(left):
                continue
            fighting, queue = queue[:2], queue[2:]
            typed: dict[int, tuple[int, ...]] = {}
            if first in fighting and limps:
                typed[first.card.characters[0].number], limps = _LIMP, limps - 1
            if left == 1:
                typed[fighting[-1].card.characters[-1].number] = _CRACKED_RIBS
            self._fight(fighting, typed)
            for player in fighting:
                player.look_again()
                if 1 < left < _LAST_WITH_DOWNTIME and player is not first:
                    frontier.spend_downtime(player, self.rng)
                player.make_picks()
                if player.shop():
                    player.shop()
        if count > 1:
            nights.end_one(self.rng)
        nights.set_the_next()
        self._leave_a_pick_waiting(first)
        self._hit_the_trail()
        if count:
            self._leave_one_to_settle()
        frontier.leave_a_challenge(self.sheriff, self.players)

    def _hunt(self, left: int) -> bool:
        """A fight for a guarded claim, or every third time a job. False if none could be had."""
        player = self.rng.choice(self.players[1:] or self.players)
        for_a_claim = left // _OPPOSITION_EVERY % 3 != 1
        if (number := frontier.take_on_opposition(player, for_a_claim=for_a_claim)) is None:
            return False
        battles.start(self.sheriff, number)
        self._finish([player], number, {}, "win")
        player.look_again()
        player.make_picks()
        return True

    def _hit_the_trail(self) -> None:
        """Two days out of town, so that there are trails behind and routes ahead."""
        open_map(self.sheriff, "yellowstone")
        hex_map = require_map(self.world)
        towns = [town.name for cell, town in hex_map.towns.items() if cell != hex_map.row.start]
        for player in self.players[:_MOST_ON_THE_TRAIL]:
            set_out(player.seat, player.posse, [self.rng.choice(towns)])
        self.world.refresh_from_db()
        frontier.dress_the_map(self.sheriff, self.players)
        advance(self.sheriff, halves=4)

    def _leave_a_pick_waiting(self, player: Player) -> None:
        leader, rules = player.card.characters[0], self.world.rules
        # Every even level brings a trait.
        level = leader.level + 2 - leader.level % 2
        kills = kills_to_reach(rules, level, leader.facts.kills) or 1
        deed = "Held the bridge at Tin Cup alone"
        adjust_kills(self.sheriff, player.posse, leader.number, kills, deed)

    def _start(self, scenario: Scenario, *sides: SideSetup) -> int:
        self.world.refresh_from_db()
        name = names.battle_name(self.rng)
        setup = Setup(sides, self.world.date, self.world.night, name, scenario=scenario)
        return int(battles.set_up(self.sheriff, setup, start=True).data["battle"])

    def _fight(self, players: list[Player], typed: dict[int, tuple[int, ...]]) -> None:
        sides = [SideSetup((player.posse.number,)) for player in players]
        if len(sides) == 1:
            sides.append(SideSetup(creatures={"sabretooth-cat": 2, "giant-lizard": 2}))
        scenario = self.scenarios.next_for([player.card for player in players])
        number = self._start(scenario, *sides)
        if self.rng.random() < _STAKED:
            frontier.stake_a_claim(self.sheriff, number, players)
        self._finish(
            players, number, typed, self.rng.choices(["win", "draw", "loss"], [4, 1, 4])[0]
        )

    def _finish(
        self, players: list[Player], number: int, typed: dict[int, tuple[int, ...]], result: str
    ) -> None:
        lineup = load_lineup(self.world, Battle.objects.get(world=self.world, number=number))
        if is_scored(lineup.rules, lineup.scenario):
            winner = {"win": 0, "loss": 1}.get(result)
            count_tallies(players[0].seat, number, lineup, winner, self.rng)
        else:
            recording.record_result(players[0].seat, number, 0, result)
        answer_private(players[0].seat, number, lineup, self.rng)
        for player, side, loses in zip(players, lineup.sides, ("loss", "win"), strict=False):
            victims = list(victims_of(lineup, side))
            killers = [each.number for each in side.lineup_posses[0].fielded if not each.is_mount]
            fallen = self.rng.randint(0, 2) if result == loses else len(victims)
            for victim in self.rng.sample(victims, min(fallen, len(victims))):
                killer = killers[0] if self.rng.random() < 0.6 else self.rng.choice(killers)
                recording.name_kill(player.seat, number, killer, victim.key)
        for member, faces in typed.items():
            recording.mark_casualty(self.sheriff, number, member, out=True)
            rolling.roll_injury(self.sheriff, number, member, "check", faces)
        with suppress(Refusal):
            # Refused when nobody is left to roll for.
            rolling.roll_all(self.sheriff, number, self.rng)
        settling.settle(self.sheriff, number)

    def _leave_one_to_settle(self) -> None:
        """The weakest posse against the strongest, with enough beasts to make it the underdog."""
        for player in self.players:
            player.look_again()
        # The first player stays out where there are others, so that their shop is open.
        rivals = self.players[1:] if len(self.players) > 2 else self.players
        weakest, *others = sorted(rivals, key=lambda player: player.card.rating.value)
        strong = others[-1:]
        gap = sum(each.card.rating.value for each in strong) - weakest.card.rating.value
        cats = max(0, (79 - gap) // self.world.rules.creatures["sabretooth-cat"].rating)
        beasts = {"sabretooth-cat": cats} if cats else {}
        self._start(
            TONIGHT,
            SideSetup((weakest.posse.number,)),
            SideSetup(tuple(each.posse.number for each in strong), beasts),
        )
