from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import BotLevel

from .clocks import TURN_TIMES, describe, describe_game_clock
from .engine.clock import GAME_CLOCKS
from .lexicons.models import WordList

NO_CLOCK = "none"
WRONG_TIME = dict.fromkeys(["required", "invalid_choice"], _("Choisissez l’un des temps proposés."))


def turn_time_choices(
    times: Iterable[timedelta | None] = (*TURN_TIMES, None),
    label: Callable[[timedelta | None], str] = describe,
) -> list[tuple[str, str]]:
    return [(str(int(time.total_seconds())) if time else NO_CLOCK, label(time)) for time in times]


def game_clock_choices() -> list[tuple[str, str]]:
    return [(name, describe_game_clock(name)) for name in GAME_CLOCKS]


def clock_terms(choice: str) -> dict[str, Any]:
    """Turn the one choice of a form into the two fields of a game."""
    turn_time = timedelta(seconds=int(choice)) if choice.isdecimal() else None
    return {"turn_time": turn_time, "game_clock": choice if choice in GAME_CLOCKS else ""}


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
    # A whole-game clock is a choice of this field too, so that only one can be ticked.
    turn_time = forms.ChoiceField(
        choices=lambda: [*turn_time_choices(), *game_clock_choices()],
        widget=forms.RadioSelect,
        error_messages=WRONG_TIME,
    )
    is_strict = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        values = super().clean() or {}
        return values | clock_terms(values["turn_time"]) if "turn_time" in values else values

    def clock_groups(self) -> list[tuple[str, list[BoundWidget]]]:
        radios = list(self["turn_time"])
        return [
            (gettext("Temps par tour"), radios[: -len(GAME_CLOCKS)]),
            (gettext("Ou un temps pour toute la partie"), radios[-len(GAME_CLOCKS) :]),
        ]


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
