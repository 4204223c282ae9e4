import sys

from . import variables

_format = variables.choice(
    "VEILLEE_LOG_FORMAT", ("json", "text"), default="text" if sys.stderr.isatty() else "json"
)
_level = variables.choice("VEILLEE_LOG_LEVEL", ("info", "warning", "error"), "warning").upper()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "config.logs.JsonFormatter"},
        "text": {"()": "config.logs.TextFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["console"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A visitor's 403 or 404 is no fault of the site.
        "django.request": {"level": "ERROR"},
        "championship": {"level": "INFO"},
        "config": {"level": "INFO"},
    },
}
