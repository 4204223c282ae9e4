"""Verdicts and endings, in the player's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.chevalet.engine import Match
from games.chevalet.models import ChevaletGame
from games.chevalet.wording import how_it_ended

from .tries import Try


def describe_ending(game: ChevaletGame, end: Match) -> str:
    forfeiter = None if end.forfeited_by is None else game.table[end.forfeited_by]
    return how_it_ended(end.ending, str(forfeiter), game_clock=game.game_clock)


def describe_try(tried: Try) -> str:
    word, score = tried.choice.word.upper(), tried.choice.score
    scored = ngettext("%(word)s : %(n)d point.", "%(word)s : %(n)d points.", score or 1)
    sentences = [scored % {"word": word, "n": score}]
    if tried.is_best and score >= tried.played_score:
        sentences.append(_("Bravo, on ne pouvait pas faire mieux !"))
    else:
        sentences.append(_against_the_game(score - tried.played_score))
        if tried.best_score is not None and not tried.is_best:
            gap = tried.best_score - score
            left = ngettext(
                "Il reste %(n)d point à trouver.", "Il reste %(n)d points à trouver.", gap
            )
            sentences.append(left % {"n": gap})
    return " ".join(sentences)


def _against_the_game(gain: int) -> str:
    if gain > 0:
        return _("C’est %(n)d de plus que dans la partie !") % {"n": gain}
    if gain < 0:
        return _("C’est %(n)d de moins que dans la partie.") % {"n": -gain}
    return _("C’est autant que dans la partie.")
