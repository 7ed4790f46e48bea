"""What people add to the gazette: the game master's edits, and each player's side of a battle."""

from campaigns.models.nights import GameNight
from posses.core.acts import Act, Unchanged, differing, require_unchanged, service, version_hash
from posses.models import JournalEntry, Outing, Posse, Status
from rules.engine.refusal import Refusal
from rules.engine.words import day

_GAZETTE = JournalEntry.Kind.GAZETTE


def edits_version(night: GameNight) -> str:
    return version_hash(night.editorial, sorted(night.struck), sorted(night.headlines.items()))


@service
def edit(
    act: Act,
    number: int,
    editorial: str = "",
    headlines: dict[str, str] | None = None,
    struck: list[str] | None = None,
    was: str | None = None,
) -> JournalEntry:
    """`headlines` go by their items' versions."""
    night = GameNight.objects.get(world=act.world, number=number)
    require_unchanged(was, edits_version(night), "another game master has edited this issue.")
    edits = {"editorial": editorial, "headlines": headlines or {}, "struck": sorted(struck or ())}
    for name, value in differing(night, **edits).items():
        setattr(night, name, value)
    night.save(update_fields=list(edits))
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
