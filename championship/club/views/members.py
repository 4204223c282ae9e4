"""The desk's pages about members and their cards."""

import csv
import io
from uuid import uuid4

from django.contrib import messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.login import cards
from accounts.models import Player, SignInCode
from accounts.shared.admin_base import ConfirmationForm
from accounts.shared.http import PlayerRequest, cleaned, is_loopback, posted, shareable_address
from accounts.shared.refusals import Refusal
from games.referees import Json

from .. import members
from ..forms import ListForm
from ..lists import BadList, read_names, rows_of_file, rows_of_text
from ..lists.files import MOST_BYTES, MOST_ROWS, Rows
from .base import desk_action, organiser_required

# A form may have a thousand fields.
MOST_CARDS_AT_ONCE = MOST_DOUBTS_SHOWN = 400
CARDS_A_PAGE = 8


def members_with_cards() -> QuerySet[Player]:
    own = SignInCode.objects.cards().filter(player=OuterRef("pk"))
    return members.members().annotate(has_card=Exists(own))


@organiser_required
def add(request: PlayerRequest) -> HttpResponse:
    """Read a list, and show what would be done. Nothing is."""
    form = ListForm(posted(request), request.FILES or None)
    context: Json = {"form": form}
    if form.is_valid():
        text, file, order = (form.cleaned_data[name] for name in ("text", "file", "order"))
        try:
            sheets = rows_of_file(file.read(MOST_BYTES + 1)) if file else [rows_of_text(text)]
        except BadList as error:
            context["refusal"] = str(error)
        else:
            if entries := read_names(sheets, order):
                plan = members.plan_for(entries)
                context |= {
                    "plan": plan,
                    "names": "\n".join(plan.names),
                    "doubts": plan.ambiguous[:MOST_DOUBTS_SHOWN],
                    # To be read again in another order. A browser will not send the file twice.
                    "source": _as_text(sheets) if file else text,
                    "order": order,
                }
            else:
                context["refusal"] = _("Aucun nom n’a été trouvé.")
    return render(request, "desk/add_members.html", context)


def _as_text(sheets: list[Rows]) -> str:
    entries = read_names(sheets)
    rows = next((rows for rows in sheets if read_names([rows]) == entries), [])
    text = io.StringIO()
    for row in rows:
        # A sheet's rows come padded. One empty cell stays, which tells the separator.
        width = max((index + 1 for index, cell in enumerate(row) if cell), default=1)
        csv.writer(text, delimiter="\t").writerow([*row[:width], ""])
    return text.getvalue()


@desk_action
def enrol(request: PlayerRequest) -> HttpResponse:
    typed = [*request.POST.get("names", "").splitlines(), *request.POST.getlist("mended")]
    created, refused = 0, []
    for name in list(filter(str.strip, typed))[:MOST_ROWS]:
        try:
            created += members.enrol(name.replace("\0", ""), by=request.user)
        except Refusal as refusal:
            refused.append(name)
            messages.error(request, refusal.message)
    done = ngettext("%d compte a été créé.", "%d comptes ont été créés.", created)
    messages.success(request, done % created if created else _("Aucun compte n’était à créer."))
    if refused:
        form = ListForm(initial={"text": "\n".join(refused)})
        return render(request, "desk/add_members.html", {"form": form})
    return redirect("desk:cards")


@organiser_required
def print_cards(request: PlayerRequest) -> HttpResponse:
    everyone = members_with_cards().filter(is_staff=False, is_active=True)
    if request.method == "POST":
        ticked = set(request.POST.getlist("member"))
        chosen = [player for player in everyone if str(player.pk) in ticked]
        try:
            return _cards_page(request, chosen)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("desk:cards")
    listed = sorted(everyone, key=lambda player: player.has_card)  # type: ignore[attr-defined]
    context = {"members": listed, "most": MOST_CARDS_AT_ONCE, "request_id": uuid4()}
    return render(request, "desk/choose_cards.html", context | _card_link(request))


def _cards_page(request: PlayerRequest, chosen: list[Player]) -> HttpResponse:
    allowed = []
    for player in chosen:
        try:
            cards.check_may_use_codes(player)
        except Refusal as refusal:
            messages.warning(request, refusal.message)
        else:
            allowed.append(player)
    if not allowed:
        raise Refusal("invalid", _("Cochez au moins un membre qui puisse avoir une carte."))
    codes = cards.issue_cards(allowed, by=request.user, request_id=_request_id(request))
    printed = [(player, codes[player]) for player in allowed]
    pages = [printed[at : at + CARDS_A_PAGE] for at in range(0, len(printed), CARDS_A_PAGE)]
    return render(request, "desk/cards.html", {"pages": pages, **_card_link(request)})


@organiser_required
def member(request: PlayerRequest, member_id: int) -> HttpResponse:
    player = get_object_or_404(members_with_cards(), pk=member_id)
    return render(request, "desk/member.html", {"member": player, "request_id": uuid4()})


@desk_action
def reconnect(request: PlayerRequest, member_id: int) -> HttpResponse:
    player = get_object_or_404(members.members(), pk=member_id)
    code = cards.issue_one_use_code(player, by=request.user, request_id=_request_id(request))
    context = {"member": player, "code": code, "minutes": cards.ONE_USE_LASTS.seconds // 60}
    return render(request, "desk/code.html", context | _card_link(request))


@desk_action
def revoke(request: PlayerRequest, member_id: int) -> HttpResponse:
    cards.revoke_codes(
        player := get_object_or_404(members.members(), pk=member_id), by=request.user
    )
    messages.success(request, _("%s : sa carte ne sert plus.") % player)
    return redirect("desk:member", member_id)


@desk_action
def remove(request: PlayerRequest, member_id: int) -> HttpResponse:
    if player := members.members().filter(pk=member_id).first():
        members.strike_off(player, by=request.user)
        messages.success(request, _("%s n’est plus dans la liste des membres.") % player)
    return redirect("desk:home")


def _request_id(request: PlayerRequest) -> str:
    return str(cleaned(ConfirmationForm(request.POST))["request_id"])


def _card_link(request: PlayerRequest) -> Json:
    address = shareable_address(request, reverse("account_card"))
    return {"address": address, "is_local": is_loopback(address)}
