"""The answer to a request that found no thread. It reads nothing, and costs next to nothing."""

import json
import secrets
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.api.errors import error_of
from accounts.shared.refusals import Refusal
from games.consumers.handshake import browser_language

# At random, so that those turned away together do not come back together.
SECONDS_BEFORE_RETRY = range(5, 21)


async def send_busy(scope: Any, send: Any) -> None:
    seconds, language = secrets.choice(SECONDS_BEFORE_RETRY), browser_language(scope)
    headers = {"retry-after": str(seconds), "cache-control": "no-store"}
    if scope["path"].startswith("/api/"):
        body, headers["content-type"] = _error(language, seconds), "application/json"
    else:
        # A browser would send a form again as a GET, without its fields.
        if is_retried := scope["method"] == "GET":
            headers["refresh"] = str(seconds)
        body, headers["content-type"] = _page(language, is_retried), "text/html; charset=utf-8"
    headers["content-length"] = str(len(body))
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 503, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


@cache
def _page(language: str, is_retried: bool) -> bytes:
    with translation.override(language):
        return render_to_string("busy.html", {"is_retried": is_retried}).encode()


@cache
def _error(language: str, seconds: int) -> bytes:
    with translation.override(language):
        message = _("Le site est très demandé. Rien n’a été fait : réessayez dans un instant.")
    error = error_of(Refusal("busy", message, retry_after=seconds))
    return json.dumps({"error": error}, ensure_ascii=False).encode()
