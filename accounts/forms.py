from typing import Any

from allauth.account import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.forms import CharField, Form, ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from .models import Player


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = _("Pseudo")
        self.fields["username"].help_text = _("Les autres joueurs le verront. Accents bienvenus.")
        self.fields["email"].label = _("Adresse e-mail (facultative)")
        self.fields["password1"].help_text = _(
            "Au moins huit caractères, pas seulement des chiffres."
        )
        self.fields["password2"].label = _("Le même mot de passe")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def try_save(self, request: HttpRequest) -> tuple[Player | None, HttpResponse | None]:
        try:
            with transaction.atomic():
                return super().try_save(request)  # type: ignore[no-any-return]
        except IntegrityError:
            # The same name was taken since the form was checked, most likely by a double tap.
            messages.error(
                request, _("Ce pseudo vient d’être pris. Si c’est par vous, connectez-vous.")
            )
            return None, redirect("account_login")


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["login"].label = _("Pseudo")
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean_login(self) -> str:
        # Whatever its case and accents.
        typed: str = super().clean_login()
        player = Player.objects.named(typed).first()
        return player.username if player else typed


class PreferencesForm(ModelForm[Player]):
    class Meta:
        model = Player
        fields = ("large_print", "four_colours", "ace_as_one", "auto_play", "wants_turn_mail")


class NameForm(Form):
    name = CharField(max_length=150, error_messages={"required": _("Indiquez un pseudo.")})
