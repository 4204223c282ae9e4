from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class SiteConfig(AppConfig):
    name = "config"
    verbose_name = _("Le site")

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app exists, so ours must come first.
        from . import celery  # noqa: F401
        from .volunteers import create_group

        # This app is the first installed, so no permission has been created yet.
        post_migrate.connect(create_group, sender=self)
