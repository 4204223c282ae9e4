from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from .models import Club


def club_name(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """A template calls it, so a page that shows no name makes no query."""
    return {"club_name": cache(Club.current_name)}
