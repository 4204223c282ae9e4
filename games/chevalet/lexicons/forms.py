from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.chevalet.engine.importing import Cause, NotAWordList
from games.chevalet.engine.spelling import fold, is_playable

from .imports import Imported, UnfitName, import_list
from .models import LONGEST_NAME, WordList
from .wording import CAUSES

FIELDS_AT_FAULT = {
    Cause.BROKEN_AFF: "affixes",
    Cause.UNSURE_ENCODING: "encoding",
    Cause.WRONG_ENCODING: "encoding",
    Cause.UNKNOWN_ENCODING: "encoding",
}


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


class ImportForm(forms.Form):
    name = forms.CharField(
        label=_("Nom"),
        max_length=LONGEST_NAME,
        help_text=_("Les joueurs le verront. Un nom déjà pris crée une nouvelle version."),
    )
    words = forms.FileField(
        label=_("Liste de mots"),
        help_text=_("Un mot par ligne (texte ou CSV), ou un .dic Hunspell ; 50 Mo au plus."),
    )
    affixes = forms.FileField(
        label=_("Fichier .aff"), required=False, help_text=_("Seulement pour un .dic Hunspell.")
    )
    encoding = forms.CharField(
        label=_("Encodage"),
        required=False,
        max_length=40,
        help_text=_(
            "Laissez vide pour un fichier en Unicode ou venu de Windows. "
            "Sinon : mac-roman, cp850, iso-8859-15…"
        ),
    )
    is_official = forms.BooleanField(
        label=_("C’est la liste officielle"),
        required=False,
        help_text=_("Les joueurs ne pourront pas y proposer de mots."),
    )
    is_default = forms.BooleanField(
        label=_("En faire le lexique par défaut"),
        required=False,
        help_text=_("Les parties et les manches en cours gardent le leur."),
    )

    def save(self) -> Imported | None:
        """Import the list, or add to the form's errors why it cannot be."""
        if not self.is_valid():
            return None
        try:
            return import_list(**self.cleaned_data)
        except UnfitName:
            self.add_error("name", _("Ce nom est réservé au lexique fourni avec le site."))
        except NotAWordList as error:
            field = FIELDS_AT_FAULT.get(error.cause, "words")
            self.add_error(field, CAUSES[error.cause])
            if error.line:
                self.add_error(field, _("Voyez la ligne %d.") % error.line)
        return None
