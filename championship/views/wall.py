from datetime import date

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.chat import writing
from accounts.chat.models import WallPhrase
from accounts.chat.reading import lines_of
from accounts.login.stale_forms import page_of_form
from accounts.models import Player
from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal
from championship import wall
from games.referees import Json

LINES_A_PAGE = 50


def wall_context(player: Player, evening: date) -> Json:
    return {
        "evening": evening,
        "may_read": wall.may_read(player),
        "is_open": wall.is_open(evening),
        "phrases": WallPhrase.choices,
    }


def whole_wall(request: PlayerRequest, day: str) -> HttpResponse:
    """A refused message comes back here, with its text."""
    try:
        evening = wall.evening_with(day)
    except Refusal:
        raise Http404 from None
    if request.method == "POST":
        phrase = request.POST.get("phrase", "")
        try:
            text = "" if phrase else request.POST.get("text", "")
            wall.write(request.user, evening, phrase=phrase, text=text)
            return redirect(f"{page_of_form(request)}#wall")
        except Refusal as refusal:
            messages.error(request, refusal.message)
    context: Json = {"wall": wall_context(request.user, evening), "draft": request.POST.get("text")}
    if context["wall"]["may_read"]:
        pages = Paginator(wall.messages_on(evening, request.user), LINES_A_PAGE)
        page = pages.get_page(request.GET.get("page"))
        context |= {"page": page, "lines": lines_of(page.object_list)}  # type: ignore[arg-type]
    return render(request, "championship/wall.html", context)


@require_POST
def withdraw(request: PlayerRequest, message_id: int) -> HttpResponse:
    try:
        writing.withdraw(request.user, message_id)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(page_of_form(request))
    return redirect(f"{page_of_form(request)}#wall")


@require_POST
def report(request: PlayerRequest, message_id: int) -> HttpResponse:
    try:
        writing.report(request.user, message_id)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        thanks = _("Merci, l’équipe lira ce message. Le profil de son auteur permet de le bloquer.")
        messages.success(request, thanks)
    return redirect(page_of_form(request))
