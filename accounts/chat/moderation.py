"""What staff do about messages, and what time does. Each says whether it changed anything."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from accounts.moderation import check_within_reach

from .models import ChatSettings, Message, Mute
from .writing import announce


def remove(message: Message) -> bool:
    rows = Message.objects.filter(pk=message.pk).exclude(is_removed=True, awaits_review=False)
    has_changed = bool(rows.update(is_removed=True, awaits_review=False))
    announce(message)
    return has_changed


def keep(message: Message) -> bool:
    rows = Message.objects.filter(pk=message.pk, awaits_review=True)
    return bool(rows.update(awaits_review=False))


def mute(player: Player, days: int, *, by: Player) -> None:
    check_within_reach(player, by)
    until = timezone.now() + timedelta(days=days)
    Mute.objects.update_or_create(player=player, defaults={"until": until})


def unmute(player: Player) -> bool:
    count, _by_model = Mute.objects.filter(player=player).delete()
    return bool(count)


def clear_old() -> None:
    now = timezone.now()
    oldest = now - timedelta(days=ChatSettings.get_solo().days_kept)
    Message.objects.filter(phrase="", created_at__lte=oldest).delete()
    Mute.objects.filter(until__lte=now).delete()
