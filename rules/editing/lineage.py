"""How one version of a rulebook follows from another."""

import re
from collections.abc import Container

from django.utils.text import slugify

from rules.editing.references import with_needed
from rules.editing.shape import LABELS, PARTS, TABLES, Data, default_data, live, substance


def carried_forward(data: Data, earlier: Data) -> Data:
    """Cards look entries up by slug, so whatever `data` lacks stays in it as retired."""
    tables = {
        name: data[name]
        | {
            slug: entry | {"retired": True}
            for slug, entry in earlier[name].items()
            if slug not in data[name]
        }
        for name in TABLES
    }
    return data | tables


def without_retired(data: Data) -> Data:
    """A retired entry stays while another names it."""
    return with_needed(data | {name: live(data[name]) for name in TABLES}, data)


def relabelled(data: Data, published: Data) -> Data:
    """An entry keeps its origin only while it is unchanged, whatever a file claims."""

    def labelled(name: str, slug: str, entry: Data) -> Data:
        known = [book[name][slug] for book in (default_data(), published) if slug in book[name]]
        same: Data = next((each for each in known if substance(each) == substance(entry)), {})
        priced: Data = next((each for each in known if each.get("price") == entry.get("price")), {})
        labels = {"origin": same.get("origin"), "price_origin": priced.get("price_origin")}
        kept = {key: value for key, value in entry.items() if key not in LABELS}
        return kept | {key: label for key, label in labels.items() if label}

    return data | {
        name: {slug: labelled(name, slug, entry) for slug, entry in data[name].items()}
        for name in TABLES
    }


def rebased(draft: Data, old: Data, new: Data) -> Data:
    """`new`, with the changes that the draft had made to `old`."""
    parts = {}
    for name in PARTS:
        keys = {**draft[name], **old[name]}
        edits = {
            key: draft[name].get(key) for key in keys if draft[name].get(key) != old[name].get(key)
        }
        parts[name] = {key: each for key, each in (new[name] | edits).items() if each is not None}
    return new | parts


def slug_of(words: str) -> str:
    return re.sub(r"[-_]+", "-", slugify(words))[:60].strip("-")


def free_slug(name: str, taken: Container[str]) -> str:
    # With room for the number of a copy.
    stem = slug = slug_of(name)[:54].strip("-") or "entry"
    copy = 1
    while slug in taken:
        copy += 1
        slug = f"{stem}-{copy}"
    return slug
