"""Everything that one battle needs on the table."""

from campaigns.battles.core.lineup import Lineup
from campaigns.files.paper.document import Handout, Printout, dotted
from campaigns.files.paper.members import herd_panel
from campaigns.files.paper.posse_sheets import battle_posse_sheet
from campaigns.files.paper.reference import rules_reference
from campaigns.files.paper.slip import result_slip
from campaigns.models import Battle
from posses.models import Member
from rules.engine.words import day, time_of_day


def game_night_pack(battle: Battle, lineup: Lineup, campaign: str, link: str) -> Printout:
    occasion = dotted(battle.title, day(battle.date), time_of_day(battle.night), battle.where)
    noted = Member.objects.filter(world=battle.world_id).exclude(notes="")
    notes = dict(noted.values_list("number", "notes"))
    handouts = [
        battle_posse_sheet(lineup.rules, side, lineup_posse, occasion, notes)
        for side in lineup.sides
        for lineup_posse in side.lineup_posses
    ]
    if herds := [herd_panel(lineup.rules, herd) for side in lineup.sides for herd in side.herds]:
        handouts.append(Handout("Creatures", occasion, herds))
    handouts += [result_slip(lineup, occasion, link), rules_reference(lineup.rules, campaign)]
    return Printout(battle.title, handouts)
