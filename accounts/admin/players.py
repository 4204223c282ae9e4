from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import moderation
from accounts.email_addresses import replace_address
from accounts.login import emails, two_factor
from accounts.mail import link_for
from accounts.models import Player
from accounts.renaming import remember_name
from accounts.reserved_names import validate_not_imitation
from accounts.shared.admin_base import EditableMixin, NothingToDo, confirmed_action
from accounts.shared.admin_lists import MOST_PLAYERS_FOUND, LongListMixin
from accounts.shared.http import PlayerRequest

from .groups import PermissionsMixin
from .player_forms import AdjustmentForm, NewPlayerForm, PasswordForm, PlayerForm

RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


@admin.register(Player)
class PlayerAdmin(PermissionsMixin, EditableMixin, LongListMixin, UserAdmin[Player]):
    form = PlayerForm
    add_form = NewPlayerForm
    change_password_form = PasswordForm
    list_display = ("name", "email", "balance", "last_seen_at", "is_active", "is_staff")
    list_filter = ("is_active", "is_staff", "is_demo", "date_joined")
    list_select_related = ("wallet",)
    actions = ("adjust_balance", "suspend", "reinstate", "give_reset_link", "lift_two_factor")
    fieldsets = (
        (None, {"fields": ("username", "email", "way_in", "balance", "is_active")}),
        (_("Droits"), {"fields": RIGHTS}),
        (_("Dates"), {"fields": ("last_seen_at", "date_joined", "deleted_at")}),
    )

    def found(self, text: str, player_ids: list[int]) -> models.Q:
        addressed = Player.objects.filter(email__icontains=text).values_list("pk", flat=True)
        return models.Q(pk__in=[*player_ids, *addressed[:MOST_PLAYERS_FOUND]])

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fields = ["way_in", "balance", "is_active", "last_seen_at", "date_joined", "deleted_at"]
        if obj and obj.is_demo:
            fields.append("username")
        # Or anyone who may edit a player could take their account, or any permission.
        return fields if request.user.is_superuser else [*fields, "email", *RIGHTS]

    def formfield_for_dbfield(
        self, db_field: models.Field[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name == "username" and not request.user.is_superuser:
            kwargs["validators"] = [validate_not_imitation]
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and self.has_add_permission(request):
            # Django runs this whole view in a transaction, which on SQLite makes moves wait.
            request.password_hash = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> Player:
        # Not the form's own `save`, which would hash a new player's password again.
        player: Player = forms.ModelForm.save(form, commit=False)
        if not change:
            is_usable = form.cleaned_data["set_usable_password"]
            player.password = request.password_hash if is_usable else make_password(None)
        return player

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            return
        if obj.username != form.initial["username"]:
            remember_name(obj, form.initial["username"])
            self.tell(request, obj, "name")
        if obj.email != form.initial.get("email", obj.email):
            self.tell(request, obj, "address" if obj.email else "no_address")
            replace_address(obj, obj.email)
            if obj.email:
                emails.send_confirmation(request, obj, obj.email)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        before = self.get_object(request, kwargs["id"])
        response = super().user_change_password(request, *args, **kwargs)
        if before and (player := Player.objects.get(pk=before.pk)).password != before.password:
            self.tell(
                request, player, "password" if player.has_usable_password() else "no_password"
            )
        return response

    def tell(self, request: HttpRequest, player: Player, change: str) -> None:
        """Write to a player whose way of signing in has changed, or have staff tell them."""
        if not emails.tell_of_staff_change(player, change) and player != request.user:
            message = _("Le site ne peut pas prévenir %s par e-mail : faites-le vous-même.")
            self.message_user(request, message % player, messages.WARNING)

    @admin.display(description=_("pseudo"), ordering="name_key")
    def name(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("mot de passe"))
    def way_in(self, player: Player) -> str:
        """Django would show the hash, and how it was made."""
        state = _("Défini") if player.has_usable_password() else _("Aucun mot de passe")
        return format_html('{} · <a href="../password/">{}</a>', state, _("Changer (propriétaire)"))

    @admin.display(description=_("jetons"), ordering="wallet__balance")
    def balance(self, player: Player) -> int:
        # The wallet comes with the first visit.
        return player.wallet.balance if hasattr(player, "wallet") else 0

    @confirmed_action(
        _("Ajuster le solde"),
        permission="adjust",
        warning=_("Une écriture sera ajoutée au registre pour chacun de ces joueurs."),
        form_class=AdjustmentForm,
    )
    def adjust_balance(
        self, request: PlayerRequest, player: Player, values: dict[str, Any]
    ) -> None:
        if not moderation.adjust_balance(player, by=request.user, **values):
            raise NothingToDo(_("Cet ajustement est déjà enregistré pour %s.") % player)

    @confirmed_action(
        _("Suspendre le compte"),
        permission="suspend",
        warning=_("Ces joueurs seront déconnectés aussitôt et ne pourront plus se connecter."),
    )
    def suspend(self, request: PlayerRequest, player: Player, values: dict[str, Any]) -> None:
        if not moderation.set_suspended(player, True, by=request.user):
            raise NothingToDo(_("Le compte « %s » est déjà suspendu.") % player)

    @confirmed_action(
        _("Rétablir le compte"),
        permission="suspend",
        warning=_("Ces joueurs pourront de nouveau se connecter."),
    )
    def reinstate(self, request: PlayerRequest, player: Player, values: dict[str, Any]) -> None:
        if not moderation.set_suspended(player, False, by=request.user):
            raise NothingToDo(_("Le compte « %s » est déjà actif.") % player)

    @confirmed_action(
        _("Remettre un lien pour changer de mot de passe"),
        permission="reset",
        warning=_("Ce lien donne le compte à qui l’ouvre : assurez-vous de parler à son joueur."),
        one_at_a_time=True,
    )
    def give_reset_link(
        self, request: PlayerRequest, player: Player, values: dict[str, Any]
    ) -> HttpResponse:
        link = link_for(request, moderation.reset_path_for(player, by=request.user))
        context = {"title": _("Lien à remettre"), "player": player, "link": link}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/accounts/reset_link.html", context)

    @confirmed_action(
        _("Retirer la connexion en deux étapes"),
        permission="owner",
        warning=_(
            "Leur mot de passe suffira de nouveau : assurez-vous que la demande vient d’eux."
        ),
    )
    def lift_two_factor(
        self, request: PlayerRequest, player: Player, values: dict[str, Any]
    ) -> None:
        two_factor.disable(player)
        self.tell(request, player, "two_factor")

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.reset_password")

    def has_owner_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_adjust_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.adjust_balance")

    def has_suspend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.suspend_player")

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        if obj and obj.deleted_at:
            return False
        is_colleague = obj is not None and (obj.is_staff or obj.is_superuser)
        is_allowed = request.user.is_superuser or not is_colleague
        return is_allowed and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # The ledger and opponents' games refer to them: suspend instead.
        return False
