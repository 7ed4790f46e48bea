from typing import Any

from django.db import migrations

COLOURS = ["red", "blue", "green", "gold", "purple", "teal", "pink", "orange", "slate", "brown"]


def deal_colours(apps: Any, schema_editor: Any) -> None:
    """In turn within each world, so that its first ten posses all differ."""
    posses, dealt = (
        list(apps.get_model("posses", "Posse").objects.order_by("number")),
        dict[int, int](),
    )
    for posse in posses:
        dealt[posse.world_id] = place = dealt.get(posse.world_id, -1) + 1
        posse.chosen_colour = COLOURS[place % len(COLOURS)]
    apps.get_model("posses", "Posse").objects.bulk_update(posses, ["chosen_colour"], 500)


class Migration(migrations.Migration):
    dependencies = [("posses", "0006_frontier")]

    operations = [migrations.RunPython(deal_colours, migrations.RunPython.noop)]
