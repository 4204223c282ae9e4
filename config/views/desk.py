"""The organiser's one page, and what on it is not the club app's."""

import tempfile
from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.privacy import flags
from accounts.shared.http import PlayerRequest, cleaned
from accounts.shared.staff_log import log
from championship.club.models import Club
from championship.club.views.base import desk_action, organiser_required
from championship.club.views.desk import desk_context
from config.backups.writing import timestamp, write_backup
from config.models import Notice
from games.chevalet.lexicons import proposals
from games.chevalet.lexicons.models import Proposal, Verdict
from games.chevalet.lexicons.reviews import Review, written_inflections

WORDS_SHOWN = 10
BYTES_A_CHUNK = 1024 * 1024


class NoticeForm(forms.ModelForm[Notice]):
    class Meta:
        model = Notice
        fields = ("french", "last_day")
        widgets = {  # noqa: RUF012
            "french": forms.Textarea({"rows": 4}),
            "last_day": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ("name",)


@organiser_required
def home(request: PlayerRequest) -> HttpResponse:
    pending = Proposal.objects.pending()
    words = pending.annotate(requests=Count("players")).order_by("-requests", "word")
    context = {
        **desk_context(request),
        "words": [Review(it) for it in words[:WORDS_SHOWN]],
        "more_words": max(0, pending.count() - WORDS_SHOWN),
        "notice_form": NoticeForm(instance=Notice.get_solo(), label_suffix=""),
        "club_form": ClubForm(instance=Club.get_solo(), label_suffix="", auto_id="club-%s"),
    }
    return render(request, "desk/home.html", context)


@desk_action
@permission_required("lexicons.change_proposal", raise_exception=True)
def decide(request: PlayerRequest, proposal_id: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id)
    verdict = Verdict.ACCEPTED if "accept" in request.POST else Verdict.REJECTED
    if proposal.verdict != verdict:
        written = written_inflections(request.POST, [proposal], verdict)
        proposals.decide(request.user, [proposal], verdict, written)
        log(request.user, proposal, str(verdict.label))
    messages.success(request, f"{proposal.word} : {verdict.label}.")
    return redirect(reverse("desk:home", fragment="words"))


@desk_action
@permission_required("config.change_notice", raise_exception=True)
def notice(request: PlayerRequest) -> HttpResponse:
    form = NoticeForm(request.POST, instance=Notice.get_solo())
    if not form.is_valid():
        return render(request, "desk/form.html", {"form": form, "title": _("Le mot de l’équipe")})
    if form.has_changed():
        if "french" in form.changed_data:
            # Or English readers would go on reading the notice that it replaces.
            form.instance.english = ""
        flags.clear_outdated(form.save())
        log(request.user, form.instance, _("Modifié depuis le bureau"))
    is_shown = form.instance.is_shown
    done = _("Ce mot est affiché sur l’accueil.") if is_shown else _("Aucun mot n’est affiché.")
    messages.success(request, done)
    return redirect("desk:home")


@desk_action
def rename(request: PlayerRequest) -> HttpResponse:
    _check_is_owner(request)
    cleaned(form := ClubForm(request.POST, instance=Club.get_solo()))
    if form.has_changed():
        log(request.user, form.save(), _("Modifié depuis le bureau"))
    return redirect("desk:home")


@require_POST
@organiser_required
def backup(request: PlayerRequest) -> HttpResponseBase:
    """It holds every secret of the site, so it is for an owner alone."""
    _check_is_owner(request)
    # Nameless, so nothing is left if the download is cut.
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
    write_backup(file)
    log(request.user, Club.get_solo(), _("Sauvegarde téléchargée"))
    disposition = content_disposition_header(True, f"veillee-{timestamp()}.zip")
    headers = {"Content-Disposition": disposition, "Content-Length": file.tell()}
    return StreamingHttpResponse(_in_chunks(file), content_type="application/zip", headers=headers)


async def _in_chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    # Under ASGI, Django's FileResponse would read the whole file into memory.
    with file:
        file.seek(0)
        while chunk := await sync_to_async(file.read)(BYTES_A_CHUNK):
            yield chunk


def _check_is_owner(request: PlayerRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Seul le propriétaire du site peut faire cela."))
