from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import JavaScriptCatalog

from accounts.views import wallet

from .middleware.languages import set_language
from .views import about, home, rules, setup

admin.site.site_title = "Veillée"
admin.site.index_template = "admin/dashboard.html"
admin.site.enable_nav_sidebar = False
admin.site.index_title = _("Aujourd’hui")
admin.site.site_header = _("Administration de Veillée")

urlpatterns = [
    path("", home.home, name="home"),
    path("company/", home.company, name="company"),
    path("notices/", home.notices, name="notices"),
    path("notices/dismiss/", home.dismiss_notices, name="dismiss_notices"),
    path("rules/freecell/", rules.freecell, name="freecell_rules"),
    path("rules/chevalet/", rules.chevalet, name="chevalet_rules"),
    path("rules/duplicate/", rules.duplicate, name="duplicate_rules"),
    path("rules/championship/", rules.championship, name="championship_rules"),
    path("legal/", about.legal_notice, name="legal_notice"),
    path("privacy/", about.privacy, name="privacy"),
    path("manifest.webmanifest", about.manifest, name="manifest"),
    path("language/", set_language, name="set_language"),
    path("accounts/", include("accounts.login.urls")),
    path("preferences/", include("accounts.urls")),
    path("preferences/api/", include("accounts.api.urls")),
    path("players/", include("accounts.profiles.urls")),
    path("wallet/", wallet, name="wallet"),
    path("collection/", include("config.collection_urls")),
    path("games/", include("games.urls")),
    path("freecell/", include("games.freecell.urls")),
    path("chevalet/", include("games.chevalet.urls")),
    path("chevalet/", include("games.chevalet.analysis.urls")),
    path("chevalet/", include("games.chevalet.progress.urls")),
    path("chevalet/", include("games.chevalet.ratings.urls")),
    path("duplicate/", include("games.chevalet.duplicate.urls")),
    path("words/", include("games.chevalet.lexicons.urls")),
    path("study/", include("games.chevalet.study.urls")),
    path("championship/", include("championship.urls")),
    path("club/", include("championship.club.urls")),
    path("desk/", include("config.desk_urls")),
    path("setup/<slug:token>/", setup.setup, name="setup"),
    path("api/v1/", include("config.api_urls")),
    path("admin/", admin.site.urls),
    path(
        "translations.js",
        login_not_required(JavaScriptCatalog.as_view(packages=["config"])),
        name="translations",
    ),
]
