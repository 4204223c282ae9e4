from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.shared.http import PlayerRequest, action_view, cleaned
from accounts.shared.rate_limits import spend
from accounts.shared.refusals import Refusal
from games.models import Kind

from . import actions, drawing, lesson
from .engine.grades import grade_of
from .forms import GRADE_NAMES, CardsForm, NewGameForm, NumberForm
from .models import FreeCellGame
from .records import records_of, scores_on_deal

GAMES_A_PAGE = 10
lobby_action = action_view(back_to="freecell:lobby")


def lobby(request: PlayerRequest) -> HttpResponse:
    results = request.user.results.filter(kind=Kind.FREECELL).order_by("-pk")
    history = Paginator(results.prefetch_related("seat__game__freecellgame"), GAMES_A_PAGE)
    page = history.get_page(request.GET.get("page"))
    context = {
        "form": NewGameForm(),
        "records": records_of(request.user),
        "history": page,
        "seats": [result.seat for result in page],
    }
    return render(request, "freecell/lobby.html", context)


def find_deal(request: PlayerRequest) -> HttpResponse:
    return deal_page(request, request.GET.get("number", ""))


def deal_page(request: PlayerRequest, typed: str) -> HttpResponse:
    try:
        number = cleaned(NumberForm({"number": typed}))["number"]
        actions.check_number(number)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("freecell:lobby")
    if request.GET:
        return redirect("freecell:deal", number)
    grade = grade_of(number)
    context = {
        "number": number,
        "grade": grade and GRADE_NAMES[grade],
        "scores": scores_on_deal(number, request.user),
    }
    return render(request, "freecell/deal.html", context)


@login_not_required
def lesson_page(request: HttpRequest) -> HttpResponse:
    context = {
        "lesson": {"position": str(lesson.POSITION), "steps": lesson.STEPS},
        **drawing.piles_of(lesson.POSITION),
    }
    return render(request, "freecell/lesson.html", context)


@lobby_action
def new_game(request: PlayerRequest) -> HttpResponse:
    is_first_game = not FreeCellGame.objects.filter(seats__player=request.user).exists()
    if is_first_game and "offer_lesson" in request.POST:
        return redirect("freecell:lesson")
    spend("new_games", request.user.pk)
    return redirect(actions.start_game(request.user, **cleaned(NewGameForm(request.POST))))


@lobby_action
def study(request: PlayerRequest, code: str) -> HttpResponse:
    spend("new_games", request.user.pk)
    game = actions.study_game(request.user, get_object_or_404(FreeCellGame, code=code))
    # The page reads the fragment, and asks the coach at once.
    return redirect(f"{game.get_absolute_url()}#mistake")


@lobby_action
def set_options(request: PlayerRequest) -> HttpResponse:
    options = cleaned(CardsForm(request.POST, instance=request.user))
    request.user.save(update_fields=options)
    return HttpResponse(status=204)
