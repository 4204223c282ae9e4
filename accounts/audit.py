from collections import Counter
from collections.abc import Iterator

from .models import Entry, Wallet


def audit_ledger() -> Iterator[str]:
    """Yield each way in which balances are not the sums of their entries."""
    sums: Counter[int] = Counter()
    reported = set()
    entries = Entry.objects.order_by("pk").values_list("wallet", "amount", "balance_after", "key")
    for wallet_id, amount, balance_after, key in entries.iterator():
        sums[wallet_id] += amount
        if sums[wallet_id] != balance_after and wallet_id not in reported:
            reported.add(wallet_id)
            yield f"Entry {key} leaves {balance_after}, but its entries make {sums[wallet_id]}"
    for wallet in Wallet.objects.select_related("player").iterator():
        if wallet.balance != sums[wallet.pk]:
            yield f"{wallet} has a balance of {wallet.balance}, but entries of {sums[wallet.pk]}"
