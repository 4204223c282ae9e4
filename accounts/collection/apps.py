from django.apps import AppConfig


class CollectionConfig(AppConfig):
    name = "accounts.collection"
