"""Trying a turn again. Nothing is stored."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.chevalet.engine import IllegalPlay, Match
from games.chevalet.engine.commands import Lay, parse_command
from games.chevalet.engine.errors import UnknownWords
from games.chevalet.engine.review import Choice
from games.chevalet.lexicons.models import WordList
from games.chevalet.models import ChevaletGame
from games.chevalet.wording import refusal_for, unknown_words

from .access import check_may_review
from .models import ready_findings
from .turns import turns_of


@dataclass(frozen=True)
class Try:
    choice: Choice
    played_score: int
    # None until the analysis is ready.
    best_score: int | None

    @property
    def is_best(self) -> bool:
        return self.choice.score == self.best_score


def try_turn(player: Player, game: ChevaletGame, *, number: int, command: str) -> Try:
    """Judge a word as the game would have on that turn, with its rack and its word list."""
    check_may_review(player, game)
    turns, _end = turns_of(game)
    if not 1 <= number <= len(turns):
        raise Refusal("no_such_turn", _("Cette partie n’a pas de tour %(n)d.") % {"n": number})
    turn = turns[number - 1]
    choice = judge_word(turn.before, command, game.word_list)
    best_score = None
    if findings := ready_findings(game, turns):
        # A word that the analysis would never offer may beat all those that it does.
        best_score = max(it.score for it in (choice, *findings[number - 1].best))
    return Try(choice, turn.played.score, best_score)


def judge_word(match: Match, text: str, word_list: WordList) -> Choice:
    """Score a `lay` command for the seat to move, or refuse it, even at a strict table."""
    try:
        command = parse_command(text)
        if not isinstance(command, Lay):
            raise Refusal("not_a_word", _("Pour rejouer un tour, posez un mot."))
        replace(match, is_strict=False).apply(match.to_move, command, word_list.lexicon)
    except UnknownWords as error:
        raise unknown_words(error.words, word_list) from error
    except IllegalPlay as error:
        raise refusal_for(error) from error
    return Choice.of(command, match.board, match.racks[match.to_move])
