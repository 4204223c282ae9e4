"""A closed round's results, and the bravos said there."""

from typing import cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.blocks import another_player
from accounts.forms import NameForm
from accounts.login.stale_forms import page_of_form
from accounts.models import Player
from accounts.shared.http import PlayerRequest, cleaned
from accounts.shared.refusals import Refusal
from championship import bravos
from championship.evening import evening_of_player
from championship.excerpts import Excerpt, rows_of
from championship.highlights import highlights_of
from championship.models import Round, Standing
from championship.ranking import FEWEST_FOR_A_CHART, PODIUM, distribution, may_see_ranking
from games.referees import Json

from .wall import wall_context

ROWS_A_PAGE = 50
# Where on the page a bravo may be said, and so where the player comes back to.
ANCHORS = ("podium", "highlights", "ranking")


def results(request: PlayerRequest, round_id: int) -> HttpResponse:
    round_, player = get_object_or_404(Round, pk=round_id), request.user
    if round_.closed_at is None:
        return redirect(round_)
    _note_told(player, round_)
    context = {
        "round": round_,
        "evening": evening_of_player(player, round_),
        "sanction": round_.sanctions.filter(Q(player=player) | Q(player=None)).last(),
        "ranking": None,
        "wall": wall_context(player, round_.evening),
    }
    if may_see_ranking(player, round_.kind):
        context |= _ranking(player, round_, request.GET.get("page"))
    return render(request, "championship/results.html", context)


def _note_told(player: Player, round_: Round) -> None:
    round_.standings.filter(player=player, is_told=False).update(is_told=True)
    round_.bravos.filter(recipient=player, is_told=False).update(is_told=True)
    struck_off = player.seats.filter(has_seen_the_end=False, game__is_struck_off=True)
    struck_off = struck_off.filter(game__attempt__round=round_, score__isnull=False)
    struck_off.update(has_seen_the_end=True)


def _ranking(player: Player, round_: Round, page_number: str | None) -> Json:
    standings = round_.standings.select_related("player")
    page = Paginator(standings, ROWS_A_PAGE).get_page(page_number)
    rows = rows_of(cast(QuerySet[Standing], page.object_list), first_rank=page.start_index())
    count = page.paginator.count
    bars = distribution(round_) if count >= FEWEST_FOR_A_CHART else []
    sent = round_.bravos.filter(sender=player).values_list("recipient__username", flat=True)
    return {
        "page": page,
        "ranking": Excerpt(tuple(rows.values()), count, rows.get(player.pk), True, round_.is_void),
        "podium": standings[:PODIUM],
        "highlights": highlights_of(round_),
        "bars": bars,
        "tallest": max((bar.players for bar in bars), default=0),
        "bravos": bravos.received_by(player, round_),
        "congratulated": set(sent),
        "out_of_reach": {player.username, *player.avoided().values_list("username", flat=True)},
    }


@require_POST
def say_bravo(request: PlayerRequest, round_id: int) -> HttpResponse:
    round_ = get_object_or_404(Round, pk=round_id)
    try:
        recipient = another_player(request.user, **cleaned(NameForm(request.POST)))
        bravos.say_bravo(request.user, round_, recipient)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(round_)
    anchor = request.GET.get("at")
    return redirect(f"{page_of_form(request)}#{anchor}" if anchor in ANCHORS else round_)
