"""What people add to the gazette: the game master's edits, and each player's side of a battle."""

from collections.abc import Mapping

from campaigns.models.nights import GameNight
from posses.core.acts import Act, Unchanged, differing, require_unchanged, service, version_hash
from posses.models import JournalEntry, Outing, Posse, Status
from rules.engine.refusal import Refusal
from rules.engine.words import day

_GAZETTE = JournalEntry.Kind.GAZETTE


def edits_version(night: GameNight) -> str:
    return version_hash(night.editorial)


@service
def edit(
    act: Act,
    number: int,
    editorial: str | None = None,
    headlines: Mapping[str, str] | None = None,
    struck: Mapping[str, bool] | None = None,
    was: str | None = None,
) -> JournalEntry:
    """Changes only what it is given. `headlines` go by items' versions, `struck` by keys."""
    night = GameNight.objects.get(world=act.world, number=number)
    if editorial is not None:
        require_unchanged(was, edits_version(night), f"the editorial is now “{night.editorial}”")
    strikes = dict.fromkeys(night.struck, True) | dict(struck or {})
    edits = differing(
        night,
        editorial=night.editorial if editorial is None else editorial,
        headlines={
            key: text for key, text in {**night.headlines, **(headlines or {})}.items() if text
        },
        struck=sorted(key for key, is_struck in strikes.items() if is_struck),
    )
    GameNight.objects.filter(pk=night.pk).update(**edits)
    return act.record(_GAZETTE, f"The gazette of {day(night.day)} was edited.", [night])


@service
def tell(act: Act, posse: Posse, battle: int, account: str, was: str | None = None) -> JournalEntry:
    outing = Outing.objects.filter(posse=posse, battle=battle, status=Status.SETTLED).first()
    if outing is None:
        raise Refusal(f"{posse.name} can tell its side of a battle once that is settled.")
    require_unchanged(was, version_hash(outing.account), f"it now says “{outing.account}”")
    if outing.account == account:
        raise Unchanged
    Outing.objects.filter(pk=outing.pk).update(account=account)
    text = f"{posse.name} {'told' if account else 'took back'} its side of {outing.title}."
    return act.record(_GAZETTE, text, [posse, battle])
