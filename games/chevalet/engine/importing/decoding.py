"""From a file's bytes to its text."""

import codecs
import re

import chardet

from .report import Cause, NotAWordList

MOST_LINES = 3_000_000

WINDOWS = "Windows-1252"
# No other one-byte encoding: on lists of words, chardet takes one for another.
_DETECTED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", WINDOWS),
)
# What other encodings' accents look like when read as Windows': "ŽtŽ", "c½ur", "Ã©tÃ©".
_GARBLED = re.compile("[Žƒ‚ˆ‰‡™½¼][A-Za-z]|[A-Za-z][Žƒ‚ˆ½¼]|Ã[©¨ª§´®¢¯»‰]")
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xd0\xcf\x11\xe0", b"%PDF-")
# Left by editors, web pages and files joined end to end.
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x00\x1a"
_LINE_ENDS = ("\r\r\n", "\r\n", *"\r\x0b\x0c\x85\u2028\u2029")
_DECLARED = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?([\w-]+)", re.MULTILINE)


def decode(
    content: bytes, declared: str | None = None, *, encoding: str | None = None
) -> tuple[str, str]:
    """Return the text, with plain line ends, and the name of its encoding.

    `encoding` overrides detection. `declared` counts unless the file has been saved as Unicode.
    """
    if content.startswith(_ARCHIVES):
        raise NotAWordList(Cause.ARCHIVE)
    if encoding and not _is_known(encoding):
        raise NotAWordList(Cause.UNKNOWN_ENCODING)
    name = encoding or _detect(content, declared)
    try:
        text = _plain(content.decode(name))
    except UnicodeDecodeError as error:
        line = _line_after(_plain(content[: error.start].decode(name, "replace")))
        cause = Cause.WRONG_ENCODING if encoding else Cause.UNSURE_ENCODING
        raise NotAWordList(cause, line) from None
    if name == WINDOWS and not (encoding or declared) and (garbled := _GARBLED.search(text)):
        raise NotAWordList(Cause.UNSURE_ENCODING, _line_after(text[: garbled.start()]))
    if text.count("\n") > MOST_LINES:
        raise NotAWordList(Cause.TOO_MANY_LINES)
    return text, name


def declared_encoding(affixes: bytes) -> str | None:
    """Return the encoding that an .aff file names, unless it is Unicode, which tells itself."""
    if not (match := _DECLARED.search(affixes)):
        return None
    if not _is_known(name := match[1].decode()):
        raise NotAWordList(Cause.BROKEN_AFF)
    codec = codecs.lookup(name).name
    # Many files that claim Latin-1 were written on Windows, and hold its œ.
    return None if codec.startswith("utf") else WINDOWS if codec == "iso8859-1" else name


def _detect(content: bytes, declared: str | None) -> str:
    # In a short file, DOS's closing mark would be enough to make it binary.
    found = chardet.detect(
        content.rstrip(b"\x1a"), include_encodings=_DETECTED, max_bytes=len(content) + 1
    )["encoding"]
    if found is None:
        raise NotAWordList(Cause.BINARY)
    return (declared or WINDOWS) if found == WINDOWS else found.upper()


def _is_known(encoding: str) -> bool:
    try:
        # Some of Python's codecs are not for files, and fail on a byte that they do not know.
        b"a\xe9".decode(encoding, "replace")
    except (LookupError, ValueError):
        return False
    return True


def _plain(text: str) -> str:
    # Not `re.sub`, which would hold every piece of a large file at once.
    for sign in _INVISIBLE:
        text = text.replace(sign, "")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def _line_after(text: str) -> int:
    return text.count("\n") + 1
