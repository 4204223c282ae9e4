from typing import ClassVar

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions


@registry.register
class ApiKeys(registry.Chapter):
    covers: ClassVar = {"api.ApiKey.player": "Exported without its digest. Deleted."}

    def export(self, player: Player) -> registry.Sections:
        fields = ("name", "beginning", "may_compete", "created_at", "last_used_at")
        return {"api_keys": player.api_keys.order_by("pk").values(*fields).iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.api_keys.all().delete()
