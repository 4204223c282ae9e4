from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from . import ledger, names
from .models import Player


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_name(username)
        if not shallow and Player.objects.named(username).exists():
            raise ValidationError(_("Ce pseudo est déjà pris."), code="name_taken")
        return names.tidy_name(username)

    def save_user(
        self, request: HttpRequest, user: Player, form: Any, commit: bool = True
    ) -> Player:
        super().save_user(request, user, form)
        ledger.note_visit(user)
        return user
