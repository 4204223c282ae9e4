"""allauth's forms, in the site's words."""

from typing import Any, ClassVar

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.mfa.base import forms as code_forms
from allauth.mfa.totp import forms as totp_forms
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.forms import Field
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.shared.refusals import Refusal

from . import emails

PASSWORD_RULES = _("Au moins huit caractères, pas seulement des chiffres.")
NAME_HELP = _("Les autres joueurs le verront. Accents bienvenus.")


class Reworded:
    """Gives a form plain labels: no colon, and no placeholder that repeats them."""

    fields: dict[str, Field]
    labels: ClassVar[dict[str, StrOrPromise]] = {}
    help_texts: ClassVar[dict[str, StrOrPromise]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.label_suffix = ""
            field.widget.attrs.pop("placeholder", None)


class SignupForm(Reworded, forms.SignupForm):  # type: ignore[misc]
    labels: ClassVar = {
        "username": _("Pseudo"),
        "email": _("Adresse e-mail (facultative)"),
        "password1": _("Mot de passe"),
        "password2": _("Le même mot de passe"),
    }
    help_texts: ClassVar = {"username": NAME_HELP, "password1": PASSWORD_RULES}

    def try_save(self, request: HttpRequest) -> tuple[Player | None, HttpResponse | None]:
        # Before the transaction: on SQLite every move would wait for the hashing.
        self.password_hash = make_password(self.cleaned_data["password1"])
        try:
            with transaction.atomic():
                player, response = super().try_save(request)
        except Refusal:
            # The invitation ran out since the form was checked. That page says so.
            return None, redirect("account_signup")
        except IntegrityError:
            # The same name was taken since the form was checked, most likely by a double tap.
            messages.error(
                request, _("Ce pseudo vient d’être pris. Si c’est par vous, connectez-vous.")
            )
            return None, redirect("account_login")
        emails.ask_confirmation(request, player)
        return player, response


class LoginForm(Reworded, forms.LoginForm):  # type: ignore[misc]
    labels: ClassVar = {"login": _("Pseudo ou adresse e-mail"), "password": _("Mot de passe")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")

    def clean_login(self) -> str:
        # Whatever its case and accents.
        typed: str = super().clean_login()
        player = Player.objects.named(typed).first()
        return player.username if player else typed


class PasswordForm(Reworded, forms.ReauthenticateForm):  # type: ignore[misc]
    """Asks a signed-in player for their password. A wrong one counts as a failed sign-in."""

    labels: ClassVar = {"password": _("Votre mot de passe")}


class NewPassword(Reworded):
    labels: ClassVar = {
        "oldpassword": _("Mot de passe actuel"),
        "password1": _("Nouveau mot de passe"),
        "password2": _("Le même mot de passe"),
    }
    help_texts: ClassVar = {"password1": PASSWORD_RULES}


class ChangePasswordForm(NewPassword, forms.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        # allauth's own check would not count a wrong one as a failed sign-in.
        password: str = self.cleaned_data["oldpassword"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("enter_current_password")
        return password


class SetPasswordForm(NewPassword, forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(NewPassword, forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(Reworded, forms.ResetPasswordForm):  # type: ignore[misc]
    labels: ClassVar = {"email": _("Adresse e-mail")}

    def save(self, request: HttpRequest, **kwargs: Any) -> None:
        # allauth would also write to an address that nobody has confirmed.
        address = self.cleaned_data["email"]
        for player in EmailAddress.objects.get_users_for(address):
            if player.is_active:
                emails.send_reset_link(request, player, address)


class Code(Reworded):
    labels: ClassVar = {"code": _("Code")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class AuthenticateForm(Code, code_forms.AuthenticateForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(Code, code_forms.ReauthenticateForm):  # type: ignore[misc]
    pass


class ActivateForm(Code, totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    pass
