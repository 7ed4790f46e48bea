"""Everything that a battle, or a whole night, needs on the table."""

from collections.abc import Sequence

from campaigns.battles.core.lineup import Lineup
from campaigns.files.paper.briefing import briefing
from campaigns.files.paper.creatures import creature_panels
from campaigns.files.paper.document import Handout, Printout, dotted
from campaigns.files.paper.posse_sheets import battle_posse_sheet
from campaigns.files.paper.reference import rules_reference
from campaigns.files.paper.slip import result_slip
from campaigns.models import Battle
from posses.models import Member, World
from rules.engine.words import day, time_of_day
from trailboss.text.markdown import as_words


def _occasion(battle: Battle) -> str:
    return dotted(battle.title, day(battle.date), time_of_day(battle.night), battle.where)


def briefing_alone(battle: Battle, lineup: Lineup) -> Printout:
    return Printout(f"{battle.title} briefing", [briefing(battle, lineup, _occasion(battle))])


def pack_of(
    world: World, title: str, campaign: str, battles: Sequence[tuple[Battle, Lineup, str]]
) -> Printout:
    """Each battle comes with the link for its result slip. One rules reference serves them all."""
    noted = Member.objects.filter(world=world).exclude(notes="").values_list("number", "notes")
    notes = {number: as_words(text, world.plain_texts) for number, text in noted}
    handouts = [each for battle in battles for each in _handouts(*battle, notes)]
    rules = battles[0][1].rules if battles else world.rules
    return Printout(title, [*handouts, rules_reference(rules, campaign)])


def _handouts(battle: Battle, lineup: Lineup, link: str, notes: dict[int, str]) -> list[Handout]:
    occasion = _occasion(battle)
    is_briefed = lineup.scenario or battle.job_id or battle.claim_id
    handouts = [briefing(battle, lineup, occasion)] if is_briefed else []
    handouts += [
        battle_posse_sheet(lineup.rules, side, lineup_posse, occasion, notes)
        for side in lineup.sides
        for lineup_posse in side.lineup_posses
    ]
    if creatures := creature_panels(lineup):
        handouts.append(Handout("Creatures", occasion, creatures))
    return [*handouts, result_slip(lineup, occasion, link)]
