from itertools import groupby
from operator import itemgetter

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.shared.http import PlayerRequest, SiteRequest
from accounts.shared.refusals import Refusal
from games.chevalet.engine.spelling import fold, is_playable

from . import proposals
from .entries import SHORT_LENGTHS, Entry, words_of_length
from .forms import CheckForm
from .models import WordList


@login_not_required
def checker(request: HttpRequest) -> HttpResponse:
    form = CheckForm(request.GET)
    word_list = form.chosen_list()
    if word := form.cleaned_data.get("word"):
        return redirect("lexicons:word", word_list.pk, word)
    return _checker_page(request, word_list, form=form)


@login_not_required
@vary_on_headers("HX-Request")
def word(request: SiteRequest, list_id: int, word: str) -> HttpResponse:
    entry = Entry(fold(word), get_object_or_404(WordList, pk=list_id))
    if not is_playable(entry.word):
        raise Http404
    if request.htmx:
        return render(request, "lexicons/entry.html", {"entry": entry})
    subject = f"{list_id}-{entry.word}"
    return _checker_page(request, entry.word_list, form=CheckForm(), entry=entry, subject=subject)


@login_not_required
def short_words(request: HttpRequest, list_id: int) -> HttpResponse:
    word_list = get_object_or_404(WordList, pk=list_id)
    sections = []
    for length in SHORT_LENGTHS:
        words = words_of_length(length, word_list)
        rows = [(initial, list(row)) for initial, row in groupby(words, itemgetter(0))]
        sections.append({"length": length, "count": len(words), "rows": rows})
    return render(request, "lexicons/short.html", {"word_list": word_list, "sections": sections})


@require_POST
def propose(request: PlayerRequest, list_id: int) -> HttpResponse:
    word_list = get_object_or_404(WordList, pk=list_id)
    try:
        words = proposals.propose(request.user, word_list, request.POST.getlist("word"))
    except Refusal as refusal:
        level, sentence = messages.ERROR, refusal.message
    else:
        thanks = _("Merci, nous examinerons %s.")
        level, sentence = messages.SUCCESS, thanks % ", ".join(words)
    if request.htmx:
        return HttpResponse(sentence, content_type="text/plain; charset=utf-8")
    messages.add_message(request, level, sentence)
    return redirect("lexicons:checker")


def _checker_page(request: HttpRequest, word_list: WordList, **context: object) -> HttpResponse:
    choices = list(WordList.objects.offered())
    if word_list not in choices:
        choices.append(word_list)
    context |= {"word_list": word_list, "choices": choices}
    return render(request, "lexicons/checker.html", context)
