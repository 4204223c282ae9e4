from typing import ClassVar

from django.db.models import F, Q

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions

from .marks import marks_in
from .members import members
from .models import Club, Meeting, PairedRound, Table

_TABLES = "Exported. It stays, since the opponent's marks depend on it."


@registry.register
class ClubLife(registry.Chapter):
    covers: ClassVar = {
        "club.Club.members": "Exported. Deleted.",
        "club.Meeting.host": "Exported. It stays. A place that may name them is flagged.",
        "club.Attendee.player": "Exported with the mark. Deleted; the mark stays, nameless.",
        "club.Table.first": _TABLES,
        "club.Table.second": _TABLES,
    }

    def export(self, player: Player) -> registry.Sections:
        attended = list(player.attendances.order_by("pk").values("meeting", "is_on_paper"))
        marks = marks_in([it["meeting"] for it in attended])
        tables = Table.objects.filter(Q(first=player) | Q(second=player)).order_by("pk")
        return {
            "is_club_member": members().contains(player),
            "meetings_hosted": Meeting.objects.filter(host=player)
            .values("id", "starts_at")
            .iterator(),
            "meetings": (
                {**it, "mark": marks.get(it["meeting"], {}).get(player.pk)} for it in attended
            ),
            "meeting_tables": tables.values(
                *("first_score", "second_score", "outcome"),
                meeting=F("round__meeting"),
                round_number=F("round__number"),
                i_started=Q(first=player),
            ).iterator(),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        Club.members.through.objects.filter(player=player).delete()
        meetings = player.attendances.values("meeting")
        PairedRound.objects.filter(meeting__in=meetings, started_at=None).delete()
        player.attendances.all().delete()
        mentions.flag_in(Meeting.objects.exclude(place=""), "place")
