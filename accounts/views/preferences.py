from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts.blocks import another_player
from accounts.blocks import block as block_player
from accounts.email_addresses import confirmed_address, pending_address
from accounts.forms import NameForm, PreferencesForm
from accounts.login import two_factor
from accounts.login.emails import last_confirmation
from accounts.mail import player_of_unsubscribe_token
from accounts.models import Player, TokenSettings
from accounts.shared.http import PlayerRequest, action_view, cleaned, posted

ENTRIES_A_PAGE = 30


def wallet(request: PlayerRequest) -> HttpResponse:
    entries = Paginator(request.user.wallet.entries.order_by("-pk"), ENTRIES_A_PAGE)
    context = {
        "entries": entries.get_page(request.GET.get("page")),
        "terms": TokenSettings.get_solo(),
    }
    return render(request, "accounts/wallet.html", context)


def preferences(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = PreferencesForm(posted(request), instance=player)
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.fields)
        messages.success(request, _("Vos préférences sont enregistrées."))
        return redirect("accounts:preferences")
    pending = pending_address(player)
    context = {
        "form": form,
        "blocked": player.blocked.order_by("name_key"),
        "confirmed_address": confirmed_address(player),
        "pending_address": pending,
        "confirmation": last_confirmation(player, pending) if pending else None,
        "has_card": player.sign_in_codes.cards().exists(),
        "has_two_factor": two_factor.is_enabled(player),
    }
    return render(request, "accounts/preferences.html", context)


@action_view(back_to="accounts:preferences")
def block(request: PlayerRequest) -> HttpResponse:
    return block_and_confirm(
        request, another_player(request.user, **cleaned(NameForm(request.POST)))
    )


def block_and_confirm(request: PlayerRequest, other: Player) -> HttpResponse:
    block_player(request.user, other)
    messages.success(request, _("%s ne peut plus vous défier ni s’asseoir à votre table.") % other)
    return redirect("accounts:preferences")


@action_view(back_to="accounts:preferences")
def unblock(request: PlayerRequest, player_id: int) -> HttpResponse:
    request.user.blocked.remove(*request.user.blocked.filter(pk=player_id))
    return redirect("accounts:preferences")


# The signed link authenticates the request, and mail programs post to it without a cookie.
@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player = player_of_unsubscribe_token(token)
    if player is None:
        raise Http404
    if request.method == "POST":
        player.wants_turn_mail = False
        player.save(update_fields=["wants_turn_mail"])
    return render(request, "accounts/unsubscribe.html", {"player": player})
