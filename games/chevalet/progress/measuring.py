"""Setting a player's turns beside their tops.

It waits until the player looks at their progress, so that no ending, and no 21:00, pays for it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from redis import RedisError

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import compute, news
from games.chevalet.analysis.turns import turns_of
from games.chevalet.duplicate.models import Mode, Participant
from games.chevalet.engine import Board, Play
from games.chevalet.engine.commands import Lay
from games.chevalet.engine.manners import is_doubtful
from games.chevalet.engine.review import tops_of
from games.chevalet.engine.tiles import RACK_SIZE
from games.chevalet.lexicons.models import WordList
from games.chevalet.models import ChevaletGame
from games.models import Kind, Result
from games.sending import send_task

from .models import Miss, Performance

# Of each of the two kinds, from the latest.
GAMES_MEASURED = 500
# A task measures this many, then goes to the back of the queue.
GAMES_AT_A_TIME = 10
# After this, a task is taken for lost and the next visit sends another.
LEASE_SECONDS = 30
MISSES_A_GAME, LEAST_MISSED = 2, 15


class Pending(NamedTuple):
    game_ids: list[int]
    room_ids: list[int]

    @property
    def total(self) -> int:
        return len(self.game_ids) + len(self.room_ids)


class Played(NamedTuple):
    """One of the player's turns."""

    number: int
    board: Board
    rack: str
    word: str
    score: int
    tiles_laid: int


def pending_for(player_id: int) -> Pending:
    """Leave out training, which has hints, and attempts whose board is still a secret."""
    results = Result.objects.filter(player=player_id, kind=Kind.CHEVALET).order_by("-pk")
    games = results.values_list("seat__game", "seat__game__is_training", "seat__game__sealed_until")
    places = Participant.objects.filter(player=player_id, room__ended_at__isnull=False)
    rooms = places.exclude(room__mode=Mode.TOPPING).order_by("-pk").values_list("room", flat=True)
    done = Performance.objects.filter(player=player_id).values_list("game", "room")
    games_done, rooms_done = {game for game, _ in done}, {room for _, room in done}
    now = timezone.now()
    return Pending(
        [
            game_id
            for game_id, is_training, sealed_until in games[:GAMES_MEASURED]
            if not is_training and (sealed_until or now) <= now and game_id not in games_done
        ],
        [room_id for room_id in rooms[:GAMES_MEASURED] if room_id not in rooms_done],
    )


def ask_to_measure(player: Player) -> int:
    """Return how many games are still to measure, and see that they will be."""
    count = pending_for(player.pk).total
    # Without Redis, no worker would hear of it.
    with suppress(RedisError):
        if count and not cache.has_key(_lease(player.pk)):
            _send_task(player.pk)
    return count


def measure_some(player_id: int) -> None:
    pending = pending_for(player_id)
    for game in ChevaletGame.objects.filter(pk__in=pending.game_ids[:GAMES_AT_A_TIME]):
        _measure_game(player_id, game)
    places = Participant.objects.filter(player=player_id).select_related("room__draw")
    for participant in places.filter(room__in=pending.room_ids[:GAMES_AT_A_TIME]):
        _measure_room(participant)
    cache.delete(_lease(player_id))
    news.tell(player_id)
    is_active = Player.objects.filter(pk=player_id, is_active=True).exists()
    if is_active and pending_for(player_id).total:
        _send_task(player_id)


def _send_task(player_id: int) -> None:
    cache.set(_lease(player_id), True, LEASE_SECONDS)
    send_task("games.chevalet.progress.tasks.measure_games", player_id)


def _lease(player_id: int) -> str:
    return f"measuring:{player_id}"


def _measure_game(player_id: int, game: ChevaletGame) -> None:
    assert game.ended_at
    seat = next(seat for seat in game.table if seat.player_id == player_id)
    performance = Performance(player_id=player_id, game=game, played_at=game.ended_at)
    turns = []
    # A game that does not replay is noted all the same, or it would be tried for ever.
    with suppress(Refusal):
        history, end = turns_of(game)
        performance.score = seat.score if end.forfeited_by is None else None
        own = [(turn, turn.played) for turn in history if turn.seat == seat.index]
        turns = [
            Played(turn.number, turn.before.board, turn.rack, it.word, it.score, len(it.tiles))
            for turn, it in own
        ]
    performance.points = sum(turn.score for turn in turns)
    tops = _tops(turns, game.word_list)
    # A word that is never offered may beat all those that are.
    performance.possible = sum(
        max(turn.score, top.score if top else 0) for turn, top in zip(turns, tops, strict=True)
    )
    _store(performance, turns, tops, game.word_list)


def _measure_room(participant: Participant) -> None:
    """Count from the player's first turn to their last answer, without solos' points."""
    room, game = participant.room, participant.room.draw.game
    assert participant.player_id
    assert room.ended_at
    answers = list(participant.answers.filter(number__lte=room.turns_ended).order_by("number"))
    is_whole = room.turns_ended == len(game.turns) and not participant.has_left
    last = room.turns_ended if is_whole else max((it.number for it in answers), default=0)
    points = sum(answer.points for answer in answers)
    possible = sum(turn.top.score for turn in game.turns[participant.first_turn - 1 : last])
    performance = Performance(
        player_id=participant.player_id,
        room=room,
        played_at=room.ended_at,
        points=points,
        possible=max(points, possible) if answers else 0,
        score=points if answers and is_whole and participant.first_turn == 1 else None,
    )
    turns = [
        Played(
            *(answer.number, turn.board, turn.tiles, answer.word, answer.points),
            answer.command.count("=") if answer.points else 0,
        )
        for answer in answers
        for turn in [room.turn(answer.number)]
    ]
    # A sheet's own tops may be words that our list lacks, which would be no puzzle.
    _store(performance, turns, _tops(turns, room.draw.word_list), room.draw.word_list)


def _tops(turns: list[Played], word_list: WordList) -> list[Play | None]:
    return compute.run(tops_of, [(turn.board, turn.rack) for turn in turns], word_list.lexicon)


@transaction.atomic
def _store(
    performance: Performance, turns: list[Played], tops: list[Play | None], word_list: WordList
) -> None:
    # The lock also keeps out another task, and the deletion of the account.
    players = Player.objects.select_for_update(no_key=True).filter(deleted_at=None)
    same = {name: getattr(performance, name) for name in ("player_id", "game_id", "room_id")}
    if not players.filter(pk=performance.player_id) or Performance.objects.filter(**same).exists():
        return
    performance.full_racks = sum(turn.tiles_laid == RACK_SIZE for turn in turns)
    performance.save()
    misses = sorted(_misses(performance, turns, tops, word_list), key=lambda miss: -miss.missed)
    Miss.objects.bulk_create(misses[:MISSES_A_GAME])


def _misses(
    performance: Performance, turns: list[Played], tops: list[Play | None], word_list: WordList
) -> Iterator[Miss]:
    for turn, top in zip(turns, tops, strict=True):
        if not top or top.score - turn.score < LEAST_MISSED:
            continue
        tiles = turn.board.new_tiles(top)
        # A puzzle must not teach a word that a club may refuse.
        if not is_doubtful(turn.board, tiles):
            yield Miss(
                performance=performance,
                number=turn.number,
                word_list=word_list,
                rows=list(turn.board.rows),
                rack=turn.rack,
                played_word=turn.word,
                played_score=turn.score,
                best_command=str(Lay.of(tiles)),
                missed=top.score - turn.score,
            )
