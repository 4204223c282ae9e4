"""What a search found. Counting it is immediate, and only the words asked for are written out."""

from collections.abc import Iterable, Iterator
from itertools import islice

from .shelf import Shelf, WordSet


class Found:
    def __init__(self, parts: Iterable[tuple[Shelf, WordSet]]) -> None:
        self._parts = [(shelf, words, words.bit_count()) for shelf, words in parts if words]

    def __len__(self) -> int:
        return sum(count for _, _, count in self._parts)

    def __iter__(self) -> Iterator[str]:
        return self._from(0)

    def __getitem__(self, page: slice) -> list[str]:
        start, stop, step = page.indices(len(self))
        return list(islice(self._from(start), 0, max(0, stop - start), step))

    @property
    def lengths(self) -> list[int]:
        return sorted({shelf.length for shelf, _, _ in self._parts})

    def of_length(self, length: int) -> "Found":
        return Found((shelf, words) for shelf, words, _ in self._parts if shelf.length == length)

    def _from(self, start: int) -> Iterator[str]:
        for shelf, words, count in self._parts:
            if start < count:
                yield from shelf.words(words, skipped=start)
            start = max(0, start - count)
