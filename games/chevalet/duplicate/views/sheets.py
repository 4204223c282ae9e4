"""Replaying a game from elsewhere: the host gives its sheet, reads our remarks, then starts."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.shared.http import PlayerRequest, cleaned, posted
from accounts.shared.refusals import Refusal
from games.chevalet.lexicons.models import WordList
from games.referees import Json

from .. import rooms
from ..forms import PaceForm, RoomTermsForm, SheetForm
from ..importing import game_on_sheet, text_of
from ..models import Variant


def read(request: PlayerRequest) -> HttpResponse:
    form = SheetForm(posted(request), request.FILES or None)
    context: Json = {"form": form, "word_list": WordList.objects.default()}
    if not form.is_valid():
        return render(request, "duplicate/sheet.html", context)
    text, file = form.cleaned_data["text"], form.cleaned_data["file"]
    word_list = context["word_list"] = form.cleaned_data["word_list"] or context["word_list"]
    try:
        text = text_of(file) if file else text
        game = game_on_sheet(request.user, text, word_list)
        if "room" in request.POST:
            terms = cleaned(RoomTermsForm(request.POST)) | {"word_list": word_list}
            return redirect(rooms.open_room(request.user, game=game, **terms))
        if "alone" in request.POST:
            terms = cleaned(PaceForm(request.POST))
            return redirect(rooms.play_alone(request.user, game=game, word_list=word_list, **terms))
    except Refusal as refusal:
        line = refusal.details.get("line")
        context["refusal"] = refusal.message
        if isinstance(line, int):
            context["faulty_line"] = "".join(text.splitlines()[line - 1 : line])[:200]
    else:
        context |= {
            "game": game,
            "variant": Variant(game.variant).label,
            "remarks": [
                (number, turn)
                for number, turn in enumerate(game.turns, start=1)
                if turn.better or turn.unknown_words
            ],
            "room_form": RoomTermsForm(auto_id="room-%s", initial={"is_private": True}),
            "alone_form": PaceForm(auto_id="alone-%s"),
        }
    # An uploaded file comes back as text, which can be mended in place.
    context |= {
        "text": text,
        "form": SheetForm(initial={"text": text, "word_list": word_list.name}),
    }
    return render(request, "duplicate/sheet.html", context)
