from typing import Any

from django import forms
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.owners import check_not_last_owner
from accounts.shared.admin_base import ReasonForm
from accounts.shared.refusals import Refusal


class AdjustmentForm(ReasonForm):
    amount = forms.IntegerField(
        label=_("Jetons"),
        min_value=-1_000_000,
        max_value=1_000_000,
        help_text=_("50 pour en donner, -50 pour en reprendre."),
    )
    field_order = ("amount", "reason")

    def clean_amount(self) -> int:
        if amount := self.cleaned_data["amount"]:
            return int(amount)
        raise forms.ValidationError(_("Indiquez un nombre de jetons autre que zéro."), code="zero")


class NewPlayerForm(AdminUserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's speaks of single sign-on and LDAP.
        self.fields["usable_password"].help_text = _(
            "Sans mot de passe, ce joueur aura besoin d’une carte ou d’un lien pour entrer."
        )


class PlayerForm(UserChangeForm[Player]):
    password: Any = None

    def clean(self) -> dict[str, Any]:
        # Django validates and saves this form in one transaction, which keeps the owners locked.
        if any(self.cleaned_data.get(rank) is False for rank in ("is_staff", "is_superuser")):
            _check_site_keeps_an_owner(self, self.instance, None)
        return self.cleaned_data


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    # Django's has no French.
    usable_password_help_text: Any = _(
        "Sans mot de passe, ce joueur sera déconnecté, et aura besoin d’un lien pour en choisir un."
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if "usable_password" in self.fields and not self.cleaned_data["set_usable_password"]:
            with transaction.atomic():
                # Its page shows no error but those of a field.
                _check_site_keeps_an_owner(self, self.user, "usable_password")
        return self.cleaned_data


def _check_site_keeps_an_owner(form: forms.BaseForm, player: Player, field: str | None) -> None:
    try:
        check_not_last_owner(player)
    except Refusal as refusal:
        form.add_error(field, refusal.message)
