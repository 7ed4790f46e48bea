from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms as django_forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.battles.aftermath import forms, recording, rolling, settling, tallying
from campaigns.battles.aftermath.rolls import rolls_on
from campaigns.battles.aftermath.scores import (
    Scoreboard,
    SideScore,
    private_lines,
    score_warnings,
    scoreboard_of,
)
from campaigns.battles.core.access import (
    battle_game_master,
    battle_in,
    organizer,
    recorder,
    takes_part,
)
from campaigns.battles.core.drafts import draft_of, is_open_to
from campaigns.battles.core.lineup import Fighter, Lineup, LineupSide
from campaigns.battles.core.private_objectives import are_revealed, dealt_in
from campaigns.battles.core.result_sheet import NamedKill, ResultSheet, Victim, kill_cautions
from campaigns.battles.core.starts import start_of
from campaigns.battles.table.ending import is_ahead, open_table
from campaigns.club.polling import polled
from campaigns.models import Battle
from posses.core.acts import version_hash
from posses.core.seats import Seat, seated
from posses.core.submitting import EditForm, Values, answers_in, posted, submit, submit_previewed
from posses.models import Result
from trailboss.web.forms import Form
from trailboss.web.htmx import go_to
from trailboss.web.idempotency import Done
from trailboss.web.signatures import View


class FighterLine(NamedTuple):
    fighter: Fighter
    label: str
    out: bool
    kills: list[NamedKill]
    others: int

    @property
    def total(self) -> int:
        return len(self.kills) + self.others


class SideColumn(NamedTuple):
    side: LineupSide
    result: str
    victims: list[Victim]
    lines: list[FighterLine]
    score: SideScore | None


def _columns(sheet: ResultSheet, lineup: Lineup, board: Scoreboard | None) -> list[SideColumn]:
    out, named = [fighter for fighter, _ in sheet.fallen(lineup)], sheet.named_kills(lineup)

    def line(fighter: Fighter) -> FighterLine:
        kills = [kill for kill in named if kill.killer == fighter.number]
        others = sheet.counts.get(fighter.number, 0)
        return FighterLine(fighter, lineup.labels[fighter.number], fighter in out, kills, others)

    return [
        SideColumn(
            side,
            sheet.results.get(side.position, ""),
            sheet.unclaimed(lineup, side),
            [line(fighter) for fighter in side.fielded],
            board.sides[side.position] if board else None,
        )
        for side in lineup.sides
    ]


@seated
@polled
def aftermath(request: HttpRequest, seat: Seat, battle: int) -> HttpResponse:
    row = battle_in(seat, battle)
    draft = draft_of(seat, row) if is_open_to(seat, row) else None
    if draft is None or not takes_part(seat, draft.lineup):
        return go_to(request, row.get_absolute_url())
    lineup, sheet, rolls = draft.lineup, draft.sheet, rolls_on(draft)
    names = {posse.number: posse.name for posse in lineup.posses} | lineup.labels
    board = scoreboard_of(draft)
    context: Values = {
        "seat": seat,
        "section": "battles",
        "battle": row,
        "lineup": lineup,
        "columns": _columns(sheet, lineup, board),
        "board": board,
        "secret": bool(dealt_in(lineup)) and not are_revealed(row),
        "private_lines": private_lines(draft),
        "results": Result.choices,
        "rolls": rolls,
        "unrolled": sum(bool(roll.step) for roll in rolls),
        "kept": [posse for posse in lineup.posses if seat.keeps(posse)],
        "rewards": [
            (each, names[each.member or each.posse], each.words(seat.world.rules))
            for each in sheet.rewards_due(lineup)
        ],
        "report_version": version_hash(row.report),
        "problems": draft.problems,
        "unscored": [] if draft.problems else list(score_warnings(draft)),
        "cautions": list(kill_cautions(sheet, lineup)),
        "draft": draft,
        "as_of": start_of(seat.world, row).as_of,
        "confirms": [
            side.position
            for side in lineup.sides
            if sheet.confirmed.get(side.position) != draft.version_hash
            and any(seat.runs(each.posse) for each in side.lineup_posses)
        ],
    }
    context["last_to_confirm"] = len(context["confirms"]) == len(draft.unconfirmed)
    if table := open_table(seat.world, draft):
        context |= {"table": table, "table_ahead": is_ahead(table, sheet)}
    if draft.corrects:
        context["requests"] = row.requests.filter(waiting=True).select_related("asker")
    return render(request, "campaigns/battles/aftermath/aftermath.html", context)


def _line_view(
    form_class: type[django_forms.Form], service: Callable[..., Any], *, draft: bool = False
) -> View:
    """One line of the sheet. The page shows the change, so only a refusal brings a message."""

    def view(request: HttpRequest, seat: Seat, battle: Battle, **parts: int) -> HttpResponse:
        def write(values: Values) -> Done:
            service(seat, battle.number, **parts, **values)
            return Done()

        form, home = form_class(posted(request)), battle.url_to("aftermath")
        return submit(request, seat, form, write, home=home, draft=draft, title=battle.title)

    return view


result = recorder(_line_view(forms.ResultForm, recording.record_result))
tally = recorder(_line_view(forms.TallyForm, tallying.record_tally))
follow_score = recorder(_line_view(Form, tallying.follow_score))
reveal = recorder(_line_view(Form, tallying.reveal))
private = recorder(_line_view(forms.PrivateForm, tallying.record_private))
count = recorder(_line_view(forms.CountForm, recording.count_kills))
kill = recorder(_line_view(forms.VictimForm, recording.name_kill))
strike_kill = recorder(_line_view(Form, recording.strike_kill))
casualty = recorder(_line_view(forms.OutForm, recording.mark_casualty))
roll = recorder(_line_view(forms.RollForm, rolling.roll_injury))
roll_all = recorder(_line_view(Form, rolling.roll_all))
choose = recorder(_line_view(forms.ChoiceForm, rolling.choose))
report = recorder(_line_view(forms.ReportForm, recording.write_report, draft=True))
confirm = organizer(_line_view(EditForm, settling.confirm))
strike_reward = battle_game_master(_line_view(Form, recording.strike_reward))


@battle_game_master
def reward(request: HttpRequest, seat: Seat, battle: Battle, kind: str) -> HttpResponse:
    if kind not in forms.RewardForm.KINDS:
        raise Http404
    lineup = draft_of(seat, battle).lineup
    return submit(
        request,
        seat,
        forms.RewardForm(posted(request), kind, lineup, seat.world.rules),
        lambda values: recording.add_reward(seat, battle.number, **values),
        home=battle.url_to("aftermath"),
        title=f"A reward of {kind}",
        verb="Add it",
    )


@organizer
def settle(request: HttpRequest, seat: Seat, battle: Battle) -> HttpResponse:
    return submit_previewed(
        request,
        seat,
        forms.SettleForm(posted(request)),
        lambda values: settling.settle(seat, battle.number, answers_in(request), **values),
        home=battle.url_to("aftermath"),
        onward=battle.get_absolute_url(),
        title=battle.title,
        confirm="Apply the correction" if battle.settled_at else "Settle the battle",
        section="battles",
    )
