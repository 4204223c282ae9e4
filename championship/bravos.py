"""Congratulating a player on a closed round."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import check_not_blocked
from accounts.collection.badges import COMPANY, recount
from accounts.models import Player
from accounts.names import PlayerName
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal
from games import news
from games.live import Viewers
from games.models import Kind
from games.own_games import avoided_by

from .models import Bravo, Round
from .ranking import may_see_ranking, ranking_hidden

MOST_NAMED, MOST_NOTICES = 3, 2


class Applause(NamedTuple):
    """The bravos that a player has had for one round."""

    round_id: int
    game: str
    day: date
    senders: tuple[PlayerName, ...]
    others: int


@transaction.atomic
def say_bravo(sender: Player, round_: Round, recipient: Player) -> None:
    """Saying it again changes nothing."""
    if not may_see_ranking(sender, round_.kind):
        raise ranking_hidden()
    if sender == recipient:
        raise Refusal("yourself", _("C’est votre propre pseudo."))
    # A standing has a rank only once its round has closed.
    if not round_.standings.filter(player=recipient, rank__isnull=False).exists():
        raise Refusal("not_ranked", _("%s n’a pas de résultat dans cette manche.") % recipient)
    check_not_blocked(sender, recipient)
    spend("bravos", sender.pk)
    _bravo, is_new = round_.bravos.get_or_create(sender=sender, recipient=recipient)
    if is_new:
        recount([sender.pk], COMPANY)
        news.tell(recipient.pk)


def received_by(player: Player, round_: Round) -> QuerySet[Bravo]:
    bravos = round_.bravos.filter(recipient=player).exclude(sender__in=player.avoided())
    return bravos.select_related("sender").order_by("pk")


def untold_applause(viewers: Viewers) -> dict[int, tuple[Applause, ...]]:
    untold = Bravo.objects.filter(recipient__in=viewers.ids, is_told=False)
    # Most players have none, and the joins cost more than looking first.
    if not (ids := list(untold.values_list("pk", flat=True))):
        return {}
    fields = ("recipient", "sender", "sender__username", "round", "round__kind", "round__closes_at")
    rows = Bravo.objects.filter(pk__in=ids).order_by("-round", "pk").values_list(*fields)
    senders: dict[int, dict[tuple[int, str, date], list[PlayerName]]] = defaultdict(dict)
    for recipient, sender, name, round_id, kind, closes_at in rows:
        if sender not in avoided_by(viewers).get(recipient, ()):
            about = round_id, Kind(kind).label, timezone.localdate(closes_at)
            senders[recipient].setdefault(about, []).append(PlayerName(name))
    return {
        recipient: tuple(
            Applause(*about, tuple(names[:MOST_NAMED]), len(names[MOST_NAMED:]))
            for about, names in list(by_round.items())[:MOST_NOTICES]
        )
        for recipient, by_round in senders.items()
    }
