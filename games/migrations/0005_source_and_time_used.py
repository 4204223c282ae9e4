from typing import Any

from django.db import migrations, models


def mark_attempts(apps: Any, schema_editor: Any) -> None:
    """Until now, only attempts were sealed."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(sealed_until__isnull=False).update(source="attempt")


class Migration(migrations.Migration):
    dependencies = [("games", "0004_good_evening")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="source",
            field=models.CharField(
                choices=[("free", "partie libre"), ("attempt", "essai au championnat")],
                default="free",
                max_length=10,
                verbose_name="origine",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="time_allowed",
            field=models.DurationField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="move",
            name="time_used",
            field=models.DurationField(blank=True, null=True),
        ),
        migrations.RunPython(mark_attempts, migrations.RunPython.noop),
    ]
