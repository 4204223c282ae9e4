from accounts import dossier
from accounts.mentions import Mentions
from accounts.models import Player

from .models import Notice


@dossier.register
class StaffNotice(dossier.Chapter):
    def erase(self, player: Player, mentions: Mentions) -> None:
        # Not the legal pages: by choosing a name and leaving, anyone could strike a word from them.
        for language in ("french", "english"):
            mentions.erase_from(Notice.objects.all(), language)
