from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.login.forms import Reworded
from games.chevalet.clocks import TURN_TIMES, describe
from games.chevalet.duplicate import clocks
from games.chevalet.duplicate.forms import VariantForm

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


class TermsForm(Reworded, forms.Form):
    turn_time = forms.TypedChoiceField(
        label=_("Temps par tour"), coerce=lambda seconds: timedelta(seconds=int(seconds))
    )
    rounds_planned = forms.IntegerField(
        label=_("Rondes prévues"), min_value=1, max_value=MOST_ROUNDS
    )

    def __init__(self, data: Any, meeting: Meeting) -> None:
        seconds = int(meeting.turn_time.total_seconds())
        super().__init__(
            data, initial={"turn_time": seconds, "rounds_planned": meeting.rounds_planned}
        )
        times = (
            clocks.TURN_TIMES if meeting.is_duplicate else [it for it in TURN_TIMES if not it.days]
        )
        field: Any = self.fields["turn_time"]
        field.choices = [(int(it.total_seconds()), describe(it)) for it in times]
        if meeting.is_duplicate:
            del self.fields["rounds_planned"]


class DuplicateForm(VariantForm):
    is_strict = forms.BooleanField(required=False)
    runs_by_itself = forms.BooleanField(required=False)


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
