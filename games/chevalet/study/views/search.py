from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.shared.http import PlayerRequest
from accounts.shared.refusals import Refusal
from games.chevalet.engine import FRENCH, Lexicon
from games.chevalet.engine.finder.typed import LONGEST_TEXT
from games.chevalet.lexicons.models import WordList

from ..access import admit
from ..decks import Deck
from ..drills import progress_in
from ..searches import DEAR_LETTERS, Answer, ask
from ..sections import PAGE, PREVIEW, section_of


@require_safe
def search(request: PlayerRequest) -> HttpResponse:
    typed, choices = request.GET.get("q", "").strip(), list(WordList.objects.offered())
    asked = request.GET.get("word_list")
    word_list = next((it for it in choices if str(it.pk) == asked), choices[0])
    context: dict[str, Any] = {
        "typed": typed[:LONGEST_TEXT],
        "word_list": word_list,
        "choices": choices,
        "dear_letters": [(letter, FRENCH.values[letter]) for letter in DEAR_LETTERS],
    }
    try:
        if typed:
            context |= _results(request.GET, ask(request.user, word_list, typed), word_list.lexicon)
        else:
            admit(request.user)
            context["decks"] = [progress_in(deck, request.user) for deck in Deck]
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "study/search.html", context)


def _results(query: QueryDict, answer: Answer, lexicon: Lexicon) -> dict[str, Any]:
    kinds = [kind for kind in answer.found if kind == query.get("only")] or list(answer.found)
    if is_whole := len(kinds) == 1:
        length, number = query.get("length", ""), query.get("page", "")
        sections = [section_of(answer, kinds[0], lexicon, PAGE, length, number)]
    else:
        sections = [section_of(answer, kind, lexicon, PREVIEW) for kind in kinds]
    return {"answer": answer, "sections": sections, "is_whole": is_whole}
