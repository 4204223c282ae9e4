"""The link with which the first owner of a site creates their account, in the browser."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.models import Player
from accounts.shared.refusals import Refusal
from championship.club.models import Club

# Only in the memory of the `serve` that printed it, so each start has another.
_token: str | None = None


def has_no_staff() -> bool:
    return not Player.objects.filter(is_staff=True).exists()


def new_setup_path() -> str:
    global _token
    _token = secrets.token_urlsafe(24)
    return reverse("setup", args=[_token])


def is_valid(token: str) -> bool:
    if _token and not has_no_staff():
        _forget_token()
    return _token is not None and constant_time_compare(token, _token)


def _forget_token() -> None:
    global _token
    _token = None


@transaction.atomic
def create_owner(token: str, *, name: str, password_hash: str, club_name: str) -> Player:
    # Locking the club makes two who hold the link take turns.
    club, _is_new = Club.objects.select_for_update().get_or_create(pk=Club.singleton_instance_id)
    if not is_valid(token):
        raise Refusal("not_found", _("Ce lien a déjà servi."))
    club.name = club_name
    club.save()
    owner = Player.objects.create(
        username=name, password=password_hash, is_staff=True, is_superuser=True
    )
    ledger.top_up(owner)
    club.members.add(owner)
    transaction.on_commit(_forget_token)
    return owner
