"""Opening a room or a game alone, coming in, and leaving."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import news
from games.chevalet.engine.duplicate import Game
from games.chevalet.lexicons.models import WordList
from games.models import LONG_WAIT, Source

from . import turns
from .access import check_may_open, check_may_read
from .draws import order_draw, store_game
from .events import announce_to, save_and_announce, tell_lobbies
from .models import Draw, Mode, Participant, Phase, Room, Variant
from .models.rooms import UNFINISHED
from .sight import SHOWN_TO_PLAYERS

MOST_PLAYERS = 2000
# What an arrival means to the source of its room. Each runs before the room is locked.
arrival_recorders: dict[str, Callable[[Player, Room], None]] = {}


def new_draw(
    word_list: WordList | None = None, variant: str = Variant.NORMAL, game: Game | None = None
) -> Draw:
    word_list = word_list or WordList.objects.default()
    return store_game(game, word_list) if game else order_draw(word_list, variant)


@transaction.atomic
def open_room(
    host: Player,
    *,
    turn_time: timedelta,
    is_private: bool = True,
    is_strict: bool = False,
    runs_by_itself: bool = False,
    host_plays: bool = True,
    source: Source = Source.FREE,
    **draw: Any,
) -> Room:
    """Open a room on a new draw, or on the `game` of a sheet: see `new_draw`."""
    _check_limit(host)
    return create_room(
        host,
        new_draw(**draw),
        host_plays=host_plays,
        turn_time=turn_time,
        is_private=is_private,
        is_strict=is_strict,
        runs_by_itself=runs_by_itself,
        source=source,
    )


@transaction.atomic
def play_alone(
    player: Player,
    *,
    turn_time: timedelta | None = None,
    is_topping: bool = False,
    is_strict: bool = False,
    replays: Room | Draw | None = None,
    **draw: Any,
) -> Room:
    """Start a game alone: a new one, or that of a finished room or of a day that has closed."""
    _check_limit(player)
    drawn = _draw_to_replay(player, replays) if replays else new_draw(**draw)
    if is_topping:
        return create_room(player, drawn, mode=Mode.TOPPING)
    return create_room(player, drawn, mode=Mode.ALONE, turn_time=turn_time, is_strict=is_strict)


def _draw_to_replay(player: Player, source: Room | Draw) -> Draw:
    if isinstance(source, Room):
        check_may_read(player, source)
        if source.is_over:
            return source.draw
    elif source.is_closed:
        return source
    raise Refusal("not_finished", _("Cette partie pourra se rejouer quand elle sera terminée."))


def create_room(host: Player, draw: Draw, *, host_plays: bool = True, **terms: Any) -> Room:
    room = Room.objects.create(host=host, draw=draw, **terms)
    if host_plays:
        Participant.objects.create(room=room, player=host)
    tell_lobbies(room)
    return room


def lock_player(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)


def _check_limit(host: Player) -> None:
    # Lock before counting, or games begun together would all slip under the cap.
    lock_player(host)
    most = settings.MOST_OPEN_ROOMS
    if host.hosted_rooms.filter(UNFINISHED, evening=None).count() >= most:
        message = _(
            "Vous avez déjà %(most)d parties de %(game)s en cours. "
            "Terminez-en une avant d’en commencer une autre."
        )
        raise Refusal("too_many_games", message % {"most": most, "game": "duplicate"})


@transaction.atomic
def join(player: Player, room: Room) -> None:
    """Take a place, or come back to it. Turns already played score nothing."""
    check_may_open(player, room)
    if record_arrival := arrival_recorders.get(room.source):
        record_arrival(player, room)
    room = room.locked()
    if not room.participants.filter(player=player).update(has_left=False):
        if room.is_over:
            raise Refusal("game_over", _("La partie est terminée."))
        add_participant(room, player=player)
    announce_to(room, player.pk, room.host_id)
    news.tell(player.pk)


def add_participant(room: Room, **fields: Any) -> Participant:
    count = room.participants.count()
    if count >= MOST_PLAYERS:
        raise Refusal("table_full", _("Cette salle est complète."))
    participant = Participant.objects.create(room=room, first_turn=room.turns_ended + 1, **fields)
    # Later arrivals are not on everyone's list, so a crowd at the door costs the others nothing.
    if count < SHOWN_TO_PLAYERS or participant.is_on_paper:
        save_and_announce(room)
    return participant


@transaction.atomic
def leave(player: Player, room: Room) -> None:
    """Stop being waited for. Once the game has begun, the points stay in its ranking."""
    check_may_open(player, room)
    room = room.locked()
    # Someone on paper has only put their tablet away.
    place = room.participants.filter(player=player, is_on_paper=False)
    if room.is_solo or room.is_over or not place.exists():
        return
    if room.phase == Phase.WAITING:
        place.delete()
        save_and_announce(room)
    else:
        place.update(has_left=True)
        turns.end_if_all_are_done(room, timezone.now())
        announce_to(room, player.pk, room.host_id)
    news.tell(player.pk)


def open_rooms() -> QuerySet[Room]:
    """Those that anyone may join, as long as they run or their host is there to run them."""
    is_alive = Q(deadline__isnull=False) | Q(host__in=Player.objects.here())
    return Room.objects.filter(UNFINISHED, is_alive, is_private=False).order_by("-pk")


def rooms_of(player: Player) -> QuerySet[Room]:
    played = player.participations.values("room")
    rooms = Room.objects.filter(Q(pk__in=played) | Q(pk__in=player.hosted_rooms.values("pk")))
    return rooms.order_by("-pk")


def close_if_forgotten(room: Room) -> None:
    with transaction.atomic():
        room, now = room.locked(), timezone.now()
        if not room.is_over and room.changed_at <= now - LONG_WAIT:
            turns.finish(room, now)
