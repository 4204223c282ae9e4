import environ

from . import variables

_server = variables.url(
    "EMAIL_URL", list(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587"
)
SENDS_MAIL = bool(_server)
vars().update(environ.Env.email_url_config(_server or "dummymail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = variables.text("VEILLEE_MAIL_FROM", "veillee@localhost")
if "@" not in DEFAULT_FROM_EMAIL or not DEFAULT_FROM_EMAIL.isprintable():
    variables.stop("VEILLEE_MAIL_FROM", f"is {DEFAULT_FROM_EMAIL!r}, which is no e-mail address.")
