from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "accounts.api"
    verbose_name = "API"
