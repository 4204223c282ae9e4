"""Found by the analysis app, which knows nothing of championships."""

from accounts.models import Player
from games.chevalet.analysis.access import opens_for_review
from games.models import Game

from .models import Standing
from .ranking import PODIUM, may_see_ranking


@opens_for_review
def is_on_a_podium_shown_to(player: Player, game: Game) -> bool:
    """Whoever may replay a game from the archive may analyse and export it too."""
    # A standing has a rank only once its round has closed.
    is_on_podium = Standing.objects.filter(attempt__game=game.pk, rank__lte=PODIUM).exists()
    return is_on_podium and may_see_ranking(player, game.kind)
