"""Badges for coming back and for good company. None depends on a rank."""

from collections import Counter
from itertools import groupby

from django.utils.translation import gettext_lazy as _

from accounts.collection.badges import COMPANY, Badge, Family, register
from accounts.collection.models import Purchase

from .club.models import Attendee
from .models import Attempt, Bravo, Round

EVENINGS = "evenings"


def count_evenings(player_id: int) -> dict[str, int]:
    attempts = Attempt.objects.filter(player=player_id, game__is_struck_off=False)
    rounds = attempts.exclude(ended_at=None).values_list("round__closes_at__date", "round__kind")
    games_by_evening = Counter(day for day, _kind in rounds.distinct())
    # An evening with no round, or with a void one, breaks no run.
    void = Round.objects.filter(is_void=True).values("closes_at")
    held = Round.objects.exclude(closes_at__in=void).values_list("closes_at__date", flat=True)
    evenings = sorted({*held.distinct(), *games_by_evening})
    runs = groupby(evenings, key=lambda day: day in games_by_evening)
    return {
        "evenings": len(games_by_evening),
        "evenings-running": max((len(list(run)) for played, run in runs if played), default=0),
        "both-games": max(games_by_evening.values(), default=0) > 1,
    }


def count_company(player_id: int) -> dict[str, int]:
    meetings = Attendee.objects.filter(player=player_id, meeting__closed_at__isnull=False)
    return {
        "bravos": Bravo.objects.filter(sender=player_id).count(),
        "things": Purchase.objects.filter(player=player_id).count(),
        "meetings": meetings.count(),
    }


EVENING_BADGES = (
    Badge("evenings", 1, _("Première veillée"), _("Terminer un essai."), "candle"),
    Badge("evenings", 30, _("Place attitrée"), _("Jouer 30 soirées."), "candle", 150),
    Badge("evenings", 100, _("Pilier de la maison"), _("Jouer 100 soirées."), "candle", 400),
    Badge("evenings-running", 3, _("Braise"), _("Jouer 3 soirées de suite."), "flame"),
    Badge("evenings-running", 7, _("Flambée"), _("Jouer 7 soirées de suite."), "flame", 100),
    Badge("evenings-running", 30, _("Feu sacré"), _("Jouer 30 soirées de suite."), "flame", 400),
    Badge("both-games", 1, _("Coup double"), _("Jouer aux deux jeux le même soir."), "pair"),
)
COMPANY_BADGES = (
    Badge("bravos", 1, _("Beau joueur"), _("Dire bravo à quelqu’un."), "applause"),
    Badge("bravos", 20, _("Bon public"), _("Dire 20 fois bravo."), "applause", 30),
    Badge("things", 5, _("Petit trésor"), _("Posséder 5 objets."), "chest"),
    Badge("meetings", 1, _("Au club"), _("Venir à une séance."), "house"),
)
register(Family(EVENINGS, _("Les soirées"), EVENING_BADGES, count_evenings))
register(Family(COMPANY, _("Entre nous"), COMPANY_BADGES, count_company, is_audited=False))
