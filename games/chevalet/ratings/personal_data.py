from typing import ClassVar

from django.db.models import F

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.mentions import Mentions
from games.referees import Json

from .models import Rating, Rivalry

COUNTS = ("played", "won", "drawn", "lost")


@registry.register
class Ratings(registry.Chapter):
    covers: ClassVar = {
        "ratings.Rating.player": "Exported. It stays, off the leaderboard.",
        "ratings.RatingChange.player": "Exported. It stays: opponents' ratings came from it.",
        "ratings.Rivalry.player": "Exported. Deleted.",
        "ratings.Rivalry.opponent": "The opponent's own. It stays.",
        "ratings.BestWord.player": "Exported. Deleted.",
        "ratings.BestWord.confidant": "The opponent's own. It stays.",
    }

    def export(self, player: Player) -> registry.Sections:
        rating = Rating.objects.filter(player=player)
        changes = player.rating_changes.order_by("number")
        rivalries = player.rivalries.select_related("opponent").order_by("pk")
        words = player.best_words.order_by("-score", "pk")
        game = {"game_code": F("game__code")}
        return {
            "rating": rating.values("mu", "sigma", "peak", "last_played_at", *COUNTS).first(),
            "rating_changes": changes.values("at", "before", "after", **game).iterator(),
            "head_to_head": map(_rivalry, rivalries.iterator()),
            "best_words": words.values("word", "score", **game).iterator(),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.rivalries.all().delete()
        player.best_words.all().delete()


def _rivalry(rivalry: Rivalry) -> Json:
    return {"opponent": str(rivalry), **{name: getattr(rivalry, name) for name in COUNTS}}
