import django.db.models.deletion
from django.db import migrations, models

# Django's own cascade would miss a token that is made while its maker is being deleted.
CASCADE = """
ALTER TABLE players_token ADD CONSTRAINT players_token_ends_with_maker
FOREIGN KEY (made_by_id) REFERENCES players_token ON DELETE CASCADE
"""


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_apps"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="made_by",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="players.token",
            ),
        ),
        migrations.RunSQL(CASCADE, migrations.RunSQL.noop),
    ]
