from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from accounts.models import Player


def log(by: Player, record: Model, deed: str) -> None:
    """Add to the admin's history something that staff have done outside the admin."""
    LogEntry.objects.log_actions(by.pk, [record], CHANGE, deed)
