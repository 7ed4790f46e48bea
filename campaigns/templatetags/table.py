from fractions import Fraction

from django import template

register = template.Library()


@register.filter
def alone(face: int) -> list[int]:
    return [face]


@register.filter
def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


@register.filter
def tenths(amount: Fraction) -> str:
    return f"{float(amount):.1f}"
