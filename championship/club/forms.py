from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.login.forms import Reworded
from games.chevalet.clocks import TURN_TIMES, pace, per_turn
from games.chevalet.duplicate import clocks
from games.chevalet.duplicate.forms import VariantForm
from games.chevalet.engine.clock import GAME_CLOCKS
from games.chevalet.forms import clock_terms, turn_time_choices

from .lists import Order
from .models import Meeting, Season

MOST_ROUNDS = 63
HIGHEST_SCORE = 2000


def date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, "%Y-%m-%d")


class KindForm(Reworded, forms.Form):
    kind = forms.ChoiceField(
        label=_("Formule"),
        choices=lambda: [(it, capfirst(name)) for it, name in Meeting.Kind.choices],
    )


class WhenForm(Reworded, forms.Form):
    day = forms.DateField(label=_("Jour"), widget=date_input())
    time = forms.TimeField(
        label=_("Heure"), initial="14:00", widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    place = forms.CharField(label=_("Lieu (facultatif)"), max_length=100, required=False)

    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        day, time = values.pop("day", None), values.pop("time", None)
        if day and abs(day.year - timezone.localdate().year) > 5:
            raise forms.ValidationError(_("Vérifiez l’année."))
        if day and time:
            values["starts_at"] = timezone.make_aware(datetime.combine(day, time))
        return values


class AnnouncementForm(WhenForm, KindForm):
    pass


class TermsForm(Reworded, VariantForm):
    """It sends what it showed too, so that a second tab does not undo the first."""

    turn_time = forms.ChoiceField(label=_("Temps"))
    rounds_planned = forms.IntegerField(
        label=_("Rondes prévues"), min_value=1, max_value=MOST_ROUNDS
    )
    is_strict = forms.BooleanField(required=False)
    runs_by_itself = forms.BooleanField(required=False)

    def __init__(self, data: Any, meeting: Meeting) -> None:
        clock = meeting.game_clock or int(meeting.turn_time.total_seconds())
        super().__init__(data, initial=forms.model_to_dict(meeting) | {"turn_time": clock})
        field: Any = self.fields["turn_time"]
        if meeting.is_duplicate:
            field.label, field.choices = _("Temps par tour"), turn_time_choices(clocks.TURN_TIMES)
            variant: Any = self.fields["variant"]
            variant.widget = forms.Select(choices=variant.choices)
            del self.fields["rounds_planned"]
        else:
            times = [time for time in TURN_TIMES if not time.days]
            field.choices = [
                *turn_time_choices(times, label=per_turn),
                *((name, pace(None, name, False)) for name in GAME_CLOCKS),
            ]
            del self.fields["variant"], self.fields["runs_by_itself"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        """Return only what was changed."""
        values = {name: it for name, it in self.cleaned_data.items() if name in self.changed_data}
        if "turn_time" in values:
            values |= clock_terms(values["turn_time"])
        # A meeting keeps its last time per turn.
        return {name: value for name, value in values.items() if value is not None}


class SwapForm(forms.Form):
    round_id = forms.IntegerField(min_value=1, max_value=10**9)
    one = forms.IntegerField(min_value=1, max_value=10**15)
    other = forms.IntegerField(min_value=1, max_value=10**15)


class ResultForm(Reworded, forms.Form):
    first_score = forms.IntegerField(min_value=-HIGHEST_SCORE, max_value=HIGHEST_SCORE)
    second_score = forms.IntegerField(min_value=-HIGHEST_SCORE, max_value=HIGHEST_SCORE)


class SeasonForm(Reworded, forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = ("name", "first_day", "last_day", "marks_counted")
        widgets = {"first_day": date_input(), "last_day": date_input()}  # noqa: RUF012


class ListForm(Reworded, forms.Form):
    text = forms.CharField(
        label=_("Collez leurs noms, un par ligne"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Ou choisissez la liste du club, en xlsx ou CSV"), required=False
    )
    order = forms.TypedChoiceField(
        choices=[(it.value, it.value) for it in Order],
        coerce=Order,
        required=False,
        empty_value=None,
    )
