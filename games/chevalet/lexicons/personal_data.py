from typing import ClassVar

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .models import Proposal, Verdict


@registry.register
class Proposals(registry.Chapter):
    covers: ClassVar = {
        "lexicons.Proposal.players": (
            "Exported. Their name comes off each; a word that only they asked for goes too, "
            "unless it has joined a list."
        ),
        "lexicons.Proposal.untold": "Exported. Their name comes off each.",
        "lexicons.Proposal.decided_by": "Exported. It stays, and points to a nameless row.",
    }

    def export(self, player: Player) -> registry.Sections:
        fields = ("list_name", "word", "verdict")
        return {
            "proposed_words": player.proposals.values(*fields).iterator(),
            "unread_verdicts": player.untold_proposals.values(*fields).iterator(),
            "judged_words": Proposal.objects.filter(decided_by=player).values(*fields).iterator(),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        theirs = list(player.proposals.values_list("pk", flat=True))
        player.proposals.clear()
        player.untold_proposals.clear()
        Proposal.objects.filter(pk__in=theirs, players=None).exclude(
            verdict=Verdict.ACCEPTED
        ).delete()
