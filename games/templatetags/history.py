from django import forms, template
from django.http import HttpRequest

from accounts.models import Player
from accounts.profiles.templatetags.profiles import linked
from games.history import history_of
from games.models import Kind, Seat
from games.referees import Json

register = template.Library()


class HistoryForm(forms.Form):
    kind = forms.ChoiceField(choices=Kind, required=False)
    is_shared = forms.BooleanField(required=False)
    before = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)


@register.filter
def occupant(seat: Seat) -> str:
    return linked(seat.player) if seat.player else str(seat)


@register.inclusion_tag("games/history.html")
def game_history(player: Player, viewer: Player, request: HttpRequest) -> Json:
    form = HistoryForm(request.GET)
    is_understood = form.is_valid()
    return {
        "history": history_of(player, viewer, **form.cleaned_data),
        "asked": form.cleaned_data,
        "is_understood": is_understood,
        "viewer": viewer,
        "is_me": player == viewer,
        "kinds": Kind.choices,
        "player": player,
        "request": request,
    }
