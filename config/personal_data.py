from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import LegalNotice, Notice, PrivacyPolicy


@registry.register
class StaffNotice(registry.Chapter):
    def erase(self, player: Player, mentions: Mentions) -> None:
        for model in (Notice, LegalNotice, PrivacyPolicy):
            for language in ("french", "english"):
                mentions.flag_in(model.objects.all(), language)
