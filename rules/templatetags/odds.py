"""Exact figures, rounded only to be shown."""

from fractions import Fraction

from django import template

register = template.Library()
_LEAST = Fraction(1, 1000)


@register.filter
def chance(share: Fraction) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    if 0 < share < _LEAST:
        return "<0.1%"
    if 1 - _LEAST < share < 1:
        return ">99.9%"
    return f"{float(share * 100):.1f}".removesuffix(".0") + "%"


@register.filter
def tenths(amount: Fraction | None) -> str:
    return "none" if amount is None else f"{float(amount):.1f}"
