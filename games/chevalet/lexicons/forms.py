from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.chevalet.engine.spelling import fold, is_playable

from .models import WordList


class CheckForm(forms.Form):
    word = forms.CharField(label=_("Votre mot"), required=False)
    word_list = forms.ModelChoiceField(WordList.objects.all(), required=False)

    def clean_word(self) -> str:
        word = fold(self.cleaned_data["word"])
        if word and not is_playable(word):
            raise ValidationError(_("Un mot compte de 2 à 15 lettres, sans espace ni tiret."))
        return word

    def chosen_list(self) -> WordList:
        self.is_valid()
        return self.cleaned_data.get("word_list") or WordList.objects.default()
