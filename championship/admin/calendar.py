"""The page that repairs the calendar after the machine's clock was ahead."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.shared.http import PlayerRequest
from championship.misdated import Misdated, repair_calendar

TITLE = _("Réparer le calendrier")


class RepairForm(forms.Form):
    is_clock_right = forms.BooleanField(label=_("Cette date et cette heure sont justes"))


def repair_page(model_admin: admin.ModelAdmin[Any], request: PlayerRequest) -> HttpResponse:
    if not request.user.has_perm("championship.void_round"):
        raise PermissionDenied
    now = timezone.now()
    misdated = Misdated.at(now)
    form = RepairForm(request.POST if request.method == "POST" else None)
    if misdated and not form.is_valid():
        context = {"title": TITLE, "now": now, "misdated": misdated, "form": form}
        context |= model_admin.admin_site.each_context(request)
        return TemplateResponse(request, "admin/championship/calendar.html", context)
    if misdated:
        repair_calendar(by=request.user)
        for record in (*misdated.to_void, *misdated.closed_and_past, *misdated.quests):
            model_admin.log_change(request, record, str(TITLE))
    model_admin.message_user(request, _("Le calendrier est en ordre."))
    return redirect("admin:index")
