import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import players.ids


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0007_recovery"),
    ]

    operations = [
        migrations.CreateModel(
            name="App",
            fields=[
                (
                    "client_id",
                    models.CharField(
                        default=players.ids.new_id, editable=False, max_length=32, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.TextField()),
                ("redirect_uris", django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="own_apps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="token",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "app",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="players.app"
                    ),
                ),
                ("url", models.TextField(blank=True)),
                ("secret", models.TextField()),
                ("active", models.BooleanField(default=False)),
                ("delivered_at", models.DateTimeField(null=True)),
                ("failing_since", models.DateTimeField(null=True)),
                ("failed_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=players.ids.new_id, editable=False, max_length=32, primary_key=True, serialize=False
                    ),
                ),
                ("scopes", django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ("code_digest", models.CharField(max_length=64, unique=True)),
                ("code_challenge", models.CharField(max_length=43)),
                ("redirect_uri", models.TextField()),
                ("key", models.CharField(max_length=64)),
                ("refresh_digest", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "app",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="grants", to="players.app"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="grants", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="token",
            name="grant",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="players.grant"
            ),
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seq", models.BigIntegerField()),
                ("wake_at", models.DateTimeField()),
                ("failures", models.IntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="players.webhook",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["webhook", "wake_at"], name="delivery_due")],
                "constraints": [models.UniqueConstraint(fields=("player", "webhook", "seq"), name="delivery_once")],
            },
        ),
    ]
