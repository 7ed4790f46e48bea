"""What a field may hold, where its column alone does not say."""

import json
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from campaigns.battles.core.limits import MOST_MODELS, REPORT_LENGTH
from campaigns.battles.core.result_sheet import ResultSheet
from campaigns.files.photos.limits import MOST_IN_A_BATTLE
from campaigns.frontier.jobs.writing import NOTICE_LENGTH
from campaigns.map.forms import DESCRIPTION_LENGTH
from campaigns.models.nights import ACCOUNT_LENGTH, EDITORIAL_LENGTH, HEADLINE_LENGTH
from campaigns.seasons.honors import Honor, Placing
from posses.arrivals.arrival import Arrival
from posses.core.previews import Changes
from posses.roster.forms import NOTES_LENGTH
from rules.engine.facts import CharacterFacts, MountFacts
from rules.engine.scenarios import Scenario
from rules.engine.schema.base import Slug
from rules.engine.schema.scenarios import MAX_SIDES, MAX_TALLY
from rules.engine.table.events import Event

_MOST_LISTED = 1000
_Name = Annotated[str, Field(pattern=r"\S")]
_Notes = Annotated[str, Field(max_length=NOTES_LENGTH)]
# The most that a spreadsheet can give. Sums of these must fit a database's integers.
_Price = Annotated[int, Field(le=1_000_000)]
_Die = Annotated[int, Field(ge=1, le=12)]
_Count = Annotated[int, Field(ge=0)]
_Small = Annotated[int, Field(ge=0, le=100)]
_Size = Annotated[int, Field(ge=1)]
_Side = Annotated[int, Field(lt=MAX_SIDES)]
_Tallies = dict[Slug, Annotated[int, Field(ge=0, le=MAX_TALLY)]]
_Number = Annotated[str, Field(pattern=r"^[0-9]{1,9}$")]
_Fraction = Annotated[str, Field(pattern=r"^[0-9]+(/[1-9][0-9]*)?$")]


class _MeetingPosse(TypedDict):
    number: int
    name: str
    penalty: _Count
    declined: NotRequired[bool]


@with_config(ConfigDict(extra="forbid"))
class _Advantage(TypedDict):
    source: str
    pay: NotRequired[_Small]
    rerolls: NotRequired[_Small]
    surprise: NotRequired[_Small]
    injury: NotRequired[_Small]
    hired: NotRequired[str]
    claim: NotRequired[_Count]


class _Progress(TypedDict, total=False):
    round: _Count
    scored: bool
    counts: dict[_Number, int]
    ended: bool


class _Note(TypedDict):
    model: str
    number: _Count
    links: list[int]
    last: NotRequired[int]
    fields: NotRequired[dict[str, tuple[Any, Any]]]


def _backported(shape: Any) -> Any:
    """Before Python 3.12, pydantic reads only the backported TypedDict."""
    build: Any = TypedDict
    return build(shape.__name__, shape.__annotations__)


_Changes: Any = _backported(Changes)
_Honor: Any = _backported(Honor)
_Placing: Any = _backported(Placing)


class _JournalData(TypedDict, total=False):
    rows: list[_Note]
    changes: list[_Changes]
    warnings: list[str]
    as_of: tuple[date, bool] | None


SHAPES: dict[str, Any] = {
    "campaign.name": _Name,
    # Addresses hold nine digits, and play must be able to go on.
    "world.sequence": Annotated[int, Field(le=900_000_000)],
    "posses.name": _Name,
    "posses.notes": _Notes,
    "members.name": _Name,
    "members.notes": _Notes,
    "posses.claims": list[tuple[_Count, str, str]],
    "world.plain_texts": list[str],
    "game_nights.minute": Annotated[int, Field(lt=24 * 60)],
    "game_nights.answers": dict[_Number, bool],
    "game_nights.posses": dict[_Number, bool],
    "game_nights.odd": dict[_Number, Literal["job", "third", "points"]],
    "game_nights.editorial": Annotated[str, Field(max_length=EDITORIAL_LENGTH)],
    "game_nights.struck": list[str],
    "game_nights.headlines": dict[str, Annotated[str, Field(max_length=HEADLINE_LENGTH)]],
    "outings.account": Annotated[str, Field(max_length=ACCOUNT_LENGTH)],
    "battles.progress": _Progress,
    "jobs.name": _Name,
    "jobs.notice": Annotated[str, Field(max_length=2 * NOTICE_LENGTH)],
    "jobs.reward": _Price,
    "jobs.scenario": Scenario,
    "claims.name": _Name,
    "downtimes.die": _Die,
    "downtimes.advantage": _Advantage,
    "outings.advantages": Annotated[list[_Advantage], Field(max_length=100)],
    "outings.reward": _Price,
    "battles.reward": _Price,
    "places.money": _Price,
    "places.name": _Name,
    "places.text": Annotated[str, Field(max_length=DESCRIPTION_LENGTH)],
    "battles.report": Annotated[str, Field(max_length=REPORT_LENGTH)],
    "correction_requests.note": Annotated[str, Field(max_length=1000)],
    "kills.count": Annotated[int, Field(le=10_000)],
    "purchases.price": _Price,
    "purchases.proceeds": _Price,
    "items.kind": Literal["weapon", "armor", "gear"],
    "level_ups.kind": Literal["trait", "stat"],
    "battles.sheet": ResultSheet,
    "battles.photos": Annotated[list[_Count], Field(max_length=MOST_IN_A_BATTLE)],
    "battles.scenario": Scenario,
    "sides.tallies": _Tallies,
    "outings.tallies": _Tallies,
    "sides.position": _Side,
    "sides.creatures": dict[str, Annotated[int, Field(ge=0, le=MOST_MODELS)]],
    "battle_events.data": Annotated[Event, Field(discriminator="kind")],
    "battle_events.faces": list[int],
    "appearances.facts": MountFacts | CharacterFacts,
    "appearances.healed": list[str],
    "casualties.check_die": _Die,
    "casualties.dice": Annotated[list[_Die], Field(max_length=3)],
    "casualties.choice": Literal["", "new", "existing"],
    "purchases.upgrade": Literal["", "attacks", "damage", "range", "explosive"],
    "maps.columns": _Size,
    "maps.rows": _Size,
    "maps.hex_miles": _Size,
    "maps.legend": dict[str, str],
    "travellers.route": list[_Count],
    "travellers.stops": list[_Count],
    "travellers.carried": _Fraction,
    "legs.cells": Annotated[list[_Count], Field(min_length=1)],
    "legs.miles": _Fraction,
    "legs.spent": _Fraction,
    "meetings.posses": list[_MeetingPosse],
    "arrival_requests.arrival": Arrival,
    "season_ends.standings": list[_Placing],
    "season_ends.honors": list[_Honor],
    "journal.data": _JournalData,
}


@cache
def _adapter(place: str) -> TypeAdapter[Any]:
    return TypeAdapter(SHAPES[place])


def require_shape(place: str, value: Any) -> None:
    if place not in SHAPES:
        return
    try:
        _adapter(place).validate_json(json.dumps(value), strict=True)
    except ValidationError as error:
        raise ValueError(first_error(error)) from None


def first_error(error: ValidationError) -> str:
    # Pydantic lists all of them or none, and a list of millions would exhaust the memory.
    if error.error_count() > _MOST_LISTED:
        return f"is wrong in {error.error_count():,} places"
    fault = error.errors()[0]
    within = f" at {'.'.join(map(str, fault['loc']))[:80]}" if fault["loc"] else ""
    return f"is wrong{within}: {fault['msg'][:200]}"
