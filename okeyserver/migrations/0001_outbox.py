import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                ("wake_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("attempts", models.IntegerField(default=0)),
            ],
        ),
    ]
