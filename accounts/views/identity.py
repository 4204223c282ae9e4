"""Changing one's name or address."""

from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.email_addresses import change_address, confirmed_address, pending_address
from accounts.forms import EmailForm, RenameForm
from accounts.login import emails
from accounts.renaming import rename
from accounts.shared.http import PlayerRequest, password_required, posted
from accounts.shared.refusals import Refusal


def change_name(request: PlayerRequest) -> HttpResponse:
    form = RenameForm(posted(request), initial={"name": request.user.username})
    if form.is_valid():
        try:
            rename(request.user, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", refusal.message)
        else:
            messages.success(request, _("Votre pseudo est enregistré."))
            return redirect("accounts:preferences")
    return render(request, "accounts/name.html", {"form": form})


@sensitive_post_parameters()
@password_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: PlayerRequest) -> HttpResponse:
    player = request.user
    confirmed = confirmed_address(player)
    initial = {"email": pending_address(player) or confirmed}
    form = EmailForm(posted(request), user=player, initial=initial)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form, "confirmed": confirmed})
    change_address(player, address := form.cleaned_data["email"])
    if address:
        messages.success(request, _("Votre adresse est enregistrée."))
        emails.ask_confirmation(request, player)
    else:
        messages.success(request, _("Votre compte n’a plus d’adresse e-mail."))
        emails.send_notice(request, "account/email/email_deleted", player, confirmed)
    return redirect("accounts:preferences")


@require_POST
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def resend_confirmation(request: PlayerRequest) -> HttpResponse:
    emails.ask_confirmation(request, request.user)
    return redirect("accounts:preferences")
