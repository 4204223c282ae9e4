from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import ledger, names
from accounts.email_addresses import confirmed_address
from accounts.models import Player
from accounts.renaming import validate_new_name
from accounts.shared.client_ip import client_address
from accounts.templatetags.qr_codes import qr_code

from . import emails, invitations

TOO_MANY_TRIES = _("Trop de tentatives. Patientez quelques minutes, puis réessayez.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("Ce pseudo et ce mot de passe ne vont pas ensemble."),
        "email_password_mismatch": _("Cette adresse et ce mot de passe ne vont pas ensemble."),
        "incorrect_password": _("Ce n’est pas votre mot de passe."),
        "enter_current_password": _("Ce n’est pas votre mot de passe."),
        "too_many_login_attempts": TOO_MANY_TRIES,
        "rate_limited": TOO_MANY_TRIES,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_new_name(username)
        return names.tidy_name(username)

    def save_user(
        self, request: HttpRequest, user: Player, form: Any, commit: bool = True
    ) -> Player:
        invitations.take_a_place(request)
        if request.LANGUAGE_CODE != settings.LANGUAGE_CODE:
            # For the e-mails that are sent while their browser is away.
            user.language = request.LANGUAGE_CODE
        # allauth's own method would hash the password here, inside the form's transaction.
        user.username, user.email = form.cleaned_data["username"], form.cleaned_data["email"]
        user.password = form.password_hash
        user.save()
        ledger.top_up(user)
        return user

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])
        # Those who ask for a new password have often just run out of tries.
        self._delete_login_attempts_cached_email(self.request, username=user.username)

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key holds the Host header, so each port written there would get its own tries.
        return f"login:{names.name_key(credentials.get('username') or credentials['email'])}"

    def is_safe_url(self, url: str) -> bool:
        # allauth's own raises on an address that it cannot read.
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def is_ajax(self, request: HttpRequest) -> bool:
        # These pages have no JSON twin: programs use the API.
        return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:preferences")

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        # Where there is nothing to ask for again, allauth would answer 403.
        first_password = {"id": "set_password", "url": reverse("account_change_password")}
        return super().get_reauthentication_methods(user) or [first_password]

    def send_notification_mail(
        self, template_prefix: str, user: Player, context: Any = None, email: str | None = None
    ) -> None:
        emails.send_notice(self.request, template_prefix, user, email or confirmed_address(user))


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("Ce code n’est pas le bon, ou il a déjà servi. Essayez le suivant."),
    }

    def get_totp_label(self, user: Player) -> str:
        return user.username

    def build_totp_svg(self, url: str) -> str:
        """Return an element to put in the page, where allauth returns a whole file."""
        return qr_code(url)
