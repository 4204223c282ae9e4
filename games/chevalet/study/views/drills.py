from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, retarget

from accounts.shared.http import PlayerRequest, cleaned
from accounts.shared.refusals import Refusal
from games.chevalet.engine import FRENCH

from .. import drills
from ..decks import Deck, deck_named
from ..sections import Word, with_hooks

# After these the rack on the page is still the one to solve.
PASSING_REFUSALS = ("invalid", "not_on_rack", "throttled")


class TryForm(forms.Form):
    rack = forms.CharField(max_length=15)
    number = forms.IntegerField(min_value=1)


@require_safe
@never_cache
def drill(request: PlayerRequest, deck: str) -> HttpResponse:
    chosen = deck_named(deck)
    try:
        context = _context(request, chosen, drills.deal(request.user, chosen))
    except Refusal as refusal:
        context = {"deck": chosen, "refusal": refusal}
    return render(request, "study/drill.html", context)


@require_POST
def guess(request: PlayerRequest, deck: str) -> HttpResponse:
    return _act(request, deck_named(deck), drills.guess, word=request.POST.get("word", ""))


@require_POST
def give_up(request: PlayerRequest, deck: str) -> HttpResponse:
    return _act(request, deck_named(deck), drills.give_up)


def _act(
    request: PlayerRequest, deck: Deck, action: Callable[..., drills.Drill], **values: str
) -> HttpResponse:
    try:
        drill = action(request.user, deck, **cleaned(TryForm(request.POST)), **values)
    except Refusal as refusal:
        return _explain(request, deck, refusal)
    context = _context(request, deck, drill)
    if not request.htmx:
        return render(request, "study/drill.html", context)
    if drill.card.is_graded:
        return retarget(render(request, "study/drill.html#drill", context), "#drill")
    return render(request, "study/drill.html#update", context)


def _explain(request: PlayerRequest, deck: Deck, refusal: Refusal) -> HttpResponse:
    if request.htmx and refusal.code in PASSING_REFUSALS:
        return render(request, "study/drill.html#verdict", {"refusal": refusal})
    # The page says by itself that it is closed.
    if refusal.code != "study_closed":
        messages.error(request, refusal.message)
    return HttpResponseClientRefresh() if request.htmx else redirect("study:drill", deck.value)


def _context(request: PlayerRequest, deck: Deck, drill: drills.Drill | None) -> dict[str, Any]:
    context = {"deck": deck, "drill": drill, "progress": drills.progress_in(deck, request.user)}
    if drill is None:
        return context

    def shown(words: list[str]) -> list[Word]:
        return [with_hooks(Word(it, [(it, False)]), drill.word_list.lexicon) for it in words]

    return context | {
        "word_list": drill.word_list,
        "tiles": [(letter, FRENCH.values[letter]) for letter in drill.card.rack],
        "found": shown(drill.found),
        "missed": shown(drill.missed or []),
    }
