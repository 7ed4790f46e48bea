from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trailboss", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("guess", models.CharField(max_length=64)),
                ("expires", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("key", "guess"), name="guess_counts_once")
                ],
            },
        ),
    ]
