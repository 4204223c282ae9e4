from datetime import timedelta
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.chevalet.forms import NO_CLOCK, WRONG_TIME, WordListForm, turn_time_choices

from .clocks import TURN_TIMES
from .models import Variant

TOPPING = "topping"


def pace_choices() -> list[tuple[str, str]]:
    return [*turn_time_choices([None, *TURN_TIMES]), (TOPPING, str(_("topping")))]


class VariantForm(forms.Form):
    variant = forms.ChoiceField(
        label=_("Variante"),
        choices=lambda: [(value, capfirst(label)) for value, label in Variant.choices],
        initial=Variant.NORMAL.value,
        widget=forms.RadioSelect,
    )


class RoomTermsForm(WordListForm):
    turn_time = forms.TypedChoiceField(
        label=_("Temps par tour"),
        choices=lambda: turn_time_choices(TURN_TIMES),
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
        initial=int(TURN_TIMES[-1].total_seconds()),
        widget=forms.RadioSelect,
        error_messages=WRONG_TIME,
    )
    is_private = forms.BooleanField(required=False)
    is_strict = forms.BooleanField(required=False)
    runs_by_itself = forms.BooleanField(required=False)
    host_plays = forms.BooleanField(required=False, initial=True)


class RoomForm(RoomTermsForm, VariantForm):
    pass


class PaceForm(forms.Form):
    """How to play alone. Its values are the arguments of `play_alone`."""

    pace = forms.ChoiceField(
        label=_("Temps par tour"), choices=pace_choices, initial=NO_CLOCK, widget=forms.RadioSelect
    )
    is_strict = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        pace = values.pop("pace", NO_CLOCK)
        turn_time = timedelta(seconds=int(pace)) if pace.isdecimal() else None
        return values | {"is_topping": pace == TOPPING, "turn_time": turn_time}


class AloneForm(PaceForm, VariantForm, WordListForm):
    pass


class SheetForm(WordListForm):
    text = forms.CharField(
        label=_("La feuille, un tour par ligne"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(label=_("Ou son fichier, texte ou CSV"), required=False)
