from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

from accounts.models import Player


class ResetTokenGenerator(PasswordResetTokenGenerator):
    """Django's token dies with a sign-in or a new password or address; ours with a promotion too.

    Or a volunteer could keep a player's link until the player joined the staff.
    """

    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.is_staff}{user.is_superuser}"


def reset_path(player: Player, key: str = "") -> str:
    key = key or ResetTokenGenerator().make_token(player)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(player), key])
