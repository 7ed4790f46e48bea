"""The rulebook's single figures, by topic. Their default values are in `default.toml`."""

from typing import Literal, Self

from pydantic import StrictBool, model_validator

from rules.engine.schema.base import MAX_LEVEL, MAX_PRICE, Part, number, setting

SkillCheck = Literal["as_written", "bonus"]


class PosseRules(Part):
    max_characters: int = number("Most characters in a posse", 1, 20, "later")
    mounts_per_character: int = number("Most dinomounts for each character", 0, 3, "house")
    starting_cash: int = number("Starting cash ($)", 0, MAX_PRICE, "later")
    free_characters: int = number("Free characters, the Leader included", 1, 20, "later")
    recruit_cost: int = number("A recruit before the first battle ($)", 0, MAX_PRICE, "later")
    late_recruit_cost: int = number("A recruit after the first battle ($)", 0, MAX_PRICE, "later")
    allegiances: StrictBool = setting("Characters may take an allegiance", "later")


class CharacterRules(Part):
    movement: int = number("Starting Movement", 1, 24, "later")
    min_movement: int = number("Lowest Movement", 0, 24, "core")
    max_movement: int = number("Highest Movement", 1, 24, "core")
    armor: int = number("Starting Armor Rating", 0, 12, "core")
    min_armor: int = number("Lowest Armor Rating", 0, 12, "core")
    max_armor: int = number("Highest Armor Rating", 0, 12, "core")
    hp: int = number("Starting Hitpoints", 1, 100, "later")
    min_hp: int = number("Lowest Hitpoints", 1, 100, "house")
    courage: int = number("Starting Courage", -12, 12, "house")
    skill: int = number("Starting Skill", 0, 12, "house")
    min_skill: int = number("Lowest Skill", 0, 12, "core")
    max_skill: int = number("Highest Skill", 0, 12, "core")
    leader_hp: int = number("The Leader's extra HP", 0, 50, "later")
    leader_courage: int = number("The Leader's extra Courage", 0, 12, "later")

    @model_validator(mode="after")
    def _ranges_hold_their_start(self) -> Self:
        for stat in ("movement", "armor", "skill"):
            low, start, high = (getattr(self, f"{edge}{stat}") for edge in ("min_", "", "max_"))
            if not low <= start <= high:
                raise ValueError(f"{stat} starts at {start}, outside its range of {low} to {high}")
        return self


class LevelRules(Part):
    kills_per_level: int = number("Kills for each level", 1, 1000, "core")
    max_level: int | None = number(
        "Highest level", 1, MAX_LEVEL, "house", default=None, about="A later edition used 14."
    )
    hp_per_level: int = number("HP for each level after the first", 0, 10, "core")
    skill_every: int = number("+1 Skill at every Nth level", 1, MAX_LEVEL, "core")
    stat_pick_every: int = number("Courage or Movement at every Nth level", 1, MAX_LEVEL, "core")
    starting_traits: int = number("Traits at level 1", 0, 10, "house")
    trait_every: int = number("A trait at every Nth level", 1, MAX_LEVEL, "later")


class ShopRules(Part):
    carry_limit: int = number("Most load that a character carries", 1, 100, "core")
    small: int = number("Load of a Small weapon", 0, 100, "core")
    medium: int = number("Load of a Medium weapon", 0, 100, "core")
    large: int = number("Load of a Large weapon", 0, 100, "core")
    suits: int = number("Suits of armor for each character", 1, 3, "core")
    max_pluses: int = number("Most pluses on a weapon", 0, 10, "house")
    attacks_price: int = number("+1 Attack upgrade ($)", 0, MAX_PRICE, "house")
    damage_price: int = number("+1 Damage upgrade ($)", 0, MAX_PRICE, "house")
    range_price: int = number("+1 Range upgrade ($)", 0, MAX_PRICE, "house")
    explosive_price: int = number("Explosive prefix ($)", 0, MAX_PRICE, "house")
    explosive_blast: int = number("Blast of an Explosive weapon (inches)", 1, 12, "house")
    sale_percent: int = number("A sale returns this share of what was paid (%)", 0, 100, "house")


