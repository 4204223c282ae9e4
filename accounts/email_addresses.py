"""A player has at most one confirmed address, and one that awaits confirmation.

Anyone may claim any address, and so a claim keeps nobody from theirs. Only a confirmed address
is one account's alone, and gets any mail besides the request to confirm it.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction

from .models import Player


def confirmed_address(player: Player) -> str:
    row = EmailAddress.objects.get_verified(player)
    return row.email if row else ""


def pending_address(player: Player) -> str:
    if row := EmailAddress.objects.get_new(player):
        return str(row.email)
    # `createsuperuser` knows nothing of allauth's rows.
    return "" if confirmed_address(player) else player.email


@transaction.atomic
def change_address(player: Player, address: str) -> None:
    """Claim an address, or give up all with an empty one. The confirmed one serves meanwhile."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk, deleted_at=None)
    confirmed = confirmed_address(player)
    claims = EmailAddress.objects.filter(user=player, verified=False)
    if settings.SENDS_MAIL and claims.filter(email=address).exists():
        # The link that was sent names this row.
        return
    if not confirmed or not address or (address != confirmed and not settings.SENDS_MAIL):
        replace_address(player, address)
        return
    claims.delete()
    if address != confirmed:
        EmailAddress.objects.create(user=player, email=address)


@transaction.atomic
def replace_address(player: Player, address: str) -> None:
    EmailAddress.objects.filter(user=player).delete()
    player.email = address
    player.save(update_fields=["email"])
    if address:
        EmailAddress.objects.create(user=player, email=player.email, primary=True)
