"""Best words and head-to-head results. Training counts for neither."""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.shared.prepared import Select
from games.access import watchable
from games.chevalet.models import ChevaletGame
from games.models import GAME_ID, Game, Move, Outcome, Seat

from .models import BestWord, Rivalry

WORDS_SHOWN = RIVALS_SHOWN = 5
# A round's ten attempts may well give the same words ten times.
WORDS_READ = 10 * WORDS_SHOWN

# Other moves wait for an ending, and the ORM would need five statements to add or create.
COUNT_RIVALRY = """
    INSERT INTO ratings_rivalry AS own (player_id, opponent_id, bot_level, played, won, drawn, lost)
    VALUES (%s, %s, %s, 1, %s, %s, %s)
    ON CONFLICT (player_id, {rival}) DO UPDATE SET
        played = own.played + 1,
        won = own.won + excluded.won,
        drawn = own.drawn + excluded.drawn,
        lost = own.lost + excluded.lost
"""


@dataclass(frozen=True)
class Feat:
    word: str
    score: int
    at: datetime | None
    # None if the viewer may not open the game.
    code: str | None
    is_sealed: bool
    word_list_id: int


def best_words(player: Player, viewer: Player) -> list[Feat]:
    """Others get no word from an open round, nor from a private table that was not theirs."""
    parts = (part.select_related("game").defer("game__state") for part in _words(player, viewer))
    words = [word for part in parts for word in part.order_by("-score", "pk")[:WORDS_READ]]
    distinct: dict[str, BestWord] = {}
    for word in sorted(words, key=lambda word: (-word.score, word.pk)):
        distinct.setdefault(word.word.upper(), word)
    shown = list(distinct.values())[:WORDS_SHOWN]
    game_ids = [word.game_id for word in shown]
    may_open = watchable(game_ids, viewer)
    list_of = dict(ChevaletGame.objects.filter(pk__in=game_ids).values_list("pk", "word_list"))
    return [
        Feat(
            word.word,
            word.score,
            at=word.game.ended_at,
            code=word.game.code if word.game_id in may_open else None,
            is_sealed=word.game.is_sealed,
            word_list_id=list_of[word.game_id],
        )
        for word in shown
    ]


def _words(player: Player, viewer: Player) -> list[QuerySet[BestWord]]:
    words = BestWord.objects.filter(player=player, game__is_struck_off=False)
    if viewer == player:
        return [words]
    unsealed = words.filter(confidant=None).exclude(game__sealed_until__gt=timezone.now())
    return [unsealed, words.filter(confidant=viewer)]


def head_to_head(player: Player, viewer: Player) -> Rivalry | None:
    """Return the viewer's own results against the player."""
    return viewer.rivalries.filter(opponent=player).select_related("opponent").first()


def usual_opponents(player: Player, viewer: Player) -> list[Rivalry]:
    """They count private games, so only the player sees them."""
    if viewer != player:
        return []
    rivalries = player.rivalries.select_related("opponent")
    return list(rivalries.order_by("-played", "pk")[:RIVALS_SHOWN])


def count_game(game: Game) -> None:
    if game.is_training:
        return
    plays = [play for play in _moves(id=game.pk) if "word" in play.detail]
    plays.sort(key=lambda play: -play.detail["score"])
    words = []
    # By player, so that two games that end together lock in the same order.
    for seat in sorted(game.table, key=lambda seat: seat.player_id or 0):
        opponent = game.opponent_of(seat)
        if seat.player_id is None or opponent is None:
            continue
        own = [play.detail for play in plays if play.seat == seat.index]
        words += [
            BestWord(
                player_id=seat.player_id,
                game_id=game.pk,
                word=play["word"],
                score=play["score"],
                confidant_id=opponent.player_id if game.is_private else None,
            )
            for play in own[:WORDS_SHOWN]
        ]
        # An attempt is played for its score, not against its bot.
        if not game.is_attempt:
            _count_rivalry(seat, opponent)
    BestWord.objects.bulk_create(words)


@Select
def _moves() -> QuerySet[Move]:
    return Move.objects.filter(game=GAME_ID).only("seat", "detail")


def _count_rivalry(seat: Seat, opponent: Seat) -> None:
    counts = [int(seat.outcome == each) for each in (Outcome.WON, Outcome.DRAWN, Outcome.LOST)]
    with connection.cursor() as cursor:
        cursor.execute(
            COUNT_RIVALRY.format(rival="bot_level" if opponent.is_bot else "opponent_id"),
            [seat.player_id, opponent.player_id, opponent.bot_level, *counts],
        )
