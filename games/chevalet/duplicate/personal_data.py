from typing import ClassVar

from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions
from games.referees import Json

from . import hosting, rooms, turns
from .models import Correction, Draw, Mode, Participant, Phase, Room
from .models.rooms import UNFINISHED

GAMES_AT_A_TIME = 100


@registry.register
class Duplicate(registry.Chapter):
    covers: ClassVar = {
        "duplicate.Room.host": (
            "Exported. A room runs on by itself, or is called off if it had not begun. "
            "A game alone is deleted, unless it is in a day's ranking."
        ),
        "duplicate.Participant.player": (
            "Exported, with the answers of the turns that have ended. "
            "The line stays, nameless, since the others' ranks and solos depend on it."
        ),
        "duplicate.Correction.made_by": "Exported. It stays in the room's results.",
    }

    def export(self, player: Player) -> registry.Sections:
        terms = ("code", "mode", "is_private", "is_strict", "turn_time", "created_at", "ended_at")
        played = player.participations.select_related("room").prefetch_related("answers")
        corrections = Correction.objects.filter(Q(made_by=player) | Q(participant__player=player))
        fields = ("number", "before", "after", "made_at")
        return {
            "duplicate_rooms_hosted": player.hosted_rooms.order_by("pk").values(*terms).iterator(),
            "duplicate_games": map(_game, played.order_by("pk").iterator(GAMES_AT_A_TIME)),
            "duplicate_corrections": corrections.order_by("pk")
            .values(*fields, room=F("participant__room__code"))
            .iterator(),
        }

    def wind_up(self, player: Player) -> None:
        for room in rooms.rooms_of(player).filter(UNFINISHED, mode=Mode.ROOM).order_by("pk"):
            rooms.leave(player, room)
            if room.host_id != player.pk or (room := room.locked()).is_over:
                continue
            if room.phase == Phase.WAITING:
                turns.finish(room, timezone.now())
            else:
                hosting.run_without_host(room)

    def erase(self, player: Player, mentions: Mentions) -> None:
        alone = player.hosted_rooms.exclude(mode=Mode.ROOM).filter(is_ranked=False)
        draw_ids = list(alone.values_list("draw", flat=True))
        alone.delete()
        Draw.objects.filter(pk__in=draw_ids, evening=None, rooms=None).delete()


def _game(participant: Participant) -> Json:
    room: Room = participant.room
    fields = ("number", "word", "coordinates", "points", "is_solo", "is_slip", "clues", "time_used")
    # The points of a turn that is under way would tell whether its word exists.
    ended = [it for it in participant.answers.all() if it.number <= room.turns_ended]
    return {
        "code": room.code,
        "mode": room.mode,
        "evening": room.evening,
        "total": participant.total,
        "tops_total": room.tops_total,
        "answers": [{name: getattr(it, name) for name in (*fields, "given_at")} for it in ended],
    }
