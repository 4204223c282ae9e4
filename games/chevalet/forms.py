from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import BotLevel

from .clocks import TURN_TIMES, describe
from .lexicons.models import WordList

NO_CLOCK = "none"


def turn_time_choices() -> list[tuple[str, str]]:
    timed = [(str(int(time.total_seconds())), describe(time)) for time in TURN_TIMES]
    return [*timed, (NO_CLOCK, describe(None))]


class WordListForm(forms.Form):
    # By name, so that a page opened before a new version still works.
    word_list: "forms.ModelChoiceField[WordList]" = forms.ModelChoiceField(
        None,
        label=_("Lexique"),
        to_field_name="name",
        required=False,
        empty_label=None,
        error_messages={"invalid_choice": _("Ce lexique n’est plus proposé.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["word_list"].queryset = WordList.objects.offered()  # type: ignore[attr-defined]


class TermsForm(WordListForm):
    turn_time = forms.TypedChoiceField(
        label=_("Temps par tour"),
        choices=turn_time_choices,
        coerce=lambda seconds: None if seconds == NO_CLOCK else timedelta(seconds=int(seconds)),
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choisissez l’un des temps par tour proposés.")
        ),
    )


class TableForm(TermsForm):
    is_private = forms.BooleanField(required=False)
    is_rated = forms.BooleanField(required=False)


class LevelForm(forms.Form):
    level = forms.TypedChoiceField(
        label=_("Niveau"),
        choices=BotLevel.choices,
        coerce=int,
        initial=BotLevel.AMATEUR.value,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choisissez un robot.")),
        widget=forms.RadioSelect,
    )


class BotForm(TermsForm, LevelForm):
    is_training = forms.BooleanField(required=False)
