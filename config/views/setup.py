from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import login, password_validation
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.login.forms import NAME_HELP, PASSWORD_RULES, Reworded
from accounts.models import Player
from accounts.names import validate_name
from accounts.shared.http import posted
from accounts.shared.refusals import Refusal
from championship.club.models import LONGEST_CLUB_NAME
from config import first_owner


def _password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class OwnerForm(Reworded, forms.Form):
    club_name = forms.CharField(
        label=_("Nom du club"),
        max_length=LONGEST_CLUB_NAME,
        help_text=_("Le site le portera. Vous pourrez en changer."),
    )
    name = forms.CharField(
        label=_("Votre nom, ou un pseudo"),
        help_text=NAME_HELP,
        validators=[validate_name, lambda name: Player.objects.check_name_is_free(name)],
    )
    password = _password_field(_("Mot de passe"), help_text=PASSWORD_RULES)
    again = _password_field(_("Le même mot de passe"))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        owner = Player(username=self.cleaned_data.get("name", ""))
        password_validation.validate_password(password, owner)
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError(_("Les deux mots de passe ne sont pas les mêmes."))


@login_not_required
@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    form = OwnerForm(posted(request))
    if not first_owner.is_valid(token):
        return render(request, "setup.html", status=404)
    if not form.is_valid():
        return render(request, "setup.html", {"form": form})
    values = form.cleaned_data
    try:
        owner = first_owner.create_owner(
            token,
            name=values["name"],
            password_hash=make_password(values["password"]),
            club_name=values["club_name"],
        )
    except Refusal:
        return render(request, "setup.html", status=404)
    login(request, owner, settings.AUTHENTICATION_BACKENDS[0])
    return redirect("desk:home")
