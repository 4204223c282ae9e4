from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from .clocks import TURN_TIMES, describe

NO_CLOCK = "none"


def turn_time_choices() -> list[tuple[str, str]]:
    return [(str(int(time.total_seconds())), describe(time)) for time in TURN_TIMES]


def as_turn_time(seconds: str) -> timedelta | None:
    return None if seconds == NO_CLOCK else timedelta(seconds=int(seconds))


def turn_time_field(choices: object, initial: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Temps par tour"),
        choices=choices,  # type: ignore[arg-type]
        coerce=as_turn_time,
        initial=initial,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choisissez l’un des temps par tour proposés.")
        ),
    )


class TableForm(forms.Form):
    turn_time = turn_time_field(turn_time_choices, initial="180")


class BotForm(forms.Form):
    turn_time = turn_time_field(
        lambda: [(NO_CLOCK, describe(None)), *turn_time_choices()], initial=NO_CLOCK
    )
