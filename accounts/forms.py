from typing import Any, ClassVar

from allauth.account.fields import EmailField
from django.forms import CharField, Form, ModelForm, ValidationError
from django.utils.translation import gettext_lazy as _

from .login.forms import NAME_HELP, PasswordForm
from .models import Player
from .names import name_key


class PreferencesForm(ModelForm[Player]):
    class Meta:
        model = Player
        fields = (
            *("light_theme", "large_print", "club_colours", "four_colours", "ace_as_one"),
            *("auto_play", "wants_turn_mail"),
        )


class NameForm(Form):
    name = CharField(max_length=150, error_messages={"required": _("Indiquez un pseudo.")})


class RenameForm(Form):
    name = CharField(
        label=_("Nouveau pseudo"), label_suffix="", help_text=NAME_HELP, max_length=150
    )


class OwnNameForm(Form):
    """Stands in for the password of a member who has none."""

    name = CharField(label=_("Écrivez votre pseudo, pour confirmer"), label_suffix="")

    def __init__(self, data: Any, *, user: Player) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != self.user.name_key:
            raise ValidationError(_("Votre pseudo est « %s ».") % self.user)


class EmailForm(PasswordForm):
    email = EmailField(required=False, max_length=254)

    field_order = ("email", "password")
    labels: ClassVar = PasswordForm.labels | {"email": _("Adresse e-mail")}
    help_texts: ClassVar = {"email": _("Laissez vide pour ne donner aucune adresse.")}
