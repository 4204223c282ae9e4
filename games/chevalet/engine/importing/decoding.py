"""From a file's bytes to its text."""

import codecs
import re
from collections import Counter

from .report import Cause, NotAWordList

SAMPLE_SIZE = 200_000

# UTF-32 comes first, as its mark begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32LE",
    codecs.BOM_UTF32_BE: "UTF-32BE",
    codecs.BOM_UTF16_LE: "UTF-16LE",
    codecs.BOM_UTF16_BE: "UTF-16BE",
}
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xd0\xcf\x11\xe0", b"%PDF-")
_ONE_BYTE_ENCODINGS = ("Windows-1252", "ISO-8859-15", "MacRoman", "CP850")
_FRENCH_LETTERS = frozenset("àâçéèêëîïôùûüœæÀÂÇÉÈÊËÎÏÔÙÛÜŒÆ")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Left by editors, web pages and files joined end to end.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x00\x1a]")
_LINE_END = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_DECLARED = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?([\w-]+)", re.MULTILINE)


def decode(content: bytes, declared: str | None = None) -> tuple[str, str]:
    """Return the text, with plain line ends, and the name of its encoding."""
    if content.startswith(_ARCHIVES):
        raise NotAWordList(Cause.ARCHIVE)
    if encoding := _wide_encoding(content):
        text = content.decode(encoding, "replace")
    else:
        _check_is_text(content[:SAMPLE_SIZE].decode("latin-1"))
        text, encoding = _decode_narrow(content, declared)
    _check_is_text(text[:SAMPLE_SIZE])
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text)), encoding


def declared_encoding(affixes: bytes) -> str | None:
    """Return the encoding that an .aff file names, unless it is Unicode, which tells itself."""
    if not (match := _DECLARED.search(affixes)):
        return None
    name = match[1].decode()
    try:
        codec = codecs.lookup(name).name
        # Some of Python's codecs are not for files, and fail on a byte that they do not know.
        b"a\xe9".decode(codec, "replace")
    except (LookupError, ValueError):
        raise NotAWordList(Cause.BROKEN_AFF) from None
    # Many files that claim Latin-1 were written on Windows, and hold its œ.
    return None if codec.startswith("utf") or codec == "iso8859-1" else name


def _check_is_text(sample: str) -> None:
    if len(_CONTROL.findall(sample)) > max(len(sample) / 100, 4):
        raise NotAWordList(Cause.BINARY)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in nearly every letter.
    sample = content[:SAMPLE_SIZE]
    for encoding, high_bytes in (("UTF-16LE", sample[1::2]), ("UTF-16BE", sample[::2])):
        if high_bytes.count(0) > len(high_bytes) * 0.6:
            return encoding
    return None


def _decode_narrow(content: bytes, declared: str | None) -> tuple[str, str]:
    try:
        return content.decode("utf-8"), "UTF-8"
    except UnicodeDecodeError:
        pass
    # Lists get pasted together, so each line that is good UTF-8 is still read as such.
    lines = content.splitlines(keepends=True)
    others = {line for line in lines if not _is_utf8(line)}
    encoding = declared or _most_french(Counter(b"".join(others)))
    decoded = (line.decode(encoding if line in others else "utf-8", "replace") for line in lines)
    return "".join(decoded), encoding


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _most_french(counts: Counter[int]) -> str:
    """Choose the encoding that gives the most French letters; Windows' wins a tie."""

    def french_letters(encoding: str) -> int:
        # A quote or a dash of Windows is a letter on a Mac, but no sign of one.
        signs = _FRENCH_LETTERS | set("’«»“”–—…\xa0" if encoding == "Windows-1252" else "")
        letters = bytes(counts).decode(encoding, "replace")
        return sum(n for letter, n in zip(letters, counts.values(), strict=True) if letter in signs)

    return max(_ONE_BYTE_ENCODINGS, key=french_letters)
