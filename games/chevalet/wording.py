"""Refusals and endings, in the player's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.shared.refusals import Refusal
from games.protocol import unreadable

from .engine import Ending, IllegalPlay, errors
from .engine.tiles import JOKER
from .lexicons.models import Proposal, WordList


def how_it_ended(
    ending: Ending | None, forfeiter: str, *, is_me: bool = False, game_clock: str = ""
) -> str:
    match ending:
        case Ending.TIME if game_clock and is_me:
            return _("Votre temps est épuisé.")
        case Ending.TIME if game_clock:
            return _("%(name)s a perdu au temps.") % {"name": forfeiter}
        case Ending.TIME if is_me:
            return _("Vous avez dépassé votre temps deux fois.")
        case Ending.RESIGNED if is_me:
            return _("Vous avez abandonné.")
        case Ending.TIME:
            return _("%(name)s a dépassé son temps deux fois.") % {"name": forfeiter}
        case Ending.RESIGNED:
            return _("%(name)s a abandonné.") % {"name": forfeiter}
        case Ending.PASSES:
            return _("Chacun a passé deux fois de suite.")
        case Ending.SCORELESS:
            return _("Douze tours de suite n’ont rien rapporté.")
        case _:
            return _("Le sac est vide, et un joueur a posé toutes ses lettres.")


def unknown_words(words: list[str], word_list: WordList) -> Refusal:
    message = ngettext(
        "%(words)s n’est pas dans le lexique « %(list)s ».",
        "%(words)s ne sont pas dans le lexique « %(list)s ».",
        len(words),
    ) % {"words": _listed(words), "list": word_list.name}
    if not word_list.is_official:
        message += " " + _why_missing(words, word_list)
    return Refusal("unknown_words", message, words=words)


def _why_missing(words: list[str], word_list: WordList) -> str:
    if Proposal.objects.filter(word__in=words).accepted_words(word_list.name) == set(words):
        return ngettext(
            "Il a été accepté depuis, pour les nouvelles parties.",
            "Ils ont été acceptés depuis, pour les nouvelles parties.",
            len(words),
        )
    return _("Ce n’est pas la liste officielle.")


def refusal_for(error: IllegalPlay) -> Refusal:
    match error:
        case errors.NotOnRack(tiles=tiles):
            missing = _listed([_("un joker") if tile == JOKER else tile for tile in tiles])
            return Refusal("not_on_rack", _("Il manque %s à votre chevalet.") % missing)
        case errors.BagTooLow(count=count):
            message = _("Pour changer, il faut au moins 7 lettres dans le sac ; il en reste %d.")
            return Refusal("bag_too_low", message % count)
        case errors.UnreadableCommand():
            return unreadable()
    code, message = {
        errors.GameOver: ("game_over", _("La partie est terminée.")),
        errors.OutOfTurn: ("out_of_turn", _("Ce n’est pas votre tour.")),
        errors.UnnamedJoker: ("unnamed_joker", _("Un joker doit remplacer une lettre de A à Z.")),
        errors.NotALetter: ("not_a_letter", _("Seules les lettres de A à Z se posent.")),
        errors.NothingLaid: (
            "nothing_laid",
            _("Placez d’abord au moins une lettre sur la grille."),
        ),
        errors.TooManyTiles: ("too_many_tiles", _("On pose au plus sept lettres à la fois.")),
        errors.OffTheBoard: ("off_the_board", _("Le mot sort de la grille.")),
        errors.SquareTaken: ("square_taken", _("Une de ces cases est déjà occupée.")),
        errors.NotInLine: (
            "not_in_line",
            _("Les lettres doivent être sur une même ligne ou une même colonne."),
        ),
        errors.Gap: ("gap", _("Il reste une case vide entre vos lettres.")),
        errors.PartOfAWord: (
            "part_of_a_word",
            _("Le mot doit comprendre les lettres qui le touchent."),
        ),
        errors.TooShort: ("too_short", _("Un mot compte au moins deux lettres.")),
        errors.MissesCentre: (
            "misses_centre",
            _("Le premier mot doit passer par la case centrale."),
        ),
        errors.NoContact: ("no_contact", _("Le mot doit toucher une lettre déjà posée.")),
        errors.NothingToExchange: (
            "nothing_to_exchange",
            _("Choisissez d’abord les lettres à changer."),
        ),
        errors.TooLateToCallOff: (
            "too_late_to_call_off",
            _("Chacun a déjà joué : la partie ne peut plus être annulée."),
        ),
    }[type(error)]
    return Refusal(code, message)


def _listed(items: list[str]) -> str:
    *others, last = items
    if not others:
        return last
    return _("%(others)s et %(last)s") % {"others": ", ".join(others), "last": last}
