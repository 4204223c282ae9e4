from typing import Any

from django.conf import settings
from django.db import migrations

FAMILIES = ("company", "duplicate", "evenings", "freecell", "chevalet")


def ask_for_recounts(apps: Any, schema_editor: Any) -> None:
    """The worker does the latest first, so those who came most recently go last."""
    recount = apps.get_model("collection", "Recount")
    players = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(deleted_at=None)
    ids = players.order_by("last_seen_at").values_list("pk", flat=True)
    rows = (recount(player_id=each, family=name) for each in ids for name in FAMILIES)
    recount.objects.bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("collection", "0001_initial"), ("accounts", "0006_things_and_themes")]

    operations = [migrations.RunPython(ask_for_recounts, migrations.RunPython.noop)]
