"""The slow steps of making a word list, each fit to run in a child process."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from .importing import Cause, NotAWordList, Report, read_words
from .lexicon import Lexicon, TooManyNodes

# Every process holds the graph. Real words share their endings; random ones take a node a letter.
MOST_NODES = 400_000


class Packed(NamedTuple):
    content: bytes
    word_count: int


def pack(words: Iterable[str], added: Iterable[str] = (), removed: Collection[str] = ()) -> Packed:
    lexicon = Lexicon(word for word in chain(words, added) if word not in removed)
    return Packed(lexicon.packed, len(lexicon))


def pack_file(
    content: bytes, affixes: bytes | None, file_name: str, encoding: str | None = None
) -> tuple[Packed, Report]:
    words, report = read_words(content, affixes, file_name=file_name, encoding=encoding)
    try:
        lexicon = Lexicon(words, most_nodes=MOST_NODES)
    except TooManyNodes:
        raise NotAWordList(Cause.TOO_VARIED) from None
    return Packed(lexicon.packed, len(words)), report
