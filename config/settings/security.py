"""The site's address, its secret, and what browsers are told to allow."""

import re
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from config.secret import kept_secret

from . import variables
from .environment import DATA_DIR

_key_file = DATA_DIR / "secret-key"
try:
    SECRET_KEY = variables.text("VEILLEE_SECRET_KEY") or kept_secret(_key_file)
except OSError as _key_error:
    variables.stop("VEILLEE_DATA_DIR", f"cannot keep {_key_file}: {_key_error.strerror}.")
if len(SECRET_KEY) < 32 and not variables.text("VEILLEE_SECRET_KEY"):
    variables.stop(str(_key_file), "is damaged. Delete it: players will have to log in again.")
if len(SECRET_KEY) < 32:
    variables.stop("VEILLEE_SECRET_KEY", "is too short. Make one with `openssl rand -hex 32`.")

# Where links in e-mails lead. `serve` fills in its own address if this is empty.
SITE_URL = variables.url("VEILLEE_SITE_URL", ("http", "https"), "https://example.org").rstrip("/")
if SITE_URL and not re.fullmatch(r"https?://[^/?#@\s]+", SITE_URL):
    variables.stop("VEILLEE_SITE_URL", "must be a bare address, such as https://example.org.")
if not SITE_URL.isascii():
    variables.stop("VEILLEE_SITE_URL", "must spell an accented name in its xn-- form.")
_own_name = re.sub(r":\d+$", "", urlsplit(SITE_URL).netloc)
_is_https = SITE_URL.startswith("https:")

LISTED_HOSTS = variables.text("VEILLEE_ALLOWED_HOSTS").replace(",", " ").split()
for _name in LISTED_HOSTS:
    if not re.fullmatch(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+\]", _name, re.IGNORECASE):
        variables.stop("VEILLEE_ALLOWED_HOSTS", f"holds {_name!r}: give no scheme, port or path.")
ALLOWED_HOSTS = [*(LISTED_HOSTS or ["localhost", "127.0.0.1", "[::1]"]), *filter(None, [_own_name])]

# How many reverse proxies stand before the site, each adding to X-Forwarded-For.
PROXY_COUNT = variables.count("VEILLEE_PROXY_COUNT", default=int(_is_https))
if _is_https and not PROXY_COUNT:
    variables.stop("VEILLEE_PROXY_COUNT", "cannot be 0: only a proxy can serve an https address.")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _is_https
LANGUAGE_COOKIE_SECURE = _is_https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _is_https else 0
# HSTS for subdomains, and preloading, would bind the owner's other sites, for years.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # The QR code of two-factor login, and the icons of the API's docs.
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
