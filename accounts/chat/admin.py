from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import (
    ConfirmationForm,
    NothingToDo,
    ReadOnlyMixin,
    ReasonForm,
    SettingsAdmin,
    confirmed_action,
)
from accounts.shared.http import PlayerRequest

from . import moderation
from .models import ChatSettings, Message, Mute

admin.site.register(ChatSettings, SettingsAdmin)


class MuteForm(ReasonForm):
    days = forms.IntegerField(label=_("Nombre de jours"), min_value=1, max_value=365, initial=7)


class ModerationAdmin(ReadOnlyMixin, admin.ModelAdmin[Any]):
    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("chat.moderate_message")


@admin.register(Message)
class MessageAdmin(ModerationAdmin):
    list_display = fields = (
        *("text", "author", "evening", "recipient"),
        *("created_at", "awaits_review", "is_removed"),
    )
    list_filter = ("awaits_review", "is_removed")
    list_select_related = ("author", "recipient")
    ordering = ("-awaits_review", "-pk")
    actions = ("remove", "mute", "keep")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        """What is said at a table is private, unless it is reported."""
        reports = Message.reported_by.through.objects.filter(message=OuterRef("pk"))
        return Message.objects.filter(Q(recipient=None) | Exists(reports), phrase="")

    @confirmed_action(
        _("Retirer ce message"),
        permission="moderate",
        warning=_("Plus aucun joueur ne verra ces messages."),
        form_class=ConfirmationForm,
    )
    def remove(self, request: PlayerRequest, message: Message, values: dict[str, Any]) -> None:
        if not moderation.remove(message):
            raise NothingToDo(_("Ce message est déjà retiré."))

    @confirmed_action(
        _("Retirer ce message et faire taire son auteur"),
        permission="moderate",
        warning=_("L’auteur pourra jouer, mais plus écrire pendant ce temps."),
        form_class=MuteForm,
    )
    def mute(self, request: PlayerRequest, message: Message, values: dict[str, Any]) -> None:
        moderation.mute(message.author, values["days"], by=request.user)
        moderation.remove(message)

    @confirmed_action(
        _("Laisser ce message"),
        permission="moderate",
        warning=_("Ces messages ne seront plus à lire. Qui les a signalés ne les voit plus."),
        form_class=ConfirmationForm,
    )
    def keep(self, request: PlayerRequest, message: Message, values: dict[str, Any]) -> None:
        if not moderation.keep(message):
            raise NothingToDo(_("Ce message n’est pas à lire."))


@admin.register(Mute)
class MuteAdmin(ModerationAdmin):
    list_display = fields = ("player", "until")
    list_select_related = ("player",)
    ordering = ("until",)
    actions = ("unmute",)

    @confirmed_action(
        _("Rendre la parole"),
        permission="moderate",
        warning=_("Ces joueurs pourront de nouveau écrire."),
        form_class=ConfirmationForm,
    )
    def unmute(self, request: PlayerRequest, mute: Mute, values: dict[str, Any]) -> None:
        if not moderation.unmute(mute.player):
            raise NothingToDo(_("Ce joueur a déjà retrouvé la parole."))
