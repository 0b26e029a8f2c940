"""Gives bot accounts a leaderboard. None could play rated before, so every rating so far is a person's."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_forfeits_come_last")]

    operations = [
        migrations.AddField("rating", "bot", models.BooleanField(db_default=False, default=False)),
        migrations.AddIndex(
            "rating",
            models.Index(fields=["variant", "bot", "-established", "-rating", "-player"], name="rating_boards"),
        ),
        migrations.RemoveIndex("rating", "rating_board"),
    ]
