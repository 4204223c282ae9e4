"""Apps, pages and languages."""

from zoneinfo import available_timezones

from config.catalogues import compiled_catalogues

from . import variables
from .environment import BASE_DIR, CACHE_DIR

INSTALLED_APPS = [
    "config",
    "accounts",
    "accounts.api",
    "accounts.chat",
    "accounts.collection",
    "accounts.profiles",
    "games",
    "games.freecell",
    "games.chevalet",
    "games.chevalet.analysis",
    "games.chevalet.duplicate",
    "games.chevalet.lexicons",
    "games.chevalet.progress",
    "games.chevalet.ratings",
    "games.chevalet.study",
    "championship",
    "championship.club",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "solo",
    "template_partials",
]

MIDDLEWARE = [
    "config.health.HealthMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.compression.GZipMiddleware",
    # Outside all that set cookies, since a repeat must get them too.
    "config.middleware.repeated_forms.RepeatedFormMiddleware",
    "config.middleware.outages.OutagePageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "accounts.login.stale_forms.StaleFormMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.middleware.languages.LanguageMiddleware",
    "accounts.middleware.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.VisitMiddleware",
    "accounts.login.two_factor.TwoFactorMiddleware",
    "config.middleware.admin_requests.AdminRequestMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
# By name, since the heartbeat that notices it cannot import every app.
ON_CLOCK_SET_BACK = "config.runtime.clock_set_back.rewind_dates"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.mail.context",
                "championship.club.context.club_name",
            ],
        },
    },
]

LANGUAGE_CODE = "fr"
# British, for its dates and its 24-hour clock. Any browser set to English gets it.
LANGUAGES = [("fr", "Français"), ("en-gb", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
try:
    LOCALE_PATHS = [compiled_catalogues(BASE_DIR / "locale", CACHE_DIR / "locale")]
except OSError as _disk_error:
    variables.stop("VEILLEE_DATA_DIR", f"and TMPDIR cannot be written to: {_disk_error.strerror}.")
TIME_ZONE = variables.text("VEILLEE_TIME_ZONE", "Europe/Paris")
if TIME_ZONE != "Europe/Paris" and TIME_ZONE not in available_timezones():
    variables.stop("VEILLEE_TIME_ZONE", f"is {TIME_ZONE!r}. Name a zone, such as Europe/Paris.")
