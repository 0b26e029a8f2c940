import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game", "round", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("round", models.SmallIntegerField()),
                ("asked_at", models.DateTimeField()),
                ("report", models.JSONField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
            ],
        ),
    ]
