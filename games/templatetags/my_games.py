"""A player's own games, for the pages around them."""

from django import template

from accounts.models import Player
from games.models import Game, GameQuerySet, Seat
from games.referees import referee_of

register = template.Library()
MOST_NOTICES = 3


@register.simple_tag
def unfinished_games(player: Player, kind: str = "") -> GameQuerySet[Game]:
    games = Game.objects.unfinished_for(player)
    return games.filter(kind=kind) if kind else games


@register.simple_tag
def ended_unseen(player: Player) -> list[Seat]:
    seats = player.seats.filter(has_seen_the_end=False, game__ended_at__isnull=False)
    seats = seats.select_related("game__invitee")
    return list(seats.prefetch_related("game__seats__player").order_by("-game")[:MOST_NOTICES])


@register.filter
def cause_of_end(game: Game, viewer: Player) -> str:
    # Lists prefetch the seats, and must make no query for each game.
    game.table = list(game.seats.all())
    return referee_of(game).cause_of_end(game, game.seat_of(viewer))


@register.filter
def facing(game: Game, player: Player) -> Seat | None:
    return next((seat for seat in game.seats.all() if seat.player_id != player.pk), None)
