"""The game's small drawings and figures. They are built in, so no template loads them."""

from collections.abc import Iterable, Sequence
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from rules.engine import words
from rules.engine.dinomounts import BOX_MEANINGS
from rules.engine.injuries import HurtCard
from rules.engine.schema.entries import Box, Statline, reload_words
from rules.engine.stats import Stat
from trailboss.templatetags.pages import art, sprite_url

register = template.Library()
for _filter in (words.money, words.signed_money, words.day, words.counted, words.listed):
    register.filter(_filter)

_DRAWN_BREEDS = (
    *("raptor", "fin", "thickskull", "plated", "armored", "horned"),
    *("king", "titan", "runner", "ducky", "ripper", "terror"),
)
_REGIONS = {
    "character": ("head", "chest", "arms", "gut", "legs"),
    "dinomount": ("head", "back", "flank", "tail", "legs"),
}
_SHORT_NAMES = {"Movement": "Move", "Movement bonus": "Move", "AR bonus": "AR"}
_SHORT_NAMES |= {"Melee Attacks": "Melee", "Mounted Movement": "Move", "Mounted AR": "AR"}
_SIGNED = ("Courage", "Movement bonus", "AR bonus", "Melee Attacks")


@register.simple_tag(takes_context=True)
def book_url(context: template.Context, route: str, *slugs: str) -> str:
    """The address of a rule page or a tool, in the rulebook that is being read."""
    return str(context["book"].url_to(route, *slugs))


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+d}"


@register.simple_tag
def origin(label: str) -> SafeString:
    return mark_safe(f'<span class="tag origin-{escape(label)}">{escape(label)}</span>')


@register.simple_tag
def faces(rolled: Iterable[int], hits_on: int = 0) -> SafeString:
    """D12s as they fell. Those that reach `hits_on` stand out."""
    shape = art("d12", "d12")
    drawn = "".join(
        f'<span class="die{" hit" * (0 < hits_on <= face)}">{shape}<b>{int(face)}</b></span> '
        for face in rolled
    )
    return mark_safe(f'<span class="dice">{drawn}</span>')


@register.simple_tag
def silhouette(breed: str) -> SafeString:
    return art(f"breed-{breed if breed in _DRAWN_BREEDS else 'unknown'}", "silhouette")


@register.simple_tag
def body(kind: str, hurts: Sequence[HurtCard]) -> SafeString:
    """An outline that marks Wounds and Injuries. The words beside it say the same."""
    marks: dict[str, str] = {}
    for card in hurts:
        marks[card.row.location] = f"{marks.get(card.row.location, '')} {card.kind.lower()}"
    # A browser asks its cache for the sprite at each use, so only what is marked gets its own.
    regions = f'<use href="{sprite_url()}#body-{kind}" class="part"/>' + "".join(
        f'<use href="{sprite_url()}#body-{kind}-{region}" class="part{marks[region]}"/>'
        for region in _REGIONS[kind]
        if region in marks
    )
    return mark_safe(f'<svg class="body {kind}" aria-hidden="true">{regions}</svg>')


@register.simple_tag
def track(boxes: Sequence[Box], marked: int = 0) -> SafeString:
    drawn = "".join(
        f'<li class="box{" marked" * (place < marked)}" title="{BOX_MEANINGS[box]}">'
        f"{'' if box == '-' else box}</li>"
        for place, box in enumerate(boxes)
    )
    label = f"Damage track, {marked} of {len(boxes)} boxes marked"
    key = "; ".join(
        f"{box}: {BOX_MEANINGS[box]}" for box in BOX_MEANINGS if box != "-" and box in boxes
    )
    told = f'<p class="special">A box for each point of damage. {key}.</p>'
    return mark_safe(
        f'<div class="stack tight"><ol class="track" aria-label="{label}">{drawn}</ol>{told}</div>'
    )


@register.simple_tag
def statline(weapon: Statline) -> SafeString:
    bands = {"Short": weapon.short, "Medium": weapon.medium, "Long": weapon.long}
    cells: dict[str, object] = {"Range": "Close Combat"} if weapon.melee else dict(bands)
    cells |= {"Attacks": weapon.attacks, "Damage": weapon.damage}
    if weapon.reload or not weapon.melee:
        cells["Reload"] = reload_words(weapon.reload)
    drawn = "".join(
        f"<div><dt>{name}</dt><dd>{'none' if value is None else value}</dd></div>"
        for name, value in cells.items()
    )
    specials = [f'{weapon.blast}" Blast.' if weapon.blast else "", weapon.special]
    if weapon.reload:
        ones = "any die shows a 1" if weapon.reload == 1 else f"{weapon.reload} dice show 1s"
        specials.append(f"{reload_words(weapon.reload)}: it runs empty if {ones}.")
    special = escape(" ".join(filter(None, specials)))
    note = f'<p class="special">{special}</p>' if special else ""
    return mark_safe(f'<dl class="statline">{drawn}</dl>{note}')


@register.simple_tag
def stats(shown: Iterable[Stat], skill_target: Stat | None = None) -> SafeString:
    """A row of numbers, each of which shows its working on a tap."""
    cells = []
    for each in shown:
        value = f"{each.value:+d}" if each.name in _SIGNED else str(each.value)
        value += '"' * ("Movement" in each.name)
        working = each.in_words
        if each.name == "Skill" and skill_target:
            value += f" <small>({skill_target.value}+)</small>"
            working += f". {skill_target.in_words}"
        cells.append(
            f'<details class="stat" name="stat"><summary><span>'
            f"{_SHORT_NAMES.get(each.name, each.name)}</span> <b>{value}</b></summary>"
            f'<p class="working">{escape(working)}</p></details>'
        )
    return mark_safe(f'<div class="stats">{"".join(cells)}</div>')
