"""Names that would pass for staff, a bot or the site."""

import re
from itertools import combinations, pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from .names import folded, tidy_name

_DIGITS = str.maketrans("013456789l", "oieasbtbgi")
_CYRILLIC = str.maketrans("авԁеніјкморԛѕтухсь", "abdehijkmopqstyxcb")
_GREEK = str.maketrans("αβεικμνορτυχ", "abeikmnoptux")


def _outline(text: str) -> str:
    """Spell alike what looks alike: Adm1n, ADMlN and a.d.rn.i.n are all "admin"."""
    letters = "".join(filter(str.isalnum, folded(text)))
    return letters.translate(_CYRILLIC | _GREEK).translate(_DIGITS).replace("rn", "m")


def _outlines(words: str) -> tuple[str, ...]:
    return tuple(map(_outline, words.split()))


# The shorter or commoner a word, the less of a name it rules out: Badminton and Éveillée are fine.
_ANYWHERE = _outlines(
    "administrat modérateur modératrice modération moderator webmaster webmestre "
    "joueur-supprimé joueuse-supprimée compte-supprimé deleted-player équipe-veillée équipe-du-site"
)
_AT_EITHER_END = _outlines("admin robot")
_AS_A_WORD = _outlines(
    "admin admins modo modos équipe l’équipe staff officiel official veillée la-veillée robot bot "
    "bot-débutant bot-amateur bot-confirmé bot-expert"
)
_AS_THE_NAME = _outlines(
    "anonyme anonymous assistance bénévole ordinateur propriétaire root support système system "
    "team vous you"
)


def validate_not_imitation(name: str) -> None:
    if is_imitation(tidy_name(name)):
        raise ValidationError(
            _(
                "Ce pseudo pourrait passer pour l’équipe du site ou pour un robot. "
                "Choisissez-en un autre."
            ),
            code="name_reserved",
        )


def is_imitation(name: str) -> bool:
    whole = _outline(name)
    unstretched = re.sub(r"(.)\1+", r"\1", whole)
    runs = (name[start:end] for start, end in combinations(_word_edges(name), 2))
    return (
        whole in _AS_THE_NAME
        or any(word in whole or word in unstretched for word in _ANYWHERE)
        or unstretched.startswith(_AT_EITHER_END)
        or unstretched.endswith(_AT_EITHER_END)
        # A number is no word, though 807 has the outline of "bot".
        or any(_outline(run) in _AS_A_WORD for run in runs if any(map(str.isalpha, run)))
    )


def _word_edges(name: str) -> list[int]:
    """Return where words may begin or end: SuperModo42 has three."""
    inner = (
        index
        for index, (left, right) in enumerate(pairwise(name), start=1)
        if left.isalpha() != right.isalpha() or (left.islower() and right.isupper())
    )
    return [0, *inner, len(name)]
