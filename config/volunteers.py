"""A group to put a club's volunteers in, so that its owner need not pick permissions."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q, QuerySet

NAME = "Bénévoles"
VIEWED_APPS = (
    "accounts",
    "admin",
    "championship",
    "chat",
    "club",
    "config",
    "duplicate",
    "games",
    "lexicons",
)
ACTIONS = (
    *("adjust_balance", "suspend_player", "reset_password"),
    *("disqualify_player", "void_round", "export_ranking"),
    *("change_proposal", "change_notice", "change_participant", "run_club"),
    "moderate_message",
)


@transaction.atomic
def create_group(**signal: Any) -> None:
    """Run after `migrate`, before Django creates the permissions that are new.

    The group gets its share of those, unless an owner has taken any permission from it.
    """
    group, is_new = Group.objects.get_or_create(name=NAME)
    # The auth app gets its permissions only after this function first succeeds.
    has_run_before = Permission.objects.filter(content_type__app_label="auth").exists()
    is_unfilled = is_new or not (has_run_before or group.permissions.exists())
    if not is_unfilled and _usual_permissions().exclude(group=group).exists():
        return
    for label in VIEWED_APPS:
        create_permissions(apps.get_app_config(label), verbosity=0)
    group.permissions.add(*_usual_permissions())


def _usual_permissions() -> QuerySet[Permission]:
    permissions = Permission.objects.filter(content_type__app_label__in=VIEWED_APPS)
    # Whoever reads an invitation can use it.
    permissions = permissions.exclude(codename="view_invitation")
    return permissions.filter(Q(codename__startswith="view_") | Q(codename__in=ACTIONS))
