from .environment import env

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("VEILLEE_MAIL_FROM", "veillee@localhost")
# Where links in e-mails lead. `serve` fills in its own address if this is empty.
SITE_URL = env.str("VEILLEE_SITE_URL", "").rstrip("/")
