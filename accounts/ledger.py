"""The only code that changes a balance."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from .models import Entry, Player, TokenSettings, Wallet
from .shared.closing_time import closing_hour, evening_of
from .shared.refusals import Refusal


def key_of(reason: Entry.Reason, subject: str) -> str:
    return f"{reason.value}:{subject}"


def locked_wallet(player_id: int) -> Wallet:
    return Wallet.objects.select_for_update(no_key=True).get(pk=player_id)


@transaction.atomic
def post(player_id: int, amount: int, reason: Entry.Reason, subject: str, note: str = "") -> bool:
    """Add or take tokens, once for each reason and subject. Return whether any moved.

    To pay several players in one transaction, go by increasing id: each wallet stays locked.
    """
    wallet = locked_wallet(player_id)
    key = key_of(reason, subject)
    if amount == 0 or Entry.objects.filter(key=key).exists():
        return False
    if wallet.balance + amount < 0:
        raise Refusal(
            "not_enough_tokens",
            _(
                "Vous n’avez pas assez de jetons : il en faut %(price)d, et il vous en reste "
                "%(balance)d. Votre bourse sera complétée après %(hour)s."
            )
            % {"price": -amount, "balance": wallet.balance, "hour": closing_hour()},
        )
    wallet.balance += amount
    wallet.save(update_fields=["balance"])
    wallet.entries.create(
        amount=amount, balance_after=wallet.balance, reason=reason, key=key, note=note
    )
    return True


@transaction.atomic
def top_up(player: Player) -> Wallet:
    """Give a newcomer their tokens, or top up a balance at the first visit since the closing."""
    evening = evening_of(timezone.now())
    wallet, is_new = Wallet.objects.select_for_update(no_key=True).get_or_create(
        player=player, defaults={"last_evening": evening}
    )
    if is_new:
        post(player.pk, TokenSettings.get_solo().welcome, Entry.Reason.WELCOME, f"{player.pk}")
    elif wallet.last_evening < evening:
        wallet.last_evening = evening
        wallet.save(update_fields=["last_evening"])
        missing = max(0, TokenSettings.get_solo().top_up - wallet.balance)
        post(player.pk, missing, Entry.Reason.TOP_UP, f"{evening}:{player.pk}")
    wallet.refresh_from_db()
    return wallet


@transaction.atomic
def top_up_many(player_ids: Collection[int]) -> list[Wallet]:
    """Do as `top_up` for players who have a wallet, in a few queries whatever their number."""
    evening, floor = evening_of(timezone.now()), TokenSettings.get_solo().top_up
    locked = Wallet.objects.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk")
    wallets = list(locked)
    due = [wallet for wallet in wallets if wallet.last_evening < evening]
    reason = Entry.Reason.TOP_UP
    low = {key_of(reason, f"{evening}:{it.pk}"): it for it in due if it.balance < floor}
    for key in Entry.objects.filter(key__in=low).values_list("key", flat=True):
        del low[key]
    Entry.objects.bulk_create(
        Entry(wallet=it, amount=floor - it.balance, balance_after=floor, reason=reason, key=key)
        for key, it in low.items()
    )
    Wallet.objects.filter(pk__in=[it.pk for it in due]).update(last_evening=evening)
    Wallet.objects.filter(pk__in=[it.pk for it in low.values()]).update(balance=floor)
    for wallet in low.values():
        wallet.balance = floor
    return wallets
