"""Templates keep the order of layers that import-linter holds the code to."""

import re
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver

TEMPLATES = Path(__file__).resolve().parent.parent / "templates"
# From the lowest.
LAYERS = ["trailboss", "rules", "posses"]
LAYERS += [f"campaigns/{part}" for part in ("club", "map", "battles", "frontier", "seasons")]
LAYERS += ["campaigns/files", "campaigns/front"]
# Every page leads to these.
EVERYWHERE = {"home", "rules", "campaign", "posses"}
SOURCES = {
    path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8")
    for path in sorted(TEMPLATES.rglob("*.html"))
}


def layer_of(path):
    return max((n for n, layer in enumerate(LAYERS) if path.startswith(f"{layer}/")), default=0)


def routes(resolver):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each)
        else:
            yield each.name, each.lookup_str.replace(".", "/")


@pytest.fixture(scope="module")
def views():
    return dict(routes(get_resolver()))


def found(pattern):
    return [(name, each) for name, text in SOURCES.items() for each in re.findall(pattern, text)]


def test_no_template_includes_one_from_a_layer_above():
    used = found(r'{% (?:extends|include|cached_include) "([^"#]+)')
    assert used
    assert [(name, part) for name, part in used if layer_of(part) > layer_of(name)] == []


def test_every_route_that_a_template_names_exists_in_its_layer_or_below(views):
    """`{% url ... as name %}` says nothing of a route that does not exist."""
    used = [each for each in found(r"""{% url ["'](\w+)""") if each[1] not in EVERYWHERE]
    assert used
    assert [each for each in used if each[1] not in views] == []
    assert [(name, route) for name, route in used if layer_of(views[route]) > layer_of(name)] == []


def test_no_template_joins_an_address_from_strings():
    assert found(r'url \}\}[\w{][^"?#]*/|url\|add:"?\w[^ ]*/') == []
