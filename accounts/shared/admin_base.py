import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from redis import RedisError
from solo.admin import SingletonModelAdmin

from .http import PlayerRequest
from .refusals import Refusal


class NothingToDo(Refusal):
    """The record is already as staff want it, most likely because the form was sent twice."""

    def __init__(self, message: StrOrPromise) -> None:
        super().__init__("nothing_to_do", str(message))


def offers_filter(model_admin: Any, lookup: str) -> bool:
    """Say whether a list offers this filter.

    Django would filter on any field named in the address, and `?seed__startswith=`
    gives a secret away a character at a time.
    """
    offered = [getattr(each, "parameter_name", each) for each in model_admin.list_filter]
    fields = "|".join([*offered, "round__id"])
    if re.fullmatch(f"({fields})(__(exact|gte|lt|isnull))?", lookup):
        return True
    dates = model_admin.date_hierarchy
    return bool(dates and re.fullmatch(f"{dates}__(year|month|day|gte|lt)", lookup))


class ReadOnlyMixin:
    """For records that only the site's own actions may write."""

    def lookup_allowed(self: Any, lookup: str, value: str, request: Any = None) -> bool:
        return offers_filter(self, lookup)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class EditableMixin:
    """For records that staff edit in a form."""

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        # Django also logs a form that changed nothing, such as one sent again.
        return super().log_change(request, obj, message) if message else None  # type: ignore[misc]


class SettingsAdmin(EditableMixin, SingletonModelAdmin):
    """For a model of one row."""


class ConfirmationForm(forms.Form):
    # Lets an action that is not idempotent by nature tell a repeat from a new request.
    request_id = forms.UUIDField(initial=uuid4, widget=forms.HiddenInput)


class ReasonForm(ConfirmationForm):
    reason = forms.CharField(
        label=_("Motif"),
        max_length=200,
        help_text=_("Il reste au journal. Un joueur lit celui d’un ajustement ou d’une sanction."),
        widget=forms.TextInput({"size": 40}),
    )


Perform = Callable[[Any, PlayerRequest, Any, dict[str, Any]], HttpResponse | None]
Action = Callable[[Any, PlayerRequest, QuerySet[Any]], HttpResponse | None]


def confirmed_action(
    title: StrOrPromise,
    *,
    permission: str,
    warning: StrOrPromise,
    form_class: type[ConfirmationForm] = ReasonForm,
    one_at_a_time: bool = False,
) -> Callable[[Perform], Action]:
    """Make an admin action that needs its own permission, asks first, and is logged.

    `perform(model_admin, request, record, values)` runs for each selected record, in a transaction
    of its own. It raises `NothingToDo` if it changed nothing, and returns a response if all it does
    is show something. The model admin must have a `has_<permission>_permission` method.
    """

    def decorate(perform: Perform) -> Action:
        @admin.action(description=title, permissions=[permission])
        @wraps(perform)
        def action(
            model_admin: admin.ModelAdmin[Any], request: PlayerRequest, records: QuerySet[Any]
        ) -> HttpResponse | None:
            if not records:
                message = _("Les lignes cochées ne sont plus dans cette liste.")
                model_admin.message_user(request, message, messages.WARNING)
                return None
            if one_at_a_time and len(records) > 1:
                message = _("Cochez une seule ligne pour cette action.")
                model_admin.message_user(request, message, messages.ERROR)
                return None
            form = form_class(request.POST if "request_id" in request.POST else None)
            if not form.is_valid():
                context = {"title": title, "warning": warning, "form": form, "records": records}
                context |= model_admin.admin_site.each_context(request)
                return TemplateResponse(request, "admin/confirmation.html", context)
            response = None
            for record in records:
                try:
                    with transaction.atomic():
                        response = perform(model_admin, request, record, form.cleaned_data)
                        if response is None or _is_first_showing(request, record, form):
                            model_admin.log_change(request, record, _summary(title, form))
                except NothingToDo as refusal:
                    model_admin.message_user(request, refusal.message, messages.WARNING)
                except Refusal as refusal:
                    model_admin.message_user(request, refusal.message, messages.ERROR)
                else:
                    if response is None:
                        model_admin.message_user(request, _("C’est fait : %s.") % record)
            return response

        return action

    return decorate


def _is_first_showing(request: PlayerRequest, record: Any, form: forms.Form) -> bool:
    """A link or a file is shown again at a double click, but logged once."""
    key = f"shown:{form.cleaned_data['request_id']}:{request.user.pk}:{record._meta}:{record.pk}"
    with suppress(RedisError):
        return cache.add(key, True, timeout=60)
    return True


def _summary(title: StrOrPromise, form: forms.Form) -> str:
    answers = (
        _("%(label)s : %(value)s") % {"label": field.label, "value": form.cleaned_data[field.name]}
        for field in form.visible_fields()
    )
    return ". ".join([str(title), *answers])
