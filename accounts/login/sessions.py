from functools import lru_cache
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import BigIntegerField, CharField, DateTimeField, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player, here_since
from accounts.shared.broadcast import recheck_sockets
from accounts.shared.prepared import Blank, Select

RENEWED_ON = "renewed_on"
# Where allauth notes who has typed a password, even if they went no further.
ATTEMPTED_BY = "account_authentication_methods_user"


def signed_in_player(session_key: str | None, player_id: int) -> Player | None:
    """Return the player as they are now, if this session still stands for them.

    A socket keeps the user that it opened with, even after a logout or a change of password.
    One whose session stands shows that its player is on the site.
    """
    for player in _player_with_session(id=player_id, key=session_key, now=timezone.now()):
        proof = _proof_in(player.session_data)  # type: ignore[attr-defined]
        if constant_time_compare(proof, player.get_session_auth_hash()):
            # A logout on another device may have marked them as away.
            if not player.is_here:
                player.note_present()
            return player
    return None


@lru_cache(maxsize=4096)
def _proof_in(signed: str | None) -> str:
    return str(SessionStore().decode(signed).get(HASH_SESSION_KEY, "")) if signed else ""


@Select
def _player_with_session() -> QuerySet[Player]:
    key, now = Blank("key", CharField()), Blank("now", DateTimeField())
    session = Session.objects.filter(pk=key, expire_date__gt=now).values("session_data")
    players = Player.objects.filter(pk=Blank("id", BigIntegerField()), is_active=True)
    return players.annotate(session_data=session)


def renew(request: HttpRequest, **signal: Any) -> None:
    """Put off the session's end. Saving it does that, and once a day is enough."""
    today = timezone.localdate().isoformat()
    if request.session.get(RENEWED_ON) != today:
        request.session[RENEWED_ON] = today


def close_sockets(request: HttpRequest, user: Player | None, **signal: Any) -> None:
    """Run at a logout. The player has left, unless a page on another device says otherwise."""
    if user:
        # Django does this only after its signal, and the sockets might look before then.
        request.session.flush()
        # Or for two more minutes their tables would be listed, and could start without them.
        Player.objects.here().filter(pk=user.pk).update(last_seen_at=here_since())
        recheck_sockets(user.pk)


def end_sessions(player: Player) -> None:
    Session.objects.filter(pk__in=session_keys_of(player)).delete()


def session_keys_of(player: Player) -> list[str]:
    """Read every session, as nothing but its signed content says whose it is."""
    return [
        session.session_key
        for session in Session.objects.iterator()
        if str(player.pk) in map(session.get_decoded().get, (SESSION_KEY, ATTEMPTED_BY))
    ]
