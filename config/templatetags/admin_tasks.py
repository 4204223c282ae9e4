"""The admin's first page, grouped by what staff come to do, the daily things first."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

register = template.Library()

# By the names of their models. Any other model joins the last group.
TASKS = {
    _("Au quotidien"): "Player Proposal Message Mute Notice Invitation FlaggedText",
    _("Le club"): "Meeting Season Club Participant",
    _("Surveiller les parties"): "Attempt Round Standing Quest Sanction Game Room",
    _("Consulter les registres"): "Entry LogEntry OutgoingEmail",
    _("Régler le site"): (
        "AccessSettings ChampionshipSettings QuestSettings TokenSettings ChatSettings WordList "
        "LegalNotice PrivacyPolicy Group ApiKey"
    ),
}


@register.filter
def by_task(app_list: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    left = {model["object_name"]: model for app in app_list for model in app["models"]}
    groups = [
        (str(title), [left.pop(name) for name in names.split() if name in left])
        for title, names in TASKS.items()
    ]
    groups[-1][1].extend(left.values())
    return [(title, models) for title, models in groups if models]
