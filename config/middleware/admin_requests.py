"""Check the values in an admin request, which Django hands to the database as they come."""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.contenttypes.models import ContentType
from django.db.models import DateField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.shared.admin_base import offers_filter

ID = r"[0-9]{1,18}"
YEAR = r"(19|2[0-9])[0-9]{2}"
TEXT = r"[^\0]{0,200}"
# Those of any page.
PARAMETERS = {"_changelist_filters": r"[^\0]*", "_popup": TEXT, "_to_field": "id"}
LIST_PARAMETERS = {
    "q": TEXT,
    "p": r"[0-9]{1,8}",
    "o": r"(-?[0-9]{1,2}\.?)*",
    **dict.fromkeys(("all", "e", "_facets"), TEXT),
}
# By the last part of the name of a filter on a date.
DATE_FILTERS = {
    "isnull": TEXT,
    "year": YEAR,
    "month": r"[0-9]{1,2}",
    "day": r"[0-9]{1,2}",
}


class AdminRequestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route is not None
        if route.app_name != "admin" or not request.user.is_staff:
            return None
        if (name := next(_unsound(request, route), None)) is not None:
            context = {"title": _("Demande illisible"), "name": name.replace("\0", "")}
            context |= admin.site.each_context(request)
            return render(request, "admin/400.html", context, status=400)
        if route.url_name == "view_on_site":
            _check_may_view(request, route.kwargs["content_type_id"])
        return None


def _unsound(request: HttpRequest, route: ResolverMatch) -> Iterator[str]:
    """Yield the names of the values that none of the admin's own pages would have sent."""
    for name in ("object_id", "id", "content_type_id"):
        if name in route.kwargs and not re.fullmatch(ID, str(route.kwargs[name])):
            yield "id"
    model_admin = getattr(route.func, "model_admin", None)
    relations = [field.name for field in model_admin.opts.many_to_many] if model_admin else []
    for name in (ACTION_CHECKBOX_NAME, *relations):
        if not all(re.fullmatch(ID, it) for it in request.POST.getlist(name)):
            yield name
    if request.POST.get("_to_field", "id") != "id":
        yield "_to_field"
    if not re.fullmatch(TEXT, request.GET.get("term", "")):
        yield "term"
    if model_admin:
        is_list = str(route.url_name).endswith("_changelist")
        for name, values in request.GET.lists():
            pattern = PARAMETERS.get(name) or (is_list and _list_pattern(model_admin, name))
            if not pattern or not all(re.fullmatch(pattern, value) for value in values):
                yield name


def _list_pattern(model_admin: admin.ModelAdmin[Any], name: str) -> str | None:
    if not offers_filter(model_admin, name):
        return LIST_PARAMETERS.get(name)
    parts = name.split("__")
    dates = [it.name for it in model_admin.opts.fields if isinstance(it, DateField)]
    if parts[0] in dates:
        return DATE_FILTERS.get(parts[-1], f"{YEAR}-{TEXT}")
    return ID if "id" in parts else TEXT


def _check_may_view(request: HttpRequest, content_type_id: int) -> None:
    """Django leads any member of staff to any record's address, and an invitation's is a secret."""
    kind = ContentType.objects.filter(pk=content_type_id).first()
    model = kind.model_class() if kind else None
    if model is None or not admin.site.is_registered(model):
        raise Http404
    model_admin = admin.site.get_model_admin(model)
    if not model_admin.view_on_site or not model_admin.has_view_permission(request):
        raise Http404
