from django.apps import AppConfig


class ProgressConfig(AppConfig):
    name = "games.chevalet.progress"
