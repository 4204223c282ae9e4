from django.core.management.base import CommandError


class BackupError(CommandError):
    """Says what went wrong, and what the owner can do."""


def damaged(cause: str) -> BackupError:
    return BackupError(f"This backup is damaged: {cause}. Nothing was changed.")


def too_new(sign: str) -> BackupError:
    return BackupError(
        f"This backup comes from a newer release of Veillée ({sign}). Upgrade, then restore it."
    )
