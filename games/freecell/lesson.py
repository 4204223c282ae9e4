"""The guided deal. It is played in the page alone: nothing of it is stored or counted."""

from django.utils.translation import gettext_lazy as _

from .engine import Position

POSITION = Position.parse(
    "9 9 0 9/-- -- -- --/"
    "9H 8H 7H 6H 5H 4H 3H 2H KC/KS AH/QD/TH JS/KD QS JH TS/KH QC JD TC/QH JC TD/"
)

# A step takes the card to any one of the piles named.
STEPS = (
    {
        "card": "AH",
        "to": "h",
        "text": _(
            "Le but : monter les cartes sur les fondations, de l’as au roi. "
            "Touchez l’as de cœur puis la fondation, ou faites-le glisser."
        ),
    },
    {
        "card": "KC",
        "to": "abcd",
        "text": _(
            "Seule la dernière carte d’une colonne est libre, et ce roi bloque les cœurs. "
            "Rangez-le dans une cellule : un double clic suffit."
        ),
    },
    {
        "card": "JS",
        "to": "3",
        "text": _(
            "Dans les colonnes, on descend en alternant le rouge et le noir. "
            "Posez le valet de pique sur la dame de carreau."
        ),
    },
    {
        "card": "QD",
        "to": "2",
        "text": _(
            "Une suite se prend par sa plus forte carte ; chaque cellule ou colonne vide permet "
            "une carte de plus. Portez la dame et son valet sur le roi."
        ),
    },
    {
        "card": "KC",
        "to": "38",
        "text": _(
            "Une colonne vide accepte n’importe quelle carte. "
            "Posez-y le roi de trèfle : une cellule libre est précieuse."
        ),
    },
    {
        "card": "2H",
        "to": "h",
        "text": _("Montez le 2 de cœur. Les cartes devenues inutiles suivront toutes seules."),
    },
)
