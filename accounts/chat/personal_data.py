from typing import ClassVar

from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import Message, Mute


@registry.register
class Messages(registry.Chapter):
    covers: ClassVar = {
        "chat.Message.author": "Exported, even if removed. Deleted.",
        "chat.Message.recipient": "The author's own. Deleted, since nobody else could read it.",
        "chat.Message.reported_by": "Exported without the other's text. Deleted.",
        "chat.Mute.player": "Exported. Deleted.",
    }

    def export(self, player: Player) -> registry.Sections:
        fields = ("created_at", "evening", "game_code", "phrase", "text", "is_removed")
        mute = Mute.objects.filter(player=player).first()
        return {
            "messages": player.messages.order_by("pk").values(*fields).iterator(),
            "reported_messages": player.reported_messages.values(*fields[:3]).iterator(),
            "muted_until": mute.until if mute else None,
        }

    def search_ahead(self, mentions: Mentions) -> None:
        mentions.search_ahead(_on_walls(), "text")

    def erase(self, player: Player, mentions: Mentions) -> None:
        Message.objects.filter(Q(author=player) | Q(recipient=player)).delete()
        player.reported_messages.clear()
        Mute.objects.filter(player=player).delete()
        mentions.flag_in(_on_walls(), "text")


def _on_walls() -> QuerySet[Message]:
    return Message.objects.filter(phrase="", recipient=None)
