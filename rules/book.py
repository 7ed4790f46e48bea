"""A rulebook as it is open on a site: the default one at `/`, or a campaign's under its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.engine.rulebook import Rules


@dataclass(frozen=True, slots=True)
class Book:
    rules: Rules
    # Ends in "/". Every link between its pages starts here.
    root: str = "/"
    # What the frame around a page needs, such as the reader's `seat`.
    context: Mapping[str, Any] = field(default_factory=dict)

    def page(
        self, request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200
    ) -> HttpResponse:
        merged = {**self.context, "section": "rules", "root": self.root, **context}
        return render(request, template, merged, status=status)
