from typing import Any

from django.core.management.base import BaseCommand

from games.chevalet.engine import Lexicon
from games.chevalet.engine.base_forms import paginate
from games.chevalet.engine.french import french_forms
from games.chevalet.lexicons.models import BUILT_IN_NAME, BaseFormPage, WordList


class Command(BaseCommand):
    help = "Build the default lexicon from the French dictionary, unless the site has one."

    def handle(self, *args: Any, **options: Any) -> None:
        if WordList.objects.filter(is_default=True).exists():
            return
        self.tenths_shown = 0
        self.show("Building the lexicon: reading the dictionary")
        forms = list(french_forms(self.report))
        self.show("\nBuilding the lexicon: arranging the words…")
        BaseFormPage.objects.bulk_create(
            BaseFormPage(key=key, content=page) for key, page in paginate(forms).items()
        )
        lexicon = Lexicon(form.written for form in forms)
        word_list = WordList.objects.store(lexicon, name=BUILT_IN_NAME, is_default=True)
        self.show(f" {word_list.word_count:,} words.\n")

    def report(self, done: float) -> None:
        if int(done * 10) > self.tenths_shown:
            self.tenths_shown += 1
            self.show(f" {self.tenths_shown * 10}%")

    def show(self, text: str) -> None:
        self.stdout.write(text, ending="")
        self.stdout.flush()
