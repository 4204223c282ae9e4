"""Where players manage their keys."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables

from accounts.shared.http import PlayerRequest, action_view, posted
from accounts.shared.refusals import Refusal

from .keys import create_key, revoke_key
from .models import LONGEST_NAME


class KeyForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME,
        error_messages={"required": _("Donnez un nom à cette clé.")},
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@never_cache
@sensitive_variables("secret")
def keys(request: PlayerRequest) -> HttpResponse:
    form, secret = KeyForm(posted(request)), None
    if form.is_valid():
        try:
            # Shown in this very answer: a redirect would have to keep it in the session.
            secret, form = create_key(request.user, form.cleaned_data["name"]), KeyForm()
        except Refusal as refusal:
            form.add_error("name", refusal.message)
    context = {"form": form, "secret": secret, "keys": request.user.api_keys.order_by("-pk")}
    return render(request, "api/keys.html", context)


@action_view(back_to="api:keys")
def revoke(request: PlayerRequest, key_id: int) -> HttpResponse:
    if key := request.user.api_keys.filter(pk=key_id).first():
        revoke_key(key)
        messages.success(request, _("La clé « %(name)s » est révoquée.") % {"name": key.name})
    return redirect("api:keys")
