"""What the site adds to allauth's second step: requiring it of staff, and lifting it."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import AccessSettings, Player
from accounts.shared.refusals import Refusal

CODE_GIVEN_BY = "second_step_of"
# With these, a password alone could undo or replace the second step.
GUARDED_PAGES = (
    "mfa_deactivate_totp",
    "mfa_view_recovery_codes",
    "mfa_download_recovery_codes",
    "mfa_generate_recovery_codes",
)


def is_enabled(player: Player) -> bool:
    return bool(Authenticator.objects.filter(user=player, type=Authenticator.Type.TOTP).exists())


def is_required(player: Player) -> bool:
    return player.is_staff and AccessSettings.get_solo().staff_need_two_factor


@transaction.atomic
def disable(player: Player) -> None:
    """Let in, by password alone, someone who has lost both phone and recovery codes."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if not is_enabled(player):
        message = _("%(player)s n’utilise pas la connexion en deux étapes.")
        raise Refusal("no_two_factor", message % {"player": player})
    Authenticator.objects.filter(user=player).delete()


def note_code_given(request: HttpRequest, user: Player, **signal: Any) -> None:
    request.session[CODE_GIVEN_BY] = user.pk


class TwoFactorMiddleware(MiddlewareMixin):
    """Guard the admin and the desk. A session older than the second step has given no code."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route is not None
        is_admin = route.app_name in ("admin", "desk") and route.url_name != "logout"
        if not is_admin and route.url_name not in GUARDED_PAGES:
            return None
        if not isinstance(player := request.user, Player):
            return None
        if is_enabled(player):
            if request.session.get(CODE_GIVEN_BY) != player.pk:
                return redirect_to_login(request.get_full_path(), "mfa_reauthenticate")
        elif is_admin and is_required(player):
            messages.info(
                request, _("Activez la connexion en deux étapes pour administrer le site.")
            )
            return redirect("mfa_index")
        return None