class MountRules(Part):
    rider_damage: Literal["track", "every_hit"] = setting(
        "Damage to a rider",
        "house",
        "track: it all marks the track first. every_hit: each attack that does damage costs "
        "the rider 1 HP, and the rest marks the track.",
    )
    riderless_armor: int = number("AR without a rider, before its bonus", 0, 12, "house")
    min_fear: int = number("Lowest Fear", 1, 12, "house")
    max_fear: int = number("Highest Fear", 1, 24, "house")
    flees_up_to: int = number("A broken mount flees on a D12 up to", 0, 12, "house")
    stunned_up_to: int = number("Else it is stunned up to (above: berserk)", 0, 12, "house")
    revive_cost: int = number("Reviving at once ($)", 0, MAX_PRICE, "house")
    revive_days: int = number("Days until it revives for free", 0, 365, "house")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min_fear > self.max_fear:
            raise ValueError("the lowest Fear is above the highest")
        if self.flees_up_to > self.stunned_up_to:
            raise ValueError("the rolls that flee must end before those that stun")
        return self


class CombatRules(Part):
    skill_check: SkillCheck = setting(
        "Skill checks",
        "core",
        "as_written: a D12 succeeds when it is at least the Skill. bonus: when it is at least "
        "13 - Skill.",
    )
    damage_on_miss: StrictBool = setting("A weapon's Damage counts with no hit", "house")
    short_attacks: int = number("Attacks at Short range", -12, 12, "core")
    long_attacks: int = number("Attacks at Long range", -12, 12, "core")
    charge_attacks: int = number("Attacks on a Charge", -12, 12, "core")
    charge_multiplier: int = number("A Charge multiplies Movement by", 1, 5, "core")
    min_dice: int = number("Fewest dice in an attack", 1, 12, "house")
    cover_armor: int = number("AR from cover", 0, 12, "core")
    critical_hits: int = number("Hits for a 12", 1, 12, "core")
    rough_multiplier: int = number("Rough ground multiplies its cost by", 1, 10, "core")
    turn_cost: int = number("Turning about costs (inches)", 0, 12, "house")
    bare_attacks: int = number("Attacks of bare hands", 1, 12, "house")
    bare_damage: int = number("Damage of bare hands", 0, 12, "house")
    double_shot_attacks: int = number("Attacks from Double Shot", 0, 12, "house")
    double_shot_damage: int = number("Damage from Double Shot", -12, 0, "house")


class UnderdogRules(Part):
    per_character: int = number("Rating of a character ($)", 0, MAX_PRICE, "house")
    per_level: int = number("Rating of each level above 1 ($)", 0, MAX_PRICE, "house")
    per_wound: int = number("Rating lost for a Wound or Injury ($)", 0, MAX_PRICE, "house")
    gap_per_step: int = number("Gap for each step ($)", 1, MAX_PRICE, "house")
    max_steps: int = number("Most steps", 0, 20, "house")
    rerolls_per_step: int = number("Re-rolls for each step", 0, 20, "house")
    pay_per_step: int = number("Pay for each step ($)", 0, MAX_PRICE, "house")
    steps_per_surprise: int = number("Steps for each +1 to surprise", 1, 20, "house")
    bonus_kills_from: int = number("Bonus kills begin at this step", 1, 20, "house")
    bonus_kills: int = number("Bonus kills for each character fielded", 0, 20, "house")


class PayRules(Part):
    fighting: int = number("For fighting ($)", 0, MAX_PRICE, "house")
    win: int = number("More for a win ($)", 0, MAX_PRICE, "house")
    draw: int = number("More for a draw ($)", 0, MAX_PRICE, "house")
    per_kill: int = number("For each kill ($)", 0, MAX_PRICE, "house")
    most_scenario_pay: int = number("Most from an Objective ($)", 0, MAX_PRICE, "house")
    private_objective_pay: int = number("For a private objective ($)", 0, MAX_PRICE, "house")
    private_objective_kills: int = number("Awarded kills for a private objective", 0, 20, "house")
    win_points: int = number("Points for a win", 0, 100, "house")
    draw_points: int = number("Points for a draw", 0, 100, "house")
    loss_points: int = number("Points for a loss", 0, 100, "house")


