"""The shop and the badges. They are here since a purchase looks at today's championships."""

from itertools import groupby

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.collection import shop, showcase
from accounts.collection.badges import families
from accounts.collection.things import THINGS, Thing
from accounts.models import Player
from accounts.shared.http import PlayerRequest, action_view
from accounts.shared.refusals import Refusal
from championship.attempts import fees_left
from games import news

shop_action = action_view(back_to="collection:shop")


def things(request: PlayerRequest) -> HttpResponse:
    by_slot = groupby(shop.offers_to(request.user), key=lambda offer: offer.thing.slot)
    context = {"shelves": [(slot, list(offers)) for slot, offers in by_slot]}
    return render(request, "collection/shop.html", context)


def preview(request: PlayerRequest, thing_id: str) -> HttpResponse:
    player, thing = request.user, _thing_or_404(thing_id)
    left = player.wallet.balance - thing.price
    context = {
        **shop.offer_of(thing, player)._asdict(),
        "left": left,
        "missing": max(0, -left),
        "fees": _fees_out_of_reach(player, thing),
    }
    return render(request, "collection/thing.html", context)


@require_POST
def buy(request: PlayerRequest, thing_id: str) -> HttpResponse:
    player, thing = request.user, _thing_or_404(thing_id)
    try:
        is_owned = shop.offer_of(thing, player).is_owned
        # The balance may have fallen since the page was drawn.
        if not is_owned and "warned" not in request.POST and _fees_out_of_reach(player, thing):
            raise Refusal("invalid", _("Rien n’a été acheté : lisez d’abord l’avertissement."))
        shop.buy(player, thing)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("collection:thing", thing.id)


@shop_action
def use(request: PlayerRequest, thing_id: str) -> HttpResponse:
    shop.use(request.user, _thing_or_404(thing_id))
    return redirect("collection:thing", thing_id)


@shop_action
def put_away(request: PlayerRequest, thing_id: str) -> HttpResponse:
    shop.put_away(request.user, _thing_or_404(thing_id))
    return redirect("collection:thing", thing_id)


def badges(request: PlayerRequest) -> HttpResponse:
    if showcase.note_told(request.user):
        news.tell(request.user.pk)
    steps = {step.badge.id: step for step in showcase.steps_of(request.user)}
    context = {
        "earned": sum(step.earned_at is not None for step in steps.values()),
        "total": len(steps),
        "families": [
            (family.title, [steps[badge.id] for badge in family.badges])
            for family in families().values()
        ],
    }
    return render(request, "collection/badges.html", context)


def _thing_or_404(thing_id: str) -> Thing:
    if thing_id not in THINGS:
        raise Http404
    return THINGS[thing_id]


def _fees_out_of_reach(player: Player, thing: Thing) -> int:
    """Return what today's attempts would still cost, if the purchase leaves less than that."""
    fees = fees_left(player)
    return fees if 0 <= player.wallet.balance - thing.price < fees else 0
