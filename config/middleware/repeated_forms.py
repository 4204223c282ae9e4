"""A browser that sends a form twice gets the first answer twice, and the view runs once.

At a double click it drops the first answer, with its cookies and its message. Running the view
again would start a second game, or say that the name just registered is taken.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import salted_hmac
from redis import RedisError

logger = logging.getLogger(__name__)

UNDER_WAY = "under way"
# Longer, and someone who went back to the form on purpose would be taken for a double click.
SECONDS_REMEMBERED = 10
# In case the process dies before it answers.
SECONDS_UNDER_WAY = 60
# A repeat holds one of few threads while it waits.
MOST_PAUSES, SECONDS_A_PAUSE = 200, 0.05


class RepeatedFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_browsers_form(request):
            return self.get_response(request)
        key = _key_of(request)
        try:
            if answer := _claim_or_await(key, request):
                return answer
        except RedisError as error:
            logger.warning("A form was not checked for a repeat: %s", error)
            return self.get_response(request)
        response = self.get_response(request)
        with suppress(RedisError):
            if response.status_code == HttpResponseRedirect.status_code:
                cache.set(key, response, SECONDS_REMEMBERED)
            else:
                # A form with its errors, or a page with a secret that must not be stored.
                cache.delete(key)
        return response


def _is_a_browsers_form(request: HttpRequest) -> bool:
    """Not htmx's or a program's, which may mean to send the same thing again."""
    return (
        request.method == "POST"
        and request.content_type == "application/x-www-form-urlencoded"
        and "text/html" in request.headers.get("Accept", "")
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and b"csrfmiddlewaretoken=" in request.body
    )


def _key_of(request: HttpRequest) -> str:
    # Django masks the token anew for each page, so the body tells one page from the next.
    browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
    form = repr((browser, request.get_full_path(), request.body))
    return f"form:{salted_hmac(__name__, form, algorithm='sha256').hexdigest()}"


def _claim_or_await(key: str, request: HttpRequest) -> HttpResponse | None:
    """Return the answer to a repeat, or None if this request is the one to run."""
    for _ in range(MOST_PAUSES):
        if cache.add(key, UNDER_WAY, SECONDS_UNDER_WAY):
            return None
        if isinstance(answer := cache.get(key), HttpResponse):
            return answer
        time.sleep(SECONDS_A_PAUSE)
    with translation.override(translation.get_language_from_request(request)):
        return HttpResponse(render_to_string("409.html"), status=409)
