import re

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player

from .engine.grades import Grade

GRADE_NAMES = {Grade.EASY: _("Facile"), Grade.MEDIUM: _("Moyenne"), Grade.HARD: _("Difficile")}


class DealNumberField(forms.IntegerField):
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], _("Un numéro de donne s’écrit en chiffres, de 1 à 1 000 000.")
    )

    def to_python(self, value: object) -> int | None:
        # People write "11 982" or "11.982", or copy "n° 617" and "#617".
        text = re.sub(r"^\s*(#|[nN][°o])|\s", "", str(value or ""))
        if re.fullmatch(r"\d{1,3}([.,'’]\d{3})+", text):
            text = re.sub(r"\D", "", text)
        # Django would read "1.00" as 1.
        if "." in text:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


class NumberForm(forms.Form):
    number = DealNumberField()


class NewGameForm(forms.Form):
    number = DealNumberField(required=False)
    grade = forms.ChoiceField(
        label=_("Difficulté"),
        choices=[("", _("Au hasard")), *GRADE_NAMES.items()],
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )
    is_training = forms.BooleanField(required=False)

    def clean_grade(self) -> Grade | None:
        return Grade(grade) if (grade := self.cleaned_data["grade"]) else None


class CardsForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ("auto_play", "large_print", "four_colours", "ace_as_one")
