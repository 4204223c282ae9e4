"""The tables that a player may join or watch."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.blocks import avoided_ids
from accounts.models import Player, here_since
from games.models import DAY, Game, Seat, Status

from .models import ChevaletGame

MOST_OPEN, MOST_TO_WATCH = 50, 5
# More are read than are shown, since each player has some left out.
MOST_READ = 2 * MOST_OPEN


class Lobby(NamedTuple):
    """The ids of games, the newest first."""

    waiting: tuple[int, ...]
    running: tuple[int, ...]


def open_tables(player: Player) -> QuerySet[ChevaletGame]:
    return tables_with(_lobby_of(player).waiting)


def games_to_watch(player: Player) -> QuerySet[ChevaletGame]:
    return tables_with(_lobby_of(player).running)


def _lobby_of(player: Player) -> Lobby:
    return lobbies_of([player.pk], avoided_ids([player.pk]))[player.pk]


def lobbies_of(
    player_ids: Collection[int], avoided: Mapping[int, set[int]], *, with_running: bool = True
) -> dict[int, Lobby]:
    """Leave out each player's own tables, and those of the players whom they avoid."""
    waiting = {game_id: {host} for game_id, host in waiting_hosts()}
    running: dict[int, set[int]] = defaultdict(set)
    for game_id, player_id in running_players() if with_running else ():
        running[game_id].add(player_id)

    def shown(tables: dict[int, set[int]], player_id: int, most: int) -> tuple[int, ...]:
        left_out = {player_id, *avoided.get(player_id, ())}
        return tuple(pk for pk, players in tables.items() if left_out.isdisjoint(players))[:most]

    return {
        each: Lobby(shown(waiting, each, MOST_OPEN), shown(running, each, MOST_TO_WATCH))
        for each in player_ids
    }


def waiting_hosts() -> QuerySet[Game, tuple[int, int]]:
    # A quick game needs its host, so their table is open only while they have the site open.
    is_attended = Q(seats__player__last_seen_at__gt=here_since()) | Q(turn_time__gte=DAY)
    tables = Game.objects.filter(
        is_attended,
        seats__player__is_active=True,
        status=Status.WAITING,
        is_private=False,
        invitee=None,
    )
    return tables.order_by("-created_at", "-pk").values_list("pk", "seats__player")[:MOST_READ]


def running_players() -> QuerySet[Seat, tuple[int, int]]:
    # Among the latest only, or PostgreSQL reads who sits at every running game before it sorts.
    has_quick_pace = Q(turn_time__lt=DAY) | ~Q(game_clock="")
    running = Game.objects.filter(has_quick_pace, status=Status.PLAYING, is_private=False)
    seats = Seat.objects.filter(game__in=running.order_by("-created_at").values("pk")[:MOST_OPEN])
    return seats.order_by("-game__created_at", "-game").values_list("game", "player")


def tables_with(ids: Collection[int]) -> QuerySet[ChevaletGame]:
    games = ChevaletGame.objects.filter(pk__in=ids).with_seats()
    games = games.prefetch_related("word_list", "seats__player__rating")
    return games.order_by("-created_at", "-pk")
