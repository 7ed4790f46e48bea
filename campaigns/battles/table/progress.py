"""A game night's table in brief, kept on its battle so that one screen can show every table."""

from collections import Counter
from typing import Any

from campaigns.models import Battle
from rules.engine.table.state import WILD, Table


def progress_of(table: Table) -> dict[str, Any]:
    """By side: its score, or where there is none, how many of its models are standing."""
    standing = Counter(each.side for each in table.models.values() if each.present)
    counts = table.scores if table.goes_by_score else standing
    return {
        "round": table.round,
        "scored": table.goes_by_score,
        "counts": {str(side): counts.get(side, 0) for side in table.sides if side != WILD},
        "ended": table.ended,
    }


def note_progress(battle: Battle, table: Table) -> None:
    if (battle.game_night_id or battle.progress) and battle.progress != (now := progress_of(table)):
        battle.progress = now
        battle.save(update_fields=["progress"])
