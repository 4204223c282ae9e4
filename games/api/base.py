from rest_framework.response import Response

from accounts.api.base import ApiView
from games.access import viewpoint
from games.actions import note_end_seen, note_opened
from games.events import whole_view_of
from games.models import Game
from games.referees import reloaded

from .serializers import game_data


class GameApiView(ApiView):
    def show(self, game: Game, status: int = 200) -> Response:
        """Answer with the game as it is now, and as this player may see it."""
        game = reloaded(game)
        seat = viewpoint(game, self.player)
        game = note_opened(game, seat)
        if seat and game.is_over:
            note_end_seen(game, seat.index)
        return Response(game_data(whole_view_of(game, seat)), status)
