from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ChatConfig(AppConfig):
    name = "accounts.chat"
    verbose_name = _("Messages")
