"""A player's missed moves, to find at last."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.chevalet.analysis.tries import Try, judge_word
from games.chevalet.engine import Match
from games.chevalet.engine.bag import Bag

from .models import Miss
from .trends import counted


def misses_of(player_id: int) -> QuerySet[Miss]:
    """The biggest first."""
    return Miss.objects.filter(performance__in=counted(player_id))


def unsolved(player_id: int) -> QuerySet[Miss]:
    return misses_of(player_id).filter(solved_at=None)


def following(player: Player, miss: Miss) -> Miss | None:
    """Return the next that is unsolved. After the last comes the first."""
    others = unsolved(player.pk).exclude(pk=miss.pk)
    later = others.filter(missed__lte=miss.missed).exclude(missed=miss.missed, pk__gt=miss.pk)
    return later.first() or others.first()


def try_puzzle(miss: Miss, *, command: str, was_told: bool = False) -> Try:
    """A puzzle is solved by any play as good as its best, unless the player was told the word."""
    position = Match(miss.board, Bag(seed="", tiles=""), (miss.rack, ""))
    choice = judge_word(position, command, miss.word_list)
    tried = Try(choice, miss.played_score, max(choice.score, miss.best_score))
    if tried.is_best and not was_told:
        Miss.objects.filter(pk=miss.pk, solved_at=None).update(solved_at=timezone.now())
    return tried
