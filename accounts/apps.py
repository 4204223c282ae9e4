from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Joueurs et jetons")

    def ready(self) -> None:
        from allauth.mfa.signals import authenticator_added, authenticator_used

        from .login import sessions, two_factor

        user_logged_in.connect(sessions.renew)
        user_logged_out.connect(sessions.close_sockets)
        authenticator_added.connect(two_factor.note_code_given)
        authenticator_used.connect(two_factor.note_code_given)
