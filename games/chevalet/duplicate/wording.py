"""What is wrong with a slip or a sheet, in the host's words."""

from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games.chevalet.engine import IllegalPlay, errors
from games.chevalet.engine.duplicate import BadSheet, BadSlip, Fault
from games.chevalet.engine.duplicate.slips import TwoSquares
from games.chevalet.wording import refusal_for


def slip_refusal(error: BadSlip | IllegalPlay) -> Refusal:
    match error:
        case TwoSquares():
            message = _("La case peut être %(one)s ou %(other)s : écrivez-la sans espace.")
            return Refusal("unreadable_slip", message % vars(error))
        case BadSlip():
            message = _("Écrivez la case et le mot, comme H4 FABLE, ou seulement le score.")
            return Refusal("unreadable_slip", message)
        case errors.NotOnRack(tiles=tiles):
            return Refusal("not_on_rack", _("Il manque %s au tirage.") % ", ".join(tiles))
        case errors.NothingLaid():
            return Refusal("nothing_laid", _("Ce mot est déjà sur la grille."))
    return refusal_for(error)


def sheet_refusal(bad: BadSheet) -> Refusal:
    details = dict(bad.details)
    if isinstance(error := details.get("error"), IllegalPlay):
        cause = slip_refusal(error).message
    else:
        if details.get("kept") == "nothing":
            details["kept"] = _("rien")
        cause = _causes()[bad.fault] % details
    if bad.line:
        cause = _("Ligne %(line)d. %(cause)s") % {"line": bad.line, "cause": cause}
    return Refusal("bad_sheet", cause, line=bad.line)


def _causes() -> dict[Fault, str]:
    return {
        Fault.TOO_LONG: _("Cette feuille dépasse %(most)d caractères."),
        Fault.NO_TURN: _(
            "Aucune ligne ne donne un tirage, un mot et une case, comme « AEFBLTU FABLE H4 »."
        ),
        Fault.NO_SQUARE: _("Il manque la case, comme H4 ou 4H."),
        Fault.NO_RACK_AND_WORD: _("Il faut un tirage et un mot, ni plus ni moins."),
        Fault.RACK_SIZE: _("Le tirage a %(count)d lettres au lieu de %(size)d."),
        Fault.TILES_GONE: _("Il ne reste plus de %(tiles)s pour ce tirage."),
        Fault.NOT_KEPT: _(
            "Le tirage garde %(written)s, mais le mot précédent laissait : %(kept)s."
        ),
        Fault.WRONG_SCORE: _("Avec %(word)s, on compte %(score)d, et non %(written)d."),
        Fault.WRONG_NUMBER: _("C’est le tour %(number)d, et non %(written)d."),
        Fault.TWO_SQUARES: _("La case peut être %(one)s ou %(other)s : écrivez-la sans espace."),
    }
