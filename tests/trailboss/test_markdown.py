from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from campaigns.files.archives.exporting import archive_of
from campaigns.files.archives.upgrading import upgrade
from posses.models import Posse
from tests.visitor import Visitor
from trailboss.text.markdown import as_html, as_words, text_hash

OLD = "# 1 in town\n*spits*\n- and so on"


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        "*a* <img src=x>",
        "[a](javascript:alert(1))",
        "![a](http://a.invalid/)",
    ],
)
def test_tags_stay_text_and_nothing_is_fetched_or_run(text):
    assert not [each for each in ("<script", "<img", 'href="javascript') if each in as_html(text)]


def test_lines_stay_lines_and_paper_drops_the_marks():
    assert as_html("**a**\nb") == "<p><strong>a</strong><br />\nb</p>\n"
    assert as_words("**a**\nb\n\n2. [c](http://c.invalid/)") == "a\nb\n2. c (http://c.invalid/)"


def test_text_that_was_stored_before_keeps_its_look_until_it_is_edited(club, reds):
    Posse.objects.update(notes=OLD)
    assert "<em>spits</em>" in Visitor(club.owner).get(reds.url).html
    archive = archive_of(club.world_id) | {"format": 1}
    upgrade(archive)
    assert archive["world"]["plain_texts"] == [text_hash(OLD)]
    migration = import_module("campaigns.migrations.0010_texts_before_markdown")
    migration.note_plain_texts(apps, type("Editor", (), {"connection": connection}))
    assert f'<p class="typed">{OLD}</p>' in Visitor(club.owner).get(reds.url).html
    Posse.objects.update(notes=f"{OLD}!")
    assert "<em>spits</em>" in Visitor(club.owner).get(reds.url).html
