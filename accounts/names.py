"""What makes a player's name, and when two names are the same."""

import re
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

SHORTEST, LONGEST = 2, 24
# A deleted player is stored as this and their id, which nobody can choose as a name.
DELETED_MARK = "#"
DELETED_NAME = gettext_lazy("Joueur supprimé")

_NAME = re.compile(r"[^\W_]+(?:(?:\. |[ '’._-])[^\W_]+)*\.?")
# No name holds a NUL or half a surrogate pair, and a database refuses to look for either.
_UNSEARCHABLE = re.compile(r"[\0\ud800-\udfff]")
_LOOK_ALIKES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
# As in "LATIN SMALL LETTER O WITH STROKE" and "LATIN LETTER SMALL CAPITAL A".
_LATIN_VARIANT = re.compile(r"LATIN .*?\b([A-Z])\b")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Return the name without case or accents: Éloïse and eloise are one player."""
    return _UNSEARCHABLE.sub("\N{REPLACEMENT CHARACTER}", folded(tidy_name(name)))


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    plain = (_plain(letter) for letter in letters if not unicodedata.combining(letter))
    return "".join(plain).translate(_LOOK_ALIKES)


def _plain(letter: str) -> str:
    """Remove the marks that Unicode counts as part of the letter, as in ø and ł."""
    variant = None if letter.isascii() else _LATIN_VARIANT.match(unicodedata.name(letter, ""))
    return variant[1].lower() if variant else letter


def shown_name(username: str) -> str:
    return str(DELETED_NAME) if username.startswith(DELETED_MARK) else username


class PlayerName(NamedTuple):
    """What a template needs to name a player, as a plain value."""

    username: str

    def __str__(self) -> str:
        return shown_name(self.username)

    @property
    def is_deleted(self) -> bool:
        return self.username.startswith(DELETED_MARK)


def validate_name(name: str) -> None:
    name = tidy_name(name)
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("Un pseudo compte de %(shortest)d à %(longest)d caractères.")
            % {"shortest": SHORTEST, "longest": LONGEST},
            code="name_length",
        )
    if not _NAME.fullmatch(name):
        raise ValidationError(
            _(
                "Un pseudo est fait de lettres et de chiffres, séparés au besoin "
                "par une espace, un tiret, un point ou une apostrophe."
            ),
            code="name_characters",
        )
    letters = [unicodedata.name(letter, "?") for letter in name if letter.isalpha()]
    alphabets = {letter.split()[0] for letter in letters}
    # One Cyrillic o would make a twin of any Zoé, and fillers are letters that show nothing.
    if ("LATIN" in alphabets and len(alphabets) > 1) or any("FILLER" in it for it in letters):
        raise ValidationError(
            _("Un pseudo s’écrit dans un seul alphabet, sans caractère invisible."),
            code="name_alphabets",
        )
