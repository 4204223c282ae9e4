from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.chevalet.lexicons.models import WordList


class Command(BaseCommand):
    help = "Print a word list, sorted, one upper-case word a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--name", help="default: the site's default list")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        lists = WordList.objects
        word_list = lists.named(name) if name else lists.filter(is_default=True).first()
        if word_list is None:
            known = ", ".join(sorted(set(WordList.objects.values_list("name", flat=True))))
            raise CommandError(f"There is no such list. The site has: {known or 'none yet'}.")
        self.stdout.write("\n".join(word_list.lexicon))
