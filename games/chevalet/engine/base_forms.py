"""How each word is written and what it is a form of, in pages small enough to read one by one."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .spelling import fold, is_playable


class Form(NamedTuple):
    written: str
    base: str


def page_of(word: str) -> str:
    return word[:3]


def paginate(forms: Iterable[Form]) -> dict[str, bytes]:
    pages: dict[str, set[str]] = defaultdict(set)
    for written, base in forms:
        if is_playable(word := fold(written)):
            pages[page_of(word)].add(f"{word} {written} {base}")
    return {key: zlib.compress("\n".join(sorted(lines)).encode()) for key, lines in pages.items()}


def look_up(word: str, page: bytes) -> list[Form]:
    lines = zlib.decompress(page).decode().split("\n")
    return [Form(*line.split(" ", 2)[1:]) for line in lines if line.startswith(f"{word} ")]
