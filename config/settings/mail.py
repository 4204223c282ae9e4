import re
from urllib.parse import urlsplit

import environ

from . import variables

_server = variables.url(
    "EMAIL_URL", list(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587"
)
if _server.startswith("smtp") and not urlsplit(_server).hostname:
    variables.stop("EMAIL_URL", "names no server, as in smtp+tls://user:password@host:587.")
SENDS_MAIL = bool(_server)
_config = environ.Env.email_url_config(_server or "dummymail://")
if _server.startswith("smtp"):
    # django-environ takes smtps:// for STARTTLS. That stays so only on the ports that speak it.
    _is_tls_at_once = bool(
        _config.get("EMAIL_USE_SSL")
        or _config["EMAIL_PORT"] == 465
        or (_server.startswith("smtps:") and _config["EMAIL_PORT"] not in (25, 587, 2525, 2587))
    )
    if _is_tls_at_once:
        _config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
vars().update(_config)
# Django stores each e-mail, and the worker sends it with the backend that EMAIL_URL names.
EMAIL_DELIVERY_BACKEND = _config["EMAIL_BACKEND"]
EMAIL_BACKEND = "accounts.outbox.backend.OutboxBackend" if SENDS_MAIL else EMAIL_DELIVERY_BACKEND
# By kind of e-mail: a function that says, before each try, whether it is still of use.
EMAIL_RELEVANCE_CHECKS = {
    "confirmation": "accounts.login.emails.confirmation_is_relevant",
    "reset": "accounts.login.emails.reset_is_relevant",
    "turn": "games.turn_mail.is_relevant",
}
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = variables.text("VEILLEE_MAIL_FROM", "veillee@localhost")
_address = r"[\w.+'=-]+@[\w.-]+"
_sender = rf'{_address}|(?:"[^"]*" *|[^<>@,;:"]*)<{_address}>'
if not re.fullmatch(_sender, DEFAULT_FROM_EMAIL) or not DEFAULT_FROM_EMAIL.isprintable():
    variables.stop("VEILLEE_MAIL_FROM", f"is {DEFAULT_FROM_EMAIL!r}, which is no e-mail address.")
