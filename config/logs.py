"""One line of JSON for each event, or plain text for a terminal. Both hide secrets."""

import json
import logging
import re
from datetime import UTC, datetime

from django.conf import settings

HIDDEN = "[hidden]"
# Django logs a refused request's path, and the searches below would take seconds on a huge one.
LONG_LINE = re.compile(r"^(.{2000}).+", re.MULTILINE)
# In each, the secret follows the first group.
SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(://[^/:@\s]*:)[^@\s]+(?=@)",
        r"(/(?:reset/key|confirm-email|invitation|setup|unsubscribe)/)[^/\s]+",
        r"(\bBearer )[\w.~+/=-]+",
        r"(\bveillee_)[a-z0-9]{40}",
        r"((?:password|token|sessionid|invitation|\bcode|\bkey)\w*=)[^&;,\s\"']+",
        r"((?<![\w.+-]))[\w.+-]+(?=@[\w-]+\.[a-z])",
    )
]


def without_secrets(text: str) -> str:
    """Hide the site's key and passwords, personal links and keys, and e-mail addresses."""
    database_password = settings.DATABASES["default"].get("PASSWORD")
    for secret in (settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD, database_password):
        # Hiding a short one would garble ordinary words, and so give it away.
        if secret and len(secret) > 8:
            text = text.replace(secret, HIDDEN)
    text = LONG_LINE.sub(r"\1…", text)
    for pattern in SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": without_secrets(record.getMessage()),
        }
        if status := getattr(record, "status_code", None):
            event["status"] = status
        if record.exc_info:
            event["exception"] = without_secrets(self.formatException(record.exc_info))
        return json.dumps(event, ensure_ascii=False)
