from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.utils.crypto import constant_time_compare

from .models import Player


def signed_in_player(session_key: str | None, player_id: int) -> Player | None:
    """Return the player as they are now, if this session still stands for them.

    A socket keeps the user that it opened with, even after a logout or a change of password.
    """
    proof = SessionStore(session_key).get(HASH_SESSION_KEY, "")
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    return (
        player if player and constant_time_compare(proof, player.get_session_auth_hash()) else None
    )
