from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import JavaScriptCatalog

from accounts.views import wallet

from . import views

admin.site.site_title = "Veillée"
admin.site.index_template = "admin/dashboard.html"
admin.site.enable_nav_sidebar = False
admin.site.index_title = _("Aujourd’hui")
admin.site.site_header = _("Administration de Veillée")

urlpatterns = [
    path("", views.home, name="home"),
    path("notices/", views.notices, name="notices"),
    path("notices/dismiss/", views.dismiss_notices, name="dismiss_notices"),
    path("accounts/", include("allauth.urls")),
    path("preferences/", include("accounts.urls")),
    path("preferences/api/", include("accounts.api.urls")),
    path("players/", include("accounts.profiles.urls")),
    path("wallet/", wallet, name="wallet"),
    path("games/", include("games.urls")),
    path("freecell/", include("games.freecell.urls")),
    path("chevalet/", include("games.chevalet.urls")),
    path("chevalet/", include("games.chevalet.analysis.urls")),
    path("chevalet/", include("games.chevalet.ratings.urls")),
    path("words/", include("games.chevalet.lexicons.urls")),
    path("championship/", include("championship.urls")),
    path("api/v1/", include("config.api_urls")),
    path("admin/", admin.site.urls),
    path(
        "translations.js",
        login_not_required(JavaScriptCatalog.as_view(packages=["config"])),
        name="translations",
    ),
]
