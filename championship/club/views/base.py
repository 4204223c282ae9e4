from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.shared.http import PlayerRequest, action_view
from accounts.shared.staff import may_run_club

View = Callable[..., Any]


def organiser_required(view: View) -> View:
    @wraps(view)
    def guarded(request: PlayerRequest, /, **route: Any) -> Any:
        if not may_run_club(request.user):
            raise PermissionDenied(_("Le bureau est réservé aux bénévoles du club."))
        return view(request, **route)

    return never_cache(guarded)


def desk_action(view: View) -> View:
    """Mark a POST view. If its action is refused, the organiser reads why on the desk."""
    return organiser_required(action_view(back_to="desk:home")(view))
