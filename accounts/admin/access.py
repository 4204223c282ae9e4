from datetime import datetime
from typing import Any

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.generic import RedirectView

from accounts.login.views import admin_login
from accounts.mail import link_for
from accounts.models import AccessSettings, Invitation
from accounts.shared.admin_base import EditableMixin, SettingsAdmin

# Passwords are typed only on the site's own pages, where tries are counted.
admin.site.login = admin_login  # type: ignore[assignment]
admin.site.password_change = RedirectView.as_view(  # type: ignore[assignment]
    pattern_name="account_change_password"
)
# Importing allauth's pages registered them. They show the secrets of second steps, and let
# staff confirm any address.
admin.site.unregister([EmailAddress, Authenticator])

admin.site.register(AccessSettings, SettingsAdmin)


class InvitationForm(forms.ModelForm[Invitation]):
    def clean_expires_at(self) -> datetime:
        moment: datetime = self.cleaned_data["expires_at"]
        # The calendar's two ends do not survive a change of time zone.
        if not 1900 <= moment.year < 9999:
            raise forms.ValidationError(_("Vérifiez l’année."), code="invalid")
        return moment


@admin.register(Invitation)
class InvitationAdmin(EditableMixin, admin.ModelAdmin[Invitation]):
    form = InvitationForm
    list_display = ("__str__", "note", "uses", "most_uses", "expires_at")
    fields = ("note", "most_uses", "expires_at", "uses")
    readonly_fields = ("uses",)
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        # Not the count of uses, which a sign-up may have raised meanwhile.
        obj.save(update_fields=form.changed_data if change else None)
        if not Invitation.objects.usable().contains(obj):
            message = _(
                "Ce lien ne permet pas de s’inscrire : "
                "sa date est passée, ou toutes ses places sont prises."
            )
            self.message_user(request, message, messages.WARNING)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if invitation := context["original"]:
            context["link"] = link_for(request, invitation.get_absolute_url())
        context["signup"] = AccessSettings.get_solo().signup
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_add(self, request: HttpRequest, obj: Invitation) -> Any:
        """Show the new link."""
        return redirect("admin:accounts_invitation_change", obj.pk)
