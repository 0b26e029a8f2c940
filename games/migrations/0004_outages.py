from datetime import timedelta

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_seams")]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                ("game_id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveField("pulse", "back_at"),
        migrations.RenameField("pulse", "role", "name"),
        migrations.AlterField("pulse", "name", models.CharField(max_length=300, primary_key=True, serialize=False)),
        migrations.AddField("game", "ahead", models.DurationField(default=timedelta(0))),
    ]
