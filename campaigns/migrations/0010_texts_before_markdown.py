"""Notes and reports that were typed as plain text keep their look."""

from typing import Any

from django.db import migrations

from trailboss.text.markdown import hashes_to_keep_plain

TEXTS = {
    "posses.Posse": "notes",
    "posses.Member": "notes",
    "campaigns.Battle": "report",
    "campaigns.Place": "text",
}


def note_plain_texts(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for world in apps.get_model("posses.World").objects.using(alias):
        texts = [
            text
            for model, name in TEXTS.items()
            for text in apps.get_model(model)
            .objects.using(alias)
            .filter(world=world)
            .values_list(name, flat=True)
        ]
        world.plain_texts = hashes_to_keep_plain(texts)
        world.save(update_fields=["plain_texts"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_game_nights"), ("posses", "0008_villains_and_accounts")]

    operations = [migrations.RunPython(note_plain_texts, migrations.RunPython.noop)]
