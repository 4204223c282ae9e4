from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games.chevalet.engine import IllegalPlay, Match
from games.chevalet.engine.commands import parse_command
from games.chevalet.engine.review import Turn, replay
from games.chevalet.models import ChevaletGame


def turns_of(game: ChevaletGame) -> tuple[list[Turn], Match]:
    """Return a game's turns and its end. No rack is stored: they all follow from the seed."""
    stored = list(game.moves.all())
    try:
        moves = [(move.seat, parse_command(move.command)) for move in stored]
        return replay(game.opening, moves, game.word_list.lexicon, (it.time_used for it in stored))
    except IllegalPlay as error:
        message = _("Les coups enregistrés ne permettent pas de reconstituer cette partie.")
        raise Refusal("not_replayable", message) from error
