"""Cards and refusals, in the player's words."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.shared.refusals import Refusal
from games.protocol import unreadable

from .engine import Card, IllegalMove, errors


def index_of(card: Card) -> str:
    """Return what stands in the card's corner."""
    letters = {
        1: pgettext("ace's index", "A"),
        11: pgettext("jack's index", "V"),
        12: pgettext("queen's index", "D"),
        13: pgettext("king's index", "R"),
    }
    return letters.get(card.rank, str(card.rank))


def suit_name(suit: str) -> str:
    return {"C": _("trèfle"), "D": _("carreau"), "H": _("cœur"), "S": _("pique")}[suit]


def name_of(card: Card) -> str:
    rank = {1: _("as"), 11: _("valet"), 12: _("dame"), 13: _("roi")}.get(card.rank, card.rank)
    return _("%(rank)s de %(suit)s") % {"rank": rank, "suit": suit_name(card.suit)}


def refusal_for(error: IllegalMove) -> Refusal:
    match error:
        case errors.DoesNotFit(card=card, onto=onto):
            message = _(
                "Une carte se pose sur la carte immédiatement supérieure de l’autre couleur : "
                "%(card)s ne va pas sur %(onto)s."
            )
            return Refusal("does_not_fit", message % {"card": name_of(card), "onto": name_of(onto)})
        case errors.NotNextOnFoundation(awaited=awaited):
            message = _("La fondation attend d’abord cette carte : %(card)s.")
            return Refusal("not_next_on_foundation", message % {"card": name_of(awaited)})
        case errors.RunTooLong(length=length, limit=limit):
            message = _(
                "Cette suite compte %(length)d cartes, "
                "et il n’y a de place que pour en déplacer %(limit)d."
            )
            return Refusal("run_too_long", message % {"length": length, "limit": limit})
        case errors.UnreadableMove():
            return unreadable()
    code, message = {
        errors.GameOver: ("game_over", _("La partie est terminée.")),
        errors.NoSuchMoment: ("no_such_moment", _("La partie n’est pas allée jusque-là.")),
        errors.NothingToMove: ("nothing_to_move", _("Il n’y a pas de carte à cet endroit.")),
        errors.SamePile: ("same_pile", _("La carte est déjà à cet endroit.")),
        errors.FoundationIsFinal: (
            "foundation_is_final",
            _("Une carte montée sur sa fondation n’en redescend plus."),
        ),
        errors.CellTaken: ("cell_taken", _("Cette cellule est déjà occupée.")),
        errors.OneCardOnly: (
            "one_card_only",
            _("Seule une carte libre peut aller dans une cellule ou sur une fondation."),
        ),
        errors.NotARun: (
            "not_a_run",
            _("Ces cartes ne forment pas une suite descendante aux couleurs alternées."),
        ),
    }[type(error)]
    return Refusal(code, message)
