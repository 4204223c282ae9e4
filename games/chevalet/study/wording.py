"""Why what was typed cannot be searched for."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games.chevalet.engine.finder import ANY_LETTERS, Flaw, Unreadable
from games.chevalet.engine.finder.typed import LONGEST_TEXT
from games.chevalet.engine.spelling import LONGEST_WORD
from games.chevalet.engine.tiles import JOKER


def read_or_refuse(read: Callable[[str], str], text: str, field: str) -> str:
    try:
        return read(text)
    except Unreadable as error:
        raise invalid(field, _explain(error)) from None


def invalid(field: str, message: str) -> Refusal:
    return Refusal("invalid", message, fields={field: [message]})


def _explain(error: Unreadable) -> str:
    if error.flaw is Flaw.EMPTY:
        return _("Tapez au moins une lettre.")
    if error.flaw is Flaw.LONG_TEXT:
        return _("Ce texte est trop long : %d caractères au plus.") % LONGEST_TEXT
    if error.flaw is Flaw.TOO_MANY_LETTERS:
        return _("Un mot compte %d lettres au plus, jokers compris.") % LONGEST_WORD
    if error.sign in (JOKER, ANY_LETTERS):
        return _("Le signe « %s » ne peut pas servir ici : il faut une lettre.") % error.sign
    sign = error.sign if error.sign.isprintable() else f"U+{ord(error.sign):04X}"
    return _("Le signe « %s » n’est pas une lettre du jeu.") % sign
