from .identity import change_email, change_name, resend_confirmation
from .leaving import delete, download
from .preferences import block, block_and_confirm, preferences, unblock, unsubscribe, wallet

__all__ = [
    "block",
    "block_and_confirm",
    "change_email",
    "change_name",
    "delete",
    "download",
    "preferences",
    "resend_confirmation",
    "unblock",
    "unsubscribe",
    "wallet",
]
