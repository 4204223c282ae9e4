from collections import defaultdict
from collections.abc import Iterator

from accounts import ledger
from accounts.models import Entry, Player

from .badges import all_badges, families
from .models import Progress, Purchase, Recount
from .things import Slot


def audit_collection() -> Iterator[str]:
    """Yield each thing that was not paid for, and each badge that was not earned or not paid."""
    yield from _purchases()
    yield from _rewards()
    yield from _badges()


def _amounts(reason: Entry.Reason) -> dict[str, int]:
    entries = Entry.objects.filter(reason=reason, wallet__player__deleted_at=None)
    return dict(entries.values_list("key", "amount"))


def _purchases() -> Iterator[str]:
    paid, owned = _amounts(Entry.Reason.PURCHASE), set()
    for player_id, thing, price in Purchase.objects.values_list("player", "thing", "price"):
        owned.add((player_id, thing))
        key = ledger.key_of(Entry.Reason.PURCHASE, f"{thing}:{player_id}")
        if paid.pop(key, None) != -price:
            yield f"Entry {key} should take {price}"
    yield from (f"Entry {key} bought nothing" for key in paid)
    for slot in Slot.values:
        for used in Player.objects.exclude(**{slot: ""}).values_list("pk", slot):
            if used not in owned:
                yield f"Player {used[0]} uses {used[1]}, which they have not bought"


def _rewards() -> Iterator[str]:
    paid = _amounts(Entry.Reason.BADGE)
    earned = Progress.objects.exclude(earned_at=None).values_list("player", "badge")
    for player_id, badge_id in earned.iterator():
        key = ledger.key_of(Entry.Reason.BADGE, f"{badge_id}:{player_id}")
        if paid.get(key, 0) != (tokens := all_badges()[badge_id].tokens):
            yield f"Entry {key} should give {tokens}"


def _badges() -> Iterator[str]:
    earned = defaultdict(set)
    for player_id, badge_id in Progress.objects.exclude(earned_at=None).values_list(
        "player", "badge"
    ):
        earned[player_id].add(badge_id)
    pending = set(Recount.objects.values_list("player", "family"))
    for player_id, own in earned.items():
        for family in families().values():
            badges = [badge for badge in family.badges if badge.id in own]
            if badges and family.is_audited and (player_id, family.name) not in pending:
                counts = family.count_feats(player_id)
                for badge in badges:
                    if counts[badge.feat] < badge.goal:
                        yield f"Player {player_id} has the badge {badge.id}, which no game earned"
