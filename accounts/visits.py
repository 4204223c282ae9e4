from datetime import timedelta

from django.utils import timezone

from . import ledger
from .evenings import evening_of
from .models import Player

SEEN_EVERY = timedelta(seconds=30)


def note_visit(player: Player) -> None:
    """Note that a player is here, and apply the day's top-up. Most visits write nothing."""
    wallet = getattr(player, "wallet", None)
    if wallet is None or wallet.last_evening < evening_of(timezone.now()):
        player.wallet = ledger.top_up(player)
    if timezone.now() - player.last_seen_at > SEEN_EVERY:
        player.note_present()
