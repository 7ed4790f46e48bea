"""Finding a rule by its words."""

import re

from rules.book import Book
from rules.pages.outline import Outline, Passage
from rules.pages.topics import TOPICS, Topic
from trailboss.text.typed import fold

LONGEST_QUERY = 80


def search(book: Book, query: str) -> list[tuple[Topic, Passage]]:
    """The passages in which every word asked for begins a word, the closest matches first."""
    phrase = fold(query)
    words = [re.compile(rf"(?<!\w){re.escape(word)}") for word in phrase.split()]
    found = [
        (topic, passage)
        for topic in TOPICS.values()
        for passage in Outline(topic.body(book)).passages
        if (text := fold(f"{passage.heading} {passage.text}"))
        and all(word.search(text) for word in words)
    ]

    def rank(hit: tuple[Topic, Passage]) -> tuple[bool, ...]:
        topic, passage = hit
        text = fold(passage.text)
        return topic.slug == "settings", not text.startswith(phrase), phrase not in text

    return sorted(found, key=rank)
