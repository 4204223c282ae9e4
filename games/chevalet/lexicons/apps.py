from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LexiconsConfig(AppConfig):
    name = "games.chevalet.lexicons"
    verbose_name = _("Lexiques")
