from django.db.models import Count, F, Max, Q, Sum
from django.utils.translation import gettext_lazy as _

from accounts.collection.badges import Badge, Family, register

from .models import Mode, Participant

DUPLICATE = "duplicate"
# A percentage means little in a game that was ended after a few turns.
FEWEST_TURNS = 15


def count(player_id: int) -> dict[str, int]:
    # Topping is training: it has clues, and a turn lasts until its top is found.
    places = Participant.objects.filter(player=player_id, total__gt=0, room__tops_total__gt=0)
    places = places.exclude(room__ended_at=None).exclude(room__mode=Mode.TOPPING)
    share = 100 * F("total") / F("room__tops_total")
    totals = places.aggregate(
        games=Count("pk"),
        tops=Sum("tops_found", default=0),
        days=Count("room__evening"),
        share=Max(share, filter=Q(room__number__gte=FEWEST_TURNS), default=0),
    )
    return {f"duplicate-{name}": total for name, total in totals.items()}


BADGES = (
    Badge("duplicate-games", 1, _("Même tirage"), _("Terminer un duplicate."), "duplicate"),
    Badge("duplicate-tops", 1, _("Dans le mille"), _("Trouver un top."), "target"),
    Badge("duplicate-tops", 50, _("Œil de lynx"), _("Trouver 50 tops."), "target", 80),
    Badge(
        *("duplicate-share", 70, _("Près du top")),
        *(_("Atteindre 70 pour cent du top, sur 15 tours au moins."), "duplicate", 40),
    ),
    Badge("duplicate-days", 7, _("Pain quotidien"), _("Jouer 7 parties du jour."), "sun", 50),
)
# A host may correct a slip after the game.
register(Family(DUPLICATE, "Duplicate", BADGES, count, is_audited=False))
