"""A quest that a wrong clock closed before its month was over: opening it, and closing it again."""

from django.db import transaction

from accounts import ledger
from accounts.models import Entry

from .models import PrizeChange, Quest
from .quest import close_quest
from .sanctions import pay_change


@transaction.atomic
def reopen_quest(quest: Quest) -> None:
    """Take back its trophies, and its prizes as far as balances allow."""
    quest = Quest.objects.select_for_update(no_key=True).get(pk=quest.pk)
    for trophy in quest.trophies.filter(prize__gt=0).order_by("player"):
        pay_change(PrizeChange(quest=quest, player_id=trophy.player_id, change=-trophy.prize))
    quest.trophies.all().delete()
    quest.closed_at = None
    quest.save(update_fields=["closed_at"])


@transaction.atomic
def close_quest_again(quest: Quest) -> None:
    """Close a quest, whether or not it was reopened.

    A prize's key is good for one entry, so whoever had it taken back is paid by a correction.
    """
    quest = Quest.objects.select_for_update(no_key=True).get(pk=quest.pk)
    if quest.closed_at:
        return
    corrected = quest.prizechange_set.values_list("player", flat=True).distinct()
    paid_before = [player_id for player_id in corrected if _was_paid(quest, player_id)]
    close_quest(quest)
    for trophy in quest.trophies.filter(player__in=paid_before, prize__gt=0).order_by("player"):
        pay_change(PrizeChange(quest=quest, player_id=trophy.player_id, change=trophy.prize))


def _was_paid(quest: Quest, player_id: int) -> bool:
    key = ledger.key_of(Entry.Reason.QUEST_PRIZE, f"{quest.pk}:{player_id}")
    return Entry.objects.filter(key=key).exists()
