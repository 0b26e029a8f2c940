from django.db import migrations, models

COPY = """
INSERT INTO games_smallreceipt (id, fingerprint, created_at, status, short, body)
SELECT
    left(encode(sha256(convert_to(player_id || ' ' || key, 'UTF8')), 'hex'), 32)::uuid,
    ('x' || left(fingerprint, 16))::bit(64)::bigint,
    created_at, status, false, body
FROM games_receipt
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0006_hosts_and_draws")]

    operations = [
        migrations.CreateModel(
            name="SmallReceipt",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("fingerprint", models.BigIntegerField()),
                ("created_at", models.DateTimeField(db_index=True)),
                ("status", models.SmallIntegerField()),
                ("short", models.BooleanField()),
                ("body", models.BinaryField()),
            ],
        ),
        migrations.RunSQL(COPY),
        migrations.DeleteModel("Receipt"),
        migrations.RenameModel("SmallReceipt", "Receipt"),
    ]
