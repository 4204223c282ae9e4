from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app exists, so ours must come first.
        from . import celery  # noqa: F401
