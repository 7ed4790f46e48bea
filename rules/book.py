"""A rulebook as it is open on a site: the default one at `/`, or a campaign's under its own."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.editing.differences import Difference, differences
from rules.editing.shape import default_data, plain
from rules.engine.rulebook import Rules, default_rules


@dataclass(frozen=True)
class Book:
    rules: Rules
    # Ends in "/". Every link between its pages starts here.
    root: str = "/"
    # What the frame around a page needs, such as the reader's `seat`.
    context: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def changes(self) -> list[Difference]:
        """How it differs from the default rules."""
        if self.rules is default_rules():
            return []
        return differences(default_data(), plain(self.rules))

    def changes_in(self, parts: Container[str]) -> list[str]:
        return [each.text for each in self.changes if each.part in parts]

    def page(
        self, request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200
    ) -> HttpResponse:
        merged = {**self.context, "section": "rules", "root": self.root, **context}
        return render(request, template, merged, status=status)
