from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "accounts.api"
    verbose_name = "API"

    def ready(self) -> None:
        from accounts.models.players import password_changed

        from .keys import revoke_all_keys

        password_changed.connect(revoke_all_keys)
