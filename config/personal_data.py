from accounts import dossier
from accounts.mentions import Mentions
from accounts.models import Player

from .models import LegalNotice, Notice, PrivacyPolicy


@dossier.register
class StaffNotice(dossier.Chapter):
    def erase(self, player: Player, mentions: Mentions) -> None:
        for model in (Notice, LegalNotice, PrivacyPolicy):
            for language in ("french", "english"):
                mentions.flag_in(model.objects.all(), language)
