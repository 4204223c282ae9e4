"""Counting feats and awarding badges, in the worker, so that no move waits for it."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry, Player
from accounts.shared.broadcast import tell_player

from .badges import Badge, Family, families
from .models import Progress, Recount

RECOUNTS_AT_ONCE = 20


def award_due() -> int:
    """Do the latest recounts, since their players are waiting. Return how many there were."""
    latest = Recount.objects.order_by("-pk").values_list("player", "family")[:RECOUNTS_AT_ONCE]
    due = dict.fromkeys(latest)
    for player_id, name in due:
        _recount(player_id, name)
    return len(due)


def _recount(player_id: int, name: str) -> None:
    # Before counting: one that is asked for meanwhile stays, for the next time.
    asked = Recount.objects.filter(player=player_id, family=name)
    withdrawals = dict(asked.values_list("pk", "may_withdraw"))
    family = families().get(name)
    counts = family.count_feats(player_id) if family else {}
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
        deleted, _by_model = asked.filter(pk__in=withdrawals).delete()
        if deleted and family and not player.deleted_at:
            _store(player, family, counts, may_withdraw=any(withdrawals.values()))


def _store(
    player: Player, family: Family, counts: Mapping[str, int], *, may_withdraw: bool
) -> None:
    stored = {progress.badge: progress for progress in player.progress.all()}
    for badge in family.badges:
        progress = stored.get(badge.id) or Progress(player=player, badge=badge.id, count=0)
        count = max(0, min(counts[badge.feat], badge.goal))
        if count == progress.count or (progress.earned_at and not may_withdraw):
            continue
        is_earned = count == badge.goal
        progress.count, progress.is_untold = count, is_earned
        progress.earned_at = timezone.now() if is_earned else None
        progress.save()
        if is_earned:
            _reward(player, badge)


def _reward(player: Player, badge: Badge) -> None:
    if badge.tokens:
        # A member who has only played on paper has no wallet yet.
        if not hasattr(player, "wallet"):
            ledger.top_up(player)
        ledger.post(player.pk, badge.tokens, Entry.Reason.BADGE, f"{badge.id}:{player.pk}")
    tell_player(player.pk)
