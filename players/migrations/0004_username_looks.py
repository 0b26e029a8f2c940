from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from players.lookalikes import looks_of


def note_looks(apps: Any, schema_editor: Any) -> None:
    look = apps.get_model("players", "UsernameLook")
    usernames = apps.get_model("players", "Player").objects.exclude(username=None).values_list("id", "username")
    rows = (look(player_id=id, look=each) for id, username in usernames for each in looks_of(username))
    look.objects.bulk_create(rows, batch_size=5000)


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_merging_and_search"),
    ]

    operations = [
        migrations.CreateModel(
            name="UsernameLook",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "look", "player", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("look", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.RunPython(note_looks),
    ]
