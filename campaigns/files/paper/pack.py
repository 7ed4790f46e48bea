"""Everything that one battle needs on the table."""

from campaigns.battles.core.lineup import Lineup
from campaigns.files.paper.briefing import briefing
from campaigns.files.paper.document import Handout, Printout, dotted
from campaigns.files.paper.members import herd_panel
from campaigns.files.paper.posse_sheets import battle_posse_sheet
from campaigns.files.paper.reference import rules_reference
from campaigns.files.paper.slip import result_slip
from campaigns.models import Battle
from posses.models import Member
from rules.engine.words import day, time_of_day


def _occasion(battle: Battle) -> str:
    return dotted(battle.title, day(battle.date), time_of_day(battle.night), battle.where)


def briefing_alone(battle: Battle, lineup: Lineup) -> Printout:
    return Printout(f"{battle.title} briefing", [briefing(lineup, _occasion(battle))])


def game_night_pack(battle: Battle, lineup: Lineup, campaign: str, link: str) -> Printout:
    occasion = _occasion(battle)
    noted = Member.objects.filter(world=battle.world_id).exclude(notes="")
    notes = dict(noted.values_list("number", "notes"))
    handouts = [briefing(lineup, occasion)] if lineup.scenario else []
    handouts += [
        battle_posse_sheet(lineup.rules, side, lineup_posse, occasion, notes)
        for side in lineup.sides
        for lineup_posse in side.lineup_posses
    ]
    if herds := [herd_panel(lineup.rules, herd) for side in lineup.sides for herd in side.herds]:
        handouts.append(Handout("Creatures", occasion, herds))
    handouts += [result_slip(lineup, occasion, link), rules_reference(lineup.rules, campaign)]
    return Printout(battle.title, handouts)
