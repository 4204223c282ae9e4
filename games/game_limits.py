from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal

from .models import UNFINISHED, Game, Source


def check_room_for(player: Player, game: Game) -> None:
    """Refuse a seat to a player with too many games open. Call it in the seating transaction."""
    # Other sources have their own limits, and unfinished games must not keep anyone from them.
    if game.source != Source.FREE:
        return
    # Lock before counting, or games begun together would all slip under the cap.
    Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
    # `has_seen_the_end` is redundant, but its partial index skips old games.
    seats = player.seats.filter(has_seen_the_end=False, game__status__in=UNFINISHED)
    most = settings.MOST_OPEN_GAMES[game.kind]
    if seats.filter(game__kind=game.kind, game__source=Source.FREE).count() >= most:
        message = _(
            "Vous avez déjà %(most)d parties de %(game)s en cours. "
            "Terminez-en une avant d’en commencer une autre."
        )
        raise Refusal("too_many_games", message % {"most": most, "game": game.get_kind_display()})
