"""What tells a name from the other things in a list, and a family name from a first name."""

import re
from enum import Enum, auto

from accounts.names import folded

CIVILITIES = frozenset(
    [
        "m",
        "mr",
        "mme",
        "mmes",
        "mlle",
        "melle",
        "monsieur",
        "madame",
        "mademoiselle",
        "dr",
        "docteur",
    ]
)
# They belong to the word after them.
PARTICLES = frozenset(
    ["de", "du", "des", "le", "la", "les", "van", "von", "der", "den", "di", "da", "del", "dos"]
) | {"saint", "st", "ben", "el", "al"}
_PEOPLE = frozenset(["membre", "adherent", "joueur", "licencie", "participant", "inscrit"])
_OF_A_TITLE = _PEOPLE | {"liste", "club", "total", "association", "annee", "effectif", "nombre"}
_FAMILY, _FIRST = frozenset(["nom", "patronyme", "surname", "last", "family"]), {"prenom", "first"}
# They may stand beside those in a heading. Any other makes it another column, as "Nom du club".
_FILLERS = _PEOPLE | {
    "",
    "de",
    "du",
    "d",
    "l",
    "et",
    "e",
    "famille",
    "usage",
    "usuel",
    "name",
    "complet",
}


class Holds(Enum):
    """What a column holds of a name."""

    FAMILY = auto()
    FIRST = auto()
    FAMILY_THEN_FIRST = auto()
    FIRST_THEN_FAMILY = auto()
    # In an order that no heading tells.
    WHOLE = auto()
    ONE_HALF = auto()
    OTHER_HALF = auto()


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall("[a-z]+", folded(text))]


def heading_kind(cell: str) -> Holds | None:
    stems = _stems(cell)
    kinds = [
        Holds.FAMILY if it in _FAMILY else Holds.FIRST
        for it in stems
        if it in _FAMILY or it in _FIRST
    ]
    if not stems or not (_FAMILY | _FIRST | _FILLERS).issuperset(stems) or re.search(r"\d", cell):
        return None
    if len(set(kinds)) == 2:
        return Holds.FAMILY_THEN_FIRST if kinds[0] == Holds.FAMILY else Holds.FIRST_THEN_FAMILY
    if "complet" in stems or (not kinds and (stems[0] in _PEOPLE or stems == ["name"])):
        return Holds.WHOLE
    return kinds[0] if kinds else None


def is_title(text: str) -> bool:
    """It is left out without a word, so "Paul Roux, membre" and "SAISON Claire" are not."""
    stems = [it for it in _stems(text) if it not in ("le", "la", "no")] or [""]
    is_of_a_season = stems[0] == "saison" and any(map(str.isdigit, text))
    # Excel writes "#REF!" or "#N/A" where a name should have been.
    is_a_remark = text.startswith("#") and not re.fullmatch(r"#[A-Z/0]+[!?]?", text)
    return stems[0] in _OF_A_TITLE or is_of_a_season or is_a_remark


def may_be_a_title(text: str) -> bool:
    return not _OF_A_TITLE.isdisjoint(_stems(text))


def is_like_a_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]+(?:(?:[ '’.,-]+)[^\W\d_]+)*\.?", bare(cell)))


def bare(cell: str) -> str:
    """Return the cell without a number or a bullet before it, or a civility."""
    words = re.sub(r"^(?:\d+\s*[.)–-]?|[-•*–])\s+", "", cell).split()
    while words and folded(words[0]).rstrip(".") in CIVILITIES:
        del words[0]
    return " ".join(words)


def units(text: str) -> list[str]:
    """Split a name into words, and keep "LE GALL" and "de la Tour" whole."""
    found, held = [], []
    for word in text.split():
        held.append(word)
        if folded(word) not in PARTICLES:
            found.append(" ".join(held))
            held = []
    return [*found, " ".join(held)] if held else found


def is_in_capitals(unit: str) -> bool:
    """An initial is not."""
    last = unit.split()[-1].rpartition("'")[2].rpartition("’")[2]
    return last.isupper() and sum(map(str.isalpha, last)) > 1 and "." not in last


def capitalised(text: str) -> str:
    """Mend "DUPONT" and "dupont", and leave "McKay" and "de la Tour"."""
    if text.islower():
        return text.title()
    return " ".join(word.title() if is_in_capitals(word) else word for word in text.split())
