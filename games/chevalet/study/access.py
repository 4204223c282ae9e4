"""Study is closed to a player while a search could win them something."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal
from games.chevalet.duplicate.alerts import LIVELY_FOR
from games.chevalet.duplicate.models import Phase, Room
from games.chevalet.duplicate.models.rooms import UNFINISHED
from games.models import Game, Kind, Source, Status


def admit(player: Player) -> None:
    """Every search and every step of a drill begins here."""
    spend("searches", player.pk)
    if game := _games_at_stake(player).first():
        raise _closed_by(game)
    if room := _turns_under_way(player).first():
        message = _(
            "Vous jouez un tour de duplicate : la recherche et les exercices sont fermés "
            "jusqu’à la fin de ce tour."
        )
        raise _closed("duplicate_turn", room, message)


def _games_at_stake(player: Player) -> QuerySet[Game]:
    # A rated game always has a clock. One of a day a turn is named first: it ends last.
    games = Game.objects.unfinished_of(player).filter(kind=Kind.CHEVALET, status=Status.PLAYING)
    return games.filter(Q(is_rated=True) | Q(source=Source.ATTEMPT)).order_by("-deadline")


def _turns_under_way(player: Player) -> QuerySet[Room]:
    # A turn that was paused or has no clock, and was then forgotten, must not close it for good.
    is_alive = Q(deadline__isnull=False) | Q(changed_at__gt=timezone.now() - LIVELY_FOR)
    rooms = Room.objects.filter(UNFINISHED, is_alive, phase=Phase.PLAYING)
    # Someone who has left can come back: to search, they must first let a whole turn go by.
    answered_lately = Q(participants__answers__number__gte=F("number") - 1)
    is_playing = Q(participants__has_left=False) | answered_lately
    return rooms.filter(is_playing, participants__player=player)


def _closed_by(game: Game) -> Refusal:
    if game.is_attempt:
        message = _(
            "Vous jouez un essai au championnat : la recherche et les exercices sont fermés "
            "jusqu’à la fin de cet essai."
        )
        return _closed("attempt", game, message)
    if game.is_day_long:
        message = _(
            "Vous jouez une partie classée : même à un jour par tour, la recherche et les "
            "exercices sont fermés jusqu’à la fin de cette partie."
        )
    else:
        message = _(
            "Vous jouez une partie classée : la recherche et les exercices sont fermés "
            "jusqu’à la fin de cette partie."
        )
    return _closed("rated_game", game, message)


def _closed(reason: str, game: Game | Room, message: str) -> Refusal:
    page = game.get_absolute_url()
    return Refusal("study_closed", message, reason=reason, game=game.code, page=page)
