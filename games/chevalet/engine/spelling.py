"""From written French to tiles."""

import re
import unicodedata

LONGEST_WORD = 15

_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAYABLE = re.compile(f"[A-Z]{{2,{LONGEST_WORD}}}")


def fold(text: str) -> str:
    """Return the text in capitals, without accents or ligatures."""
    text = text.upper()
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_LIGATURES)


def is_playable(folded: str) -> bool:
    return _PLAYABLE.fullmatch(folded) is not None
