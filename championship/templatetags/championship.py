from collections.abc import Iterable

from django import template
from django.db.models import Q

from accounts.models import Player
from championship.honours import honours_of
from championship.models import Round, Sanction
from championship.placings import Placing, placings_of
from games.models import Game, Seat
from games.referees import Json

register = template.Library()


@register.inclusion_tag("championship/honours.html")
def honours(player: Player, viewer: Player) -> Json:
    return {"honours": honours_of(player, viewer)}


@register.filter
def with_attempts(seats: Iterable[Seat]) -> list[tuple[Seat, Placing | None]]:
    seats = list(seats)
    placings = placings_of([seat.game_id for seat in seats])
    return [(seat, placings.get(seat.game_id)) for seat in seats]


@register.inclusion_tag("championship/attempt.html#notice")
def attempt_notice(game: Game) -> Json:
    seat, attempt = game.seats.all()[0], placings_of([game.pk])[game.pk]
    sanctions = Sanction.objects.filter(Q(player=seat.player_id) | Q(player=None))
    return {
        "kind": game.get_kind_display(),
        "points": seat.score,
        "attempt": attempt,
        "sanction": game.is_struck_off and sanctions.filter(round=attempt.round_id).last(),
    }


@register.simple_tag
def round_practised(game: Game) -> Round | None:
    return Round.objects.practised_in(game).first() if game.is_training and game.seed else None
