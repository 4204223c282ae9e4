"""Who may open a room, and who may read results."""

from django.utils.translation import gettext as _

from accounts.blocks import check_not_blocked
from accounts.models import Player
from accounts.shared.closing_time import closing_hour
from accounts.shared.refusals import Refusal

from .models import Draw, Phase, Room


def room_with(code: str) -> Room:
    rooms = Room.objects.select_related("host", "draw__word_list").defer("draw__word_list__packed")
    if room := rooms.filter(code=code).first():
        return room
    raise no_such_room()


def no_such_room() -> Refusal:
    return Refusal("no_such_game", _("Cette partie n’existe pas, ou plus."))


def check_may_open(player: Player, room: Room) -> None:
    """A room is for whoever has its code, and a game alone for its player."""
    if room.host_id == player.pk:
        return
    if room.is_solo:
        raise Refusal("not_your_game", _("Cette partie n’est pas la vôtre."))
    if not room.host.deleted_at and not room.participants.filter(player=player).exists():
        check_not_blocked(player, room.host)


def check_is_host(player: Player, room: Room) -> None:
    if room.host_id != player.pk:
        raise Refusal("not_the_host", _("Seule la personne qui anime la partie peut faire cela."))


def check_may_read(player: Player, room: Room) -> None:
    """Allow the turns that have ended. A ranked game of the day shows with its day's ranking."""
    if room.is_ranked:
        check_may_read_day(player, room.draw)
    else:
        check_may_open(player, room)


def may_read_day(player: Player, draw: Draw) -> bool:
    own = Room.objects.filter(evening=draw.evening, host=player, phase=Phase.FINISHED)
    return draw.is_closed or own.exists()


def check_may_read_day(player: Player, draw: Draw) -> None:
    if not may_read_day(player, draw):
        message = _("Les tops et le classement se montrent à qui a fini la partie, et à tous à %s.")
        raise Refusal("ranking_hidden", message % closing_hour())
