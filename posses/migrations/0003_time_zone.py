from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("posses", "0002_revisions_and_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="world",
            name="time_zone",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
    ]
