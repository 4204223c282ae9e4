from django.utils.translation import gettext_lazy as _

from accounts.collection.badges import Badge, Family, register
from games.models import Kind, Outcome

from .engine.grades import Grade, grade_of
from .models import Tally
from .records import Records, counted_seats

QUICK_SECONDS, FEW_MOVES = 300, 50


def count(player_id: int) -> dict[str, int]:
    records = Records.read((Tally.objects.filter(player=player_id).first() or Tally()).records)
    wins = counted_seats().filter(player=player_id, outcome=Outcome.WON)
    numbers = wins.values_list("game__freecellgame__deal_number", flat=True).order_by().distinct()
    return {
        "freecell-wins": records.won,
        "freecell-streak": records.longest_streak,
        "hard-deals": sum(grade_of(number or 0) == Grade.HARD for number in numbers),
        "quick-win": bool(records.quickest and records.quickest.seconds <= QUICK_SECONDS),
        "short-win": bool(records.shortest and records.shortest.moves <= FEW_MOVES),
    }


BADGES = (
    Badge("freecell-wins", 1, _("Première réussite"), _("Gagner une donne."), "cards"),
    Badge("freecell-wins", 10, _("Main sûre"), _("Gagner 10 donnes."), "cards", 20),
    Badge("freecell-wins", 100, _("Patience d’ange"), _("Gagner 100 donnes."), "cards", 150),
    Badge("freecell-streak", 5, _("Sur sa lancée"), _("Gagner 5 donnes de suite."), "streak", 30),
    Badge("hard-deals", 1, _("Noix cassée"), _("Gagner une donne difficile."), "mountain", 20),
    Badge("hard-deals", 10, _("Alpiniste"), _("Gagner 10 donnes difficiles."), "mountain", 80),
    Badge("quick-win", 1, _("Vite fait"), _("Gagner en 5 minutes au plus."), "hourglass"),
    Badge("short-win", 1, _("Sans détour"), _("Gagner en 50 coups au plus."), "feather"),
)
register(Family(Kind.FREECELL, "FreeCell", BADGES, count))
