from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.models import Player

from .keys import use_key
from .models import ApiKey


class KeyAuthentication(BaseAuthentication):
    """The only way in. A session's cookie counts for nothing, so there is no CSRF to fear."""

    def authenticate(self, request: Request) -> tuple[Player, ApiKey] | None:
        authorization = request.headers.get("Authorization", "")
        # Another scheme may be meant for a proxy that stands before the site.
        if not authorization.lower().startswith("bearer"):
            return None
        key = use_key(authorization)
        return key.player, key
