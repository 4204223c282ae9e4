"""What the request that opened a socket says."""

from typing import Any

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request


def header(scope: Any, name: str) -> str:
    value: bytes = dict(scope["headers"]).get(name.encode(), b"")
    return value.decode("latin-1")


def browser_language(scope: Any) -> str:
    """Choose as Django does for a page: its cookie, else Accept-Language, else French."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, "cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, "accept-language")
    return get_language_from_request(request)
