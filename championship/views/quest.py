from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from accounts.shared.closing_time import evening_of
from accounts.shared.http import PlayerRequest
from championship.models import Quest
from championship.quest import POINTS, quest_of

MONTHS_SHOWN = 12


def quest_page(request: PlayerRequest, quest_id: int | None = None) -> HttpResponse:
    player = request.user
    quest = (
        get_object_or_404(Quest, pk=quest_id) if quest_id else quest_of(evening_of(timezone.now()))
    )
    quest.trophies.filter(player=player, is_told=False).update(is_told=True)
    context = {
        "quest": quest,
        "points": POINTS,
        "months": Quest.objects.exclude(pk=quest.pk).order_by("-month")[:MONTHS_SHOWN],
    }
    return render(request, "championship/quest.html", context)
