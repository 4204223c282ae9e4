from django.db.models import Count, F, Max, Q
from django.utils.translation import gettext_lazy as _

from accounts.collection.badges import Badge, Family, register
from games.models import BotLevel, Kind, Move, Outcome, Result

from .engine.tiles import FULL_RACK_BONUS
from .ratings.models import BestWord, Rivalry

MOST_FULL_RACKS = 25


def count(player_id: int) -> dict[str, int]:
    results = Result.objects.filter(
        player=player_id,
        kind=Kind.CHEVALET,
        seat__game__is_training=False,
        seat__game__is_struck_off=False,
        # A game that is given up at once is no feat, for either side.
        seat__score__gt=0,
    )
    totals = results.aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(seat__outcome=Outcome.WON)),
        best=Max("seat__score", default=0),
        opponents=Count("opponent", distinct=True),
    )
    words = BestWord.objects.filter(player=player_id, game__is_struck_off=False)
    # Only games with a word above the bonus need be read.
    full_racks = Move.objects.filter(
        game__in=words.filter(score__gt=FULL_RACK_BONUS).values("game"),
        game__seats__player=player_id,
        game__seats__index=F("seat"),
        detail__squares__6__isnull=False,
    )
    expert = Rivalry.objects.filter(player=player_id, bot_level=BotLevel.EXPERT, won__gt=0)
    return {
        "chevalet-games": totals["games"],
        "chevalet-wins": totals["wins"],
        "game-score": totals["best"],
        "opponents": totals["opponents"],
        "word-score": words.aggregate(best=Max("score", default=0))["best"],
        "full-racks": full_racks.order_by()[:MOST_FULL_RACKS].count(),
        "expert-beaten": expert.exists(),
    }


BADGES = (
    Badge("chevalet-games", 1, _("Premiers mots"), _("Terminer une partie."), "tile"),
    Badge("chevalet-games", 25, _("Plume fidèle"), _("Terminer 25 parties."), "tile", 50),
    Badge("chevalet-wins", 1, _("Le dernier mot"), _("Gagner une partie."), "laurel"),
    Badge("chevalet-wins", 25, _("Lauriers"), _("Gagner 25 parties."), "laurel", 100),
    Badge("full-racks", 1, _("Sept d’un coup"), _("Poser ses sept lettres."), "seven"),
    Badge(
        *("full-racks", MOST_FULL_RACKS, _("Chevalet net")),
        *(_("Poser 25 fois ses sept lettres."), "seven", 100),
    ),
    Badge("word-score", 40, _("Joli coup"), _("Marquer 40 points en un coup."), "star"),
    Badge("word-score", 100, _("Coup d’éclat"), _("Marquer 100 points en un coup."), "star", 40),
    Badge("game-score", 300, _("Belle partie"), _("Finir à 300 points."), "summit"),
    Badge("game-score", 450, _("Grand soir"), _("Finir à 450 points."), "summit", 60),
    Badge("opponents", 5, _("Bonne compagnie"), _("Jouer contre 5 personnes."), "friends", 40),
    Badge("expert-beaten", 1, _("Grain de sable"), _("Battre le robot expert."), "robot", 100),
)
register(Family(Kind.CHEVALET, "Chevalet", BADGES, count))
