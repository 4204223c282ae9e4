from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.shared.http import action_view
from accounts.shared.refusals import Refusal

View = Callable[..., HttpResponse]

lobby_action = action_view(back_to="duplicate:lobby")


def guarded(view: View) -> View:
    """Mark a page that may be refused. The player then reads why at a closed door."""

    @wraps(view)
    def explained(*args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(*args, **kwargs)
        except Refusal as refusal:
            if refusal.code in ("no_such_game", "not_found"):
                raise Http404 from refusal
            raise PermissionDenied(refusal.message) from refusal

    return never_cache(explained)
