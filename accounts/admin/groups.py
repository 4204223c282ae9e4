"""Groups and permissions. Django stores the names of its own permissions in English."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.shared.admin_base import EditableMixin

VERBS = {
    "add": _("Peut ajouter"),
    "change": _("Peut modifier"),
    "delete": _("Peut supprimer"),
    "view": _("Peut consulter"),
}


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, permission: Permission) -> str:
        kind = permission.content_type
        model = kind.model_class()
        assert model
        verb = VERBS.get(permission.codename.removesuffix(f"_{kind.model}"), permission.name)
        return f"{capfirst(model._meta.verbose_name_plural)} | {verb}"


class PermissionsMixin:
    """Offers the permissions of the admin's own pages, since no other has any effect."""

    def formfield_for_manytomany(
        self, db_field: models.ManyToManyField[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> Any:
        if db_field.related_model is Permission:
            kinds = ContentType.objects.get_for_models(*_models_in_the_admin()).values()
            offered = Permission.objects.filter(content_type__in=kinds)
            offered = offered.select_related("content_type")
            kwargs |= {"queryset": offered, "form_class": PermissionsField}
        return super().formfield_for_manytomany(db_field, request, **kwargs)  # type: ignore[misc]


def _models_in_the_admin() -> list[type[models.Model]]:
    listed = [model for model in apps.get_models() if admin.site.is_registered(model)]
    inlines = (inline for model in listed for inline in admin.site.get_model_admin(model).inlines)
    return [*listed, *(inline.model for inline in inlines)]


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(PermissionsMixin, EditableMixin, auth_admin.GroupAdmin):
    def get_deleted_objects(self, groups: Any, request: HttpRequest) -> Any:
        # Django would list each of a group's permissions, as "Group_permissions object (1)".
        _listed, _counts, *obstacles = super().get_deleted_objects(groups, request)
        counts = {self.opts.verbose_name_plural: len(groups)}
        return [str(group) for group in groups], counts, *obstacles
