"""Import a list, for the admin and the command alike."""

from dataclasses import dataclass

from django.core.files import File

from games import compute
from games.chevalet.engine.importing import LARGEST_FILE, Report, check_size
from games.chevalet.engine.packing import pack_file

from . import versions
from .models import BUILT_IN_NAME, LONGEST_NAME, WordList


class UnfitName(ValueError):
    """A name is empty or too long, or is the built-in list's."""


@dataclass(frozen=True, slots=True)
class Imported:
    word_list: WordList
    is_new_version: bool
    words_read: int
    report: Report

    @property
    def words_kept(self) -> int:
        """The number of accepted proposals that the file lacks."""
        return self.word_list.word_count - self.words_read


def import_list(
    words: "File[bytes]",
    affixes: "File[bytes] | None",
    *,
    name: str,
    is_official: bool,
    is_default: bool,
    encoding: str | None = None,
) -> Imported:
    """Make a list, or a new version of the one with that name; or raise NotAWordList."""
    name = " ".join(name.split())
    # An update would overwrite the built-in list.
    if not 0 < len(name) <= LONGEST_NAME or name.casefold() == BUILT_IN_NAME.casefold():
        raise UnfitName(name)
    packed, report = compute.run(
        pack_file, _read(words), _read(affixes) if affixes else None, words.name or "", encoding
    )
    previous = WordList.objects.named(name)
    word_list = versions.replace_words(
        previous.name if previous else name, packed, is_official=is_official, is_offered=True
    )
    if is_default:
        word_list = versions.make_default(word_list)
    return Imported(word_list, word_list != previous, packed.word_count, report)


def _read(file: "File[bytes]") -> bytes:
    check_size(file.size)
    # A pipe has no size. One byte too many is enough to have it refused.
    return bytes(file.read(LARGEST_FILE + 1))
