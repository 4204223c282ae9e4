from typing import Any

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.generic import RedirectView
from solo.admin import SingletonModelAdmin

from accounts.entrance.views import admin_login
from accounts.mail import link_for
from accounts.models import AccessSettings, Invitation

# Passwords are typed only on the site's own pages, where tries are counted.
admin.site.login = admin_login  # type: ignore[assignment]
admin.site.password_change = RedirectView.as_view(  # type: ignore[assignment]
    pattern_name="account_change_password"
)
# Importing allauth's pages registered them. They show the secrets of second steps, and let
# staff confirm any address.
admin.site.unregister([EmailAddress, Authenticator])

admin.site.register(AccessSettings, SingletonModelAdmin)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ("__str__", "note", "uses", "most_uses", "expires_at")
    fields = ("note", "most_uses", "expires_at", "uses")
    readonly_fields = ("uses",)
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        # Not the count of uses, which a sign-up may have raised meanwhile.
        obj.save(update_fields=form.changed_data if change else None)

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
