"""Buying things and choosing which to use."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.models import Entry, Player
from accounts.shared.broadcast import tell_player
from accounts.shared.refusals import Refusal

from .badges import COMPANY, recount
from .things import THINGS, Slot, Thing


class Offer(NamedTuple):
    """A thing, as it stands for one player."""

    thing: Thing
    is_owned: bool
    is_used: bool


def offers_to(player: Player) -> list[Offer]:
    owned = set(player.purchases.values_list("thing", flat=True))
    return [
        Offer(thing, thing.id in owned, getattr(player, thing.slot) == thing.id)
        for thing in THINGS.values()
    ]


def offer_of(thing: Thing, player: Player) -> Offer:
    return next(offer for offer in offers_to(player) if offer.thing == thing)


@transaction.atomic
def buy(player: Player, thing: Thing) -> None:
    """Pay for a thing and put it to use. Asking again changes nothing."""
    # The player before the wallet, as when a game is started.
    Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
    balance = ledger.top_up(player).balance
    if player.purchases.filter(thing=thing.id).exists():
        return
    if balance < thing.price:
        message = _("Cet objet coûte %(price)d jetons, et vous en avez %(balance)d.")
        raise Refusal("not_enough_tokens", message % {"price": thing.price, "balance": balance})
    subject = f"{thing.id}:{player.pk}"
    ledger.post(player.pk, -thing.price, Entry.Reason.PURCHASE, subject, str(thing.name))
    player.purchases.create(thing=thing.id, price=thing.price)
    use(player, thing)
    recount([player.pk], COMPANY)
    tell_player(player.pk)


def use(player: Player, thing: Thing) -> None:
    if not player.purchases.filter(thing=thing.id).exists():
        raise Refusal("not_owned", _("Cet objet n’est pas encore à vous."))
    _fill(player, thing.slot, thing.id)


def put_away(player: Player, thing: Thing) -> None:
    """Go back to the site's own look, if this thing is in use."""
    if getattr(player, thing.slot) == thing.id:
        _fill(player, thing.slot, "")


def _fill(player: Player, slot: Slot, thing_id: str) -> None:
    setattr(player, slot, thing_id)
    player.save(update_fields=[slot.value])
