from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ProfilesConfig(AppConfig):
    name = "accounts.profiles"

    def ready(self) -> None:
        # Each app's `records` keeps its own part of a profile, and asks to hear of finished games.
        autodiscover_modules("records")
