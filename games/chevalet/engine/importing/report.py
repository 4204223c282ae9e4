"""What became of a file: why it was refused, or what was skipped in it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

EXAMPLES_KEPT = 8
LONGEST_EXAMPLE = 40


class Cause(Enum):
    TOO_LARGE = "it is over 50 MB"
    EMPTY = "it is empty"
    ARCHIVE = "it is an archive, a workbook or a document: unpack it, or save it as text or CSV"
    BINARY = "it is not text, or not in an encoding that is found without --encoding"
    UNSURE_ENCODING = (
        "its encoding cannot be told: save it as UTF-8, "
        "or name the encoding with --encoding, such as mac-roman, cp850 or iso-8859-15"
    )
    WRONG_ENCODING = "it is not in the encoding that --encoding names"
    UNKNOWN_ENCODING = "--encoding names no known encoding: try utf-8, cp1252, mac-roman or cp850"
    NOT_WORDS = "most of its lines are not words: a list has one word a line"
    EMPTY_COLUMN = "its column of words is empty"
    SORTED_LETTERS = "it holds sorted letters, like AELMP, without the words that they spell"
    ONE_LINE = "its words share a line: a list has one word a line"
    NO_PLAYABLE_WORD = "it has no word of 2 to 15 letters"
    TOO_MANY_WORDS = "it gives over a million words"
    TOO_MANY_LINES = "it has over three million lines"
    TOO_VARIED = "its words have too little in common to be a language's, or to fit in memory"
    MISSING_AFF = "it is a Hunspell .dic, whose plurals and conjugations need its .aff file"
    AFF_ALONE = "it is a Hunspell .aff, which holds only rules: import the .dic that goes with it"
    BROKEN_AFF = "the .aff file is not Hunspell's, is damaged, or belongs to another .dic"


class NotAWordList(ValueError):
    def __init__(self, cause: Cause, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause, self.line = cause, line


class Skip(Enum):
    HEADING = "title, header or comment"
    NO_WORD = "nothing in the column of words"
    DUPLICATE = "same tiles as an earlier word"
    TOO_SHORT = "a single letter"
    TOO_LONG = "over 15 letters"
    COMPOUND = "has a space, a hyphen or an apostrophe"
    NOT_LETTERS = "has something other than the letters A to Z and their accents"
    PROPER_NAME = "proper name or acronym"
    MARKED = "marked by the dictionary as a symbol, a fragment or a mistake"


@dataclass(slots=True)
class Report:
    encoding: str
    skipped: Counter[Skip] = field(default_factory=Counter)
    # Line numbers and texts, for the first few of each reason.
    examples: dict[Skip, list[tuple[int, str]]] = field(default_factory=dict)

    def skip(self, reason: Skip, line: int, text: str) -> None:
        self.skipped[reason] += 1
        if self.skipped[reason] <= EXAMPLES_KEPT:
            shown = "".join(c if c.isprintable() else " " for c in text[:LONGEST_EXAMPLE])
            shown += "…" if len(text) > LONGEST_EXAMPLE else ""
            self.examples.setdefault(reason, []).append((line, shown))