class InjuryRules(Part):
    unharmed_on: int = number("Unharmed on a D12 of at least", 1, 25, "core")
    dinomount_bonus: int = number("Added for a dinomount", -12, 12, "core")
    leader_bonus: int = number("Added for a Leader", -12, 12, "core")
    healing: Literal["everyone", "taken_out_only"] = setting(
        "Whose old Wounds heal",
        "house",
        "everyone: the whole roster's. taken_out_only: only those of the Taken Out of Action.",
    )
    lingers_for: int = number("Healings that a lingering Wound survives", 1, 10, "house")


class CalendarRules(Part):
    start_year: int = number("A campaign starts in the year", 1000, 9000, "later")
    start_month: int = number("In the month", 1, 12, "house")
    start_day: int = number("On the day", 1, 28, "house")


class TravelRules(Part):
    pace: Literal["total", "slowest"] = setting(
        "A posse's pace",
        "house",
        "total: all its characters' Movement added up. slowest: a multiple of the slowest's.",
    )
    miles_per_inch: int = number("Miles a day for each inch of pace", 1, 20, "core")
    slowest_multiplier: int = number("The slowest Movement is multiplied by", 1, 50, "later")
    max_extra_hours: int = number("Most extra hours of Forced March", 0, 12, "house")
    hours_in_a_day: int = number("An extra hour adds one Nth of the day's miles", 1, 24, "house")
    surprise_per_hour: int = number("Surprise lost for each extra hour", 0, 12, "house")
    max_march_penalty: int = number("Most surprise that marching can cost", 0, 24, "house")
    rest_recovery: int = number("Surprise regained by a day's rest", 0, 24, "house")


class FrontierRules(Part):
    jobs: StrictBool = setting("Play with jobs", "house")
    claims: StrictBool = setting("Play with claims", "house")
    downtime: StrictBool = setting("Play with downtime", "house")
    must_ride: StrictBool = setting("With the map, a posse must be at a job or a claim", "house")
    shopping: Literal["anywhere", "towns"] = setting(
        "Shopping",
        "house",
        "towns: with the map, buying, selling and the Doctor need a town.",
    )
    board: int = number("Jobs on the board, to begin with", 0, 20, "house")
    posses_per_job: int = number("One more job for every so many posses", 1, 100, "house")
    jobs_between_battles: int = number("Fights between battles against players", 0, 100, "house")
    easy_percent: int = number("An easy job's budget (% of the rating)", 10, 500, "house")
    fair_percent: int = number("A fair job's budget (%)", 10, 500, "house")
    deadly_percent: int = number("A deadly job's budget (%)", 10, 500, "house")
    easy_reward: int = number("An easy job's reward ($)", 0, MAX_PRICE, "house")
    fair_reward: int = number("A fair job's reward ($)", 0, MAX_PRICE, "house")
    deadly_reward: int = number("A deadly job's reward ($)", 0, MAX_PRICE, "house")
    haul_miles: int = number("A haul pays $1 for so many miles", 1, 1000, "house")
    most_haul_pay: int = number("Most for a haul ($)", 0, MAX_PRICE, "house")
    spare_claims: int = number("Claims beyond one for each posse", 0, 20, "house")
    most_claims: int = number("Most claims that a posse holds", 1, 20, "house")
    claim_rating: int = number("Rating of a claim ($)", 0, MAX_PRICE, "house")
    declines: int = number("Declines running that forfeit a claim", 1, 20, "house")
    actions: int = number("Downtime actions after a battle", 1, 5, "house")
    actions_after_loss: int = number("After losing to another player", 1, 5, "house")
    most_stake: int = number("Highest stake at cards ($)", 1, MAX_PRICE, "house")
    hire_percent: int = number("An outlaw costs this share of its rating (%)", 0, 500, "house")
    surgery: StrictBool = setting("Surgery can cure an Injury", "house")
    solo_jobs: int = number("Jobs in a solo season", 1, 50, "house")
    solo_goal: int = number("Rewards to earn in a solo season ($)", 1, MAX_PRICE, "house")
