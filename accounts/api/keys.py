"""Making, recognising and revoking keys."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.broadcast import recheck_sockets
from accounts.shared.refusals import Refusal
from accounts.visits import note_visit

from .models import ApiKey

# So that a key left in a repository can be searched for.
PREFIX = "veillee_"
MOST_KEYS = 10
USE_NOTED_EVERY = timedelta(minutes=1)


@transaction.atomic
def create_key(player: Player, name: str) -> str:
    """Return the new key's secret, which cannot be had again."""
    # Two clicks at once must not both slip under the cap.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    names = list(player.api_keys.values_list("name", flat=True))
    if name in names:
        message = _(
            "Vous avez déjà une clé nommée « %(name)s ». "
            "Si vous ne l’avez pas copiée, révoquez-la et créez-en une autre."
        )
        raise Refusal("key_name_taken", message % {"name": name})
    if len(names) >= MOST_KEYS:
        message = _("Vous pouvez avoir %(most)d clés au plus : révoquez-en une d’abord.")
        raise Refusal("too_many_keys", message % {"most": MOST_KEYS})
    secret = PREFIX + get_random_string(40)
    player.api_keys.create(name=name, digest=_digest(secret), beginning=secret[: len(PREFIX) + 4])
    return secret


def revoke_key(key: ApiKey) -> bool:
    """Return whether it still existed."""
    count, _by_model = ApiKey.objects.filter(pk=key.pk).delete()
    recheck_sockets(key.player_id)
    return bool(count)


def revoke_all_keys(player: Player, **signal: object) -> None:
    """Run at a new password: whoever had the old one, or an open page, could have made a key."""
    player.api_keys.all().delete()


def set_may_compete(key: ApiKey, may_compete: bool, *, by: Player) -> bool:
    """Return whether that changed anything."""
    if may_compete and key.player_id == by.pk and not by.is_superuser:
        raise Refusal("yourself", _("Vous ne pouvez pas admettre votre propre clé."))
    unchanged = ApiKey.objects.filter(pk=key.pk, may_compete=not may_compete)
    return bool(unchanged.update(may_compete=may_compete))


def working_keys() -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(player__is_active=True, player__deleted_at=None)


def use_key(authorization: str) -> ApiKey:
    """Return the key in an Authorization header, and count its use as its player's visit."""
    scheme, _space, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise key_missing()
    keys = working_keys().select_related("player__wallet")
    key = keys.filter(digest=_digest(secret.strip())).first()
    if key is None:
        raise key_invalid()
    now = timezone.now()
    if key.last_used_at is None or now - key.last_used_at > USE_NOTED_EVERY:
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    note_visit(key.player)
    return key


def check_may_compete(key: ApiKey) -> None:
    if not key.may_compete:
        message = _(
            "Une clé d’API ne joue ni au championnat ni en partie classée, "
            "sauf accord de l’équipe du site."
        )
        raise Refusal("may_not_compete", message)


def key_missing() -> Refusal:
    message = _("Envoyez votre clé d’API dans l’en-tête « Authorization: Bearer … ».")
    return Refusal("key_missing", message)


def key_invalid() -> Refusal:
    message = _("Cette clé d’API est inconnue ou révoquée, ou son compte est fermé.")
    return Refusal("key_invalid", message)


def _digest(secret: str) -> str:
    # A fast hash is enough: unlike a password, a key has 238 random bits.
    return hashlib.sha256(secret.encode()).hexdigest()
