"""Deleting an account. Its row stays, nameless, for the games and the ledger that refer to it."""

from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.login.sessions import session_keys_of
from accounts.models import Player
from accounts.names import DELETED_MARK
from accounts.owners import check_not_last_owner, is_last_owner
from accounts.shared.broadcast import recheck_sockets

from . import registry
from .mentions import Mentions

__all__ = ["delete_account", "is_last_owner"]


def delete_account(player: Player) -> None:
    # Before any lock is taken, as these read every session and all that staff have typed.
    session_keys = session_keys_of(player)
    mentions = _mentions_of(Player.objects.get(pk=player.pk))
    for chapter in registry.chapters():
        chapter.search_ahead(mentions)
    with transaction.atomic():
        player = Player.objects.get(pk=player.pk)
        if player.deleted_at:
            return
        check_not_last_owner(
            player,
            _("Le site n’a pas d’autre propriétaire que vous : nommez-en un avant de partir."),
        )
        if (latest := _mentions_of(player)).pattern != mentions.pattern:
            # A name or an address has changed meanwhile.
            mentions = latest
        for chapter in registry.chapters():
            chapter.wind_up(player)
        # Purchases, badges and messages take this lock before their own rows.
        Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
        for chapter in registry.chapters():
            chapter.erase(player, mentions)
        Session.objects.filter(pk__in=session_keys).delete()
        _blank(player)
        recheck_sockets(player.pk)


def _mentions_of(player: Player) -> Mentions:
    keys = {player.name_key, *player.former_names.values_list("name_key", flat=True)}
    resembling = Q(*(Q(name_key__contains=key) for key in keys), _connector=Q.OR)
    others = Player.objects.filter(resembling).exclude(pk=player.pk)
    spared = set(others.values_list("name_key", flat=True))
    addresses = EmailAddress.objects.filter(user=player).values_list("email", flat=True)
    # A former name that another has taken since is theirs now.
    return Mentions({*(keys - spared), player.email, *addresses}, sparing=spared)


def _blank(player: Player) -> None:
    """Write a new row over the old, so that a field added later is erased without being listed."""
    blank = Player(
        pk=player.pk,
        username=f"{DELETED_MARK}{player.pk}",
        is_active=False,
        is_demo=player.is_demo,
        date_joined=player.date_joined,
        last_seen_at=player.date_joined,
        deleted_at=timezone.now(),
    )
    blank.set_unusable_password()
    blank.save(force_update=True)
