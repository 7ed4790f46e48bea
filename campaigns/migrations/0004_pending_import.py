import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_revisions_and_indexes"),
        ("posses", "0003_time_zone"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                (
                    "world",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pending_import",
                        serialize=False,
                        to="posses.world",
                    ),
                ),
                ("rulebooks", models.JSONField(default=list)),
            ],
        ),
    ]
