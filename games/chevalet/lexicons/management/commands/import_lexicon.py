from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.chevalet.engine.importing import NotAWordList
from games.chevalet.lexicons.imports import Imported, UnfitName, import_list
from games.chevalet.lexicons.models import BUILT_IN_NAME, LONGEST_NAME


class Command(BaseCommand):
    help = "Import a word list: one word a line, or a Hunspell .dic with its .aff."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--name", required=True, help="a name in use gets a new version")
        parser.add_argument("--aff", type=Path, help="default: the .aff beside a .dic")
        parser.add_argument("--encoding", metavar="NAME", help="default: Unicode or Windows-1252")
        parser.add_argument("--default", action="store_true", help="use it for new games")
        parser.add_argument("--official", action="store_true", help="it takes no proposals")

    def handle(self, *args: Any, file: Path, aff: Path | None, **options: Any) -> None:
        try:
            aff = aff or _aff_beside(file)
            with ExitStack() as stack:
                imported = import_list(
                    File(stack.enter_context(file.open("rb"))),
                    File(stack.enter_context(aff.open("rb"))) if aff else None,
                    name=options["name"],
                    is_official=options["official"],
                    is_default=options["default"],
                    encoding=options["encoding"],
                )
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from error
        except NotAWordList as error:
            where = f" See line {error.line}." if error.line else ""
            raise CommandError(f"{file} was not imported: {error.cause.value}.{where}") from error
        except UnfitName as error:
            raise CommandError(
                f"Choose a name of 1 to {LONGEST_NAME} characters, other than {BUILT_IN_NAME}."
            ) from error
        self.show(imported)

    def show(self, imported: Imported) -> None:
        word_list, report, write = imported.word_list, imported.report, self.stdout.write
        write(f"Read {imported.words_read:,} words, in {report.encoding}.")
        for reason, count in report.skipped.most_common():
            write(f"Skipped {count:,}: {reason.value}")
            for line, text in report.examples[reason]:
                write(f"  line {line}: {text}")
        if imported.words_kept:
            write(f"Kept {imported.words_kept:,} more that staff had accepted for this list.")
        verb = "Stored as" if imported.is_new_version else "The same words are already"
        default = "the default list" if word_list.is_default else "not the default list"
        write(f"{verb} version {word_list.version} of {word_list.name}, which is {default}.")


def _aff_beside(file: Path) -> Path | None:
    if file.suffix.lower() != ".dic":
        return None
    return next(filter(Path.is_file, map(file.with_suffix, (".aff", ".AFF"))), None)
