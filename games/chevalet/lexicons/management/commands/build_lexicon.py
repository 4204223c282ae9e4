from typing import Any

from django.core.management.base import BaseCommand

from games.chevalet.engine import french
from games.chevalet.engine.base_forms import paginate
from games.chevalet.engine.packing import pack
from games.chevalet.lexicons import versions
from games.chevalet.lexicons.models import BUILT_IN_NAME, BaseFormPage, WordList


class Command(BaseCommand):
    help = "Build the built-in French lexicon, unless the site's is up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        recipe = french.recipe()
        word_list = WordList.objects.named(BUILT_IN_NAME)
        if word_list is None or word_list.recipe != recipe:
            word_list = self.build(recipe)
        if not WordList.objects.filter(is_default=True).exists():
            versions.make_default(word_list)

    def build(self, recipe: str) -> WordList:
        self.tenths_shown = 0
        self.show("Building the lexicon: reading the dictionary")
        forms = list(french.french_forms(self.report))
        self.show("\nBuilding the lexicon: arranging the words…")
        BaseFormPage.objects.replace(paginate(forms))
        words = pack(form.written for form in forms)
        word_list = versions.replace_words(BUILT_IN_NAME, words, recipe=recipe)
        self.show(f" {word_list.word_count:,} words, version {word_list.version}.\n")
        return word_list

    def report(self, done: float) -> None:
        if int(done * 10) > self.tenths_shown:
            self.tenths_shown += 1
            self.show(f" {self.tenths_shown * 10}%")

    def show(self, text: str) -> None:
        self.stdout.write(text, ending="")
        self.stdout.flush()
