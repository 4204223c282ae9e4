from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "accounts.profiles"
