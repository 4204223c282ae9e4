from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from . import ledger
from .models import Player
from .shared.closing_time import evening_of

SEEN_EVERY = timedelta(seconds=30)


def note_visit(player: Player) -> None:
    """Note that a player is here, and apply the day's top-up. Most visits write nothing."""
    wallet = getattr(player, "wallet", None)
    if wallet is None or wallet.last_evening < evening_of(timezone.now()):
        player.wallet = ledger.top_up(player)
    if timezone.now() - player.last_seen_at > SEEN_EVERY:
        player.note_present()


def visitors(player_ids: Collection[int]) -> dict[int, Player]:
    """Return players with their wallets. A page that is open and shown is a visit too."""
    players = Player.objects.select_related("wallet").in_bulk(player_ids)
    for player in players.values():
        if not hasattr(player, "wallet"):
            note_visit(player)
    evening = evening_of(timezone.now())
    if due := [pk for pk, player in players.items() if player.wallet.last_evening < evening]:
        for wallet in ledger.top_up_many(due):
            players[wallet.pk].wallet = wallet
    return players
