"""What players and the log get while the disk is full or read-only, or a server is away."""

import json
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.middleware import BaseMiddleware
from django.core.signals import got_request_exception
from django.db import Error, InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from redis import RedisError

from accounts.api.errors import error_of
from accounts.shared.outages import (
    SECONDS_TO_RETRY,
    disk_refusal,
    disk_trouble,
    is_server_away,
    refusal_for,
)
from accounts.shared.refusals import Refusal
from config.health.disk import data_folder_trouble

logger = logging.getLogger(__name__)

TRY_AGAIN_LATER = 1013
API = "/api/v1/"
# Those that would write a traceback for each request, sweep or task of an outage.
NOISY_LOGGERS = ("django.request", "django.db.backends.base", "celery.app.trace", "games.sweeping")


class OutageMiddleware(BaseMiddleware):
    """Close a socket that needs a server or a disk that fails. Its page comes back, and resends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        try:
            await super().__call__(scope, receive, send)
        except (Error, RedisError) as error:
            is_disk = disk_trouble(error)
            is_operational = isinstance(error, OperationalError | InterfaceError | RedisError)
            if not (is_disk or is_operational or is_server_away(error)):
                raise
            logger.warning("A socket was closed: %s", _first_line(error))
            # The page may have left first, or not have been accepted yet.
            with suppress(OSError, RuntimeError):
                if is_disk:
                    await send({"type": "websocket.send", "text": _disk_message(scope["path"])})
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})


def _disk_message(path: str) -> str:
    refusal = disk_refusal()
    if path.startswith(API):
        return json.dumps({"error": error_of(refusal)})
    return json.dumps({"refusal": {"code": refusal.code, "message": refusal.message}})


class OutagePageMiddleware:
    """Answer 503 and a plain page, whether it is the view or another middleware that fails."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        log_outages_in_one_line()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if refusal := getattr(request, "outage", None):
            return _unavailable(request, refusal)
        # Django takes any session that it could not save for one that was deleted meanwhile.
        if response.status_code == 400 and request.session.modified and data_folder_trouble():
            return _unavailable(request, disk_refusal())
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if refusal := refusal_for(error):
            logger.warning("A page was refused: %s", _first_line(error))
            return _unavailable(request, refusal)
        return None


@receiver(got_request_exception)
def _note_outage(request: Any, **signal: Any) -> None:
    """A middleware's error reaches the others as a 500, with nothing of its cause."""
    if request is not None:
        language = getattr(request, "LANGUAGE_CODE", None)
        with translation.override(language or translation.get_language_from_request(request)):
            request.outage = refusal_for(sys.exception())
            request.LANGUAGE_CODE = translation.get_language()


def _unavailable(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith(API):
        response = JsonResponse({"error": error_of(refusal)}, status=503)
    else:
        # Without the request, whose player is in the database.
        with translation.override(request.LANGUAGE_CODE):
            page = render_to_string("503.html", {"message": refusal.message})
        response = HttpResponse(page, status=503)
        if request.method == "GET":
            response["Refresh"] = SECONDS_TO_RETRY
    response["Retry-After"] = SECONDS_TO_RETRY
    add_never_cache_headers(response)
    return response


def log_outages_in_one_line() -> None:
    for name in NOISY_LOGGERS:
        logging.getLogger(name).addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if error and (disk_trouble(error) or is_server_away(error)):
        record.msg, record.args = f"{record.getMessage()} ({_first_line(error)})", None
        record.exc_info = None
    return True


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]
