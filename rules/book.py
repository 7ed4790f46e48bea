"""A rulebook with the addresses of its pages: the default rules, or a campaign's own."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.editing.differences import Difference, differences_from_default
from rules.engine.rulebook import Rules, default_rules


@dataclass(frozen=True)
class Book:
    rules: Rules
    # What its routes' names start with, and the arguments that they take first.
    route_prefix: str = ""
    route_args: tuple[int | str, ...] = ()
    # What the frame around a page needs, such as the reader's `seat`.
    context: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def changes(self) -> list[Difference]:
        """How it differs from the default rules."""
        if self.rules is default_rules():
            return []
        return differences_from_default(self.rules)

    def url_to(self, route: str, *slugs: str, **options: Any) -> str:
        return reverse(self.route_prefix + route, args=[*self.route_args, *slugs], **options)

    def changes_in(self, parts: Container[str]) -> list[str]:
        return [each.text for each in self.changes if each.part in parts]

    def page(
        self, request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200
    ) -> HttpResponse:
        merged = {**self.context, "section": "rules", "book": self, **context}
        return render(request, template, merged, status=status)
