"""What the benchmark does and reads inside the site, by way of `Site.call`.

The crowd's results are inserted. The attempts of the last minute are really played.
"""

import time
from datetime import UTC, datetime, timedelta
from random import Random

from django.conf import settings
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Entry, Player, Wallet
from benchmarks.load.seeding import new_player, sign_in
from championship.attempts import start_attempt
from championship.closing import rank
from championship.models import Attempt, Round, Standing
from championship.schedule import keep_schedule
from games import actions
from games.chevalet.engine import best_plays
from games.chevalet.engine.commands import Lay
from games.chevalet.models import ChevaletGame
from games.models import Game, Kind, Status
from games.referees import Json, reloaded

READER = "Lecteur"
# Low enough for the attempts of the last minute to pass most of the crowd.
BEST_SCORES = {Kind.FREECELL.value: 600, Kind.CHEVALET.value: 60}
# Less than the day's top-up, which an open page must show too.
LOW_BALANCE = 40


@transaction.atomic
def seat_readers(count: int) -> list[str]:
    """Return the sessions of a crowd that played yesterday. A quarter are short of tokens."""
    keep_schedule()
    players = [new_player(f"{READER} {number}") for number in range(count)]
    Wallet.objects.filter(player__in=players[::4]).update(balance=LOW_BALANCE)
    for round_ in list(Round.objects.all()):
        round_.pk, round_.closes_at = None, round_.closes_at - timedelta(days=1)
        round_.closed_at = round_.closes_at
        round_.save()
        _enter_crowd(round_)
        rank(round_)
    return [sign_in(player) for player in players]


@transaction.atomic
def begin_evening() -> list[int]:
    """Rank the crowd in the open rounds. Return the numbers of those who will have a result."""
    Standing.objects.update(is_told=True)
    Wallet.objects.update(last_evening=timezone.localdate())
    rounds = Round.objects.filter(closed_at=None)
    # No clock runs out on an attempt that waits for its part of the run.
    rounds.update(turn_minutes=60)
    ranked = sorted({number for round_ in rounds for number in _enter_crowd(round_)})
    connection.cursor().execute("ANALYZE")
    return ranked


def _enter_crowd(round_: Round) -> list[int]:
    """Three in five play each game, and one in five both. The last tenth have never played."""
    crowd = list(Player.objects.filter(username__startswith=READER).order_by("pk"))
    tenths = range(6) if round_.kind == Kind.FREECELL else range(3, 9)
    numbers = [number for number in range(len(crowd)) if number // 25 % 10 in tenths]
    chance, at = Random(round_.pk), round_.closes_at - timedelta(hours=3)
    games = Game.objects.bulk_create(
        Game(kind=round_.kind, state={}, status=Status.FINISHED) for _ in numbers
    )
    attempts = Attempt.objects.bulk_create(
        Attempt(
            round=round_,
            player=crowd[number],
            number=1,
            game=game,
            score=chance.randint(1, BEST_SCORES[round_.kind]),
            ended_at=at,
            counts=True,
        )
        for number, game in zip(numbers, games, strict=True)
    )
    Standing.objects.bulk_create(
        Standing(round=round_, player=it.player, attempt=it, score=it.score or 0, reached_at=at)
        for it in attempts
    )
    return numbers


def start_attempts(count: int) -> list[Json]:
    """Return attempts of both games that have points, each with the command that ends it."""
    rounds, first = list(Round.objects.filter(closed_at=None)), Player.objects.count()
    started = []
    for number in range(count):
        with transaction.atomic():
            player, round_ = new_player(f"Finaliste {first}.{number}"), rounds[number % 2]
            game = start_attempt(player, round_, accepts_lateness=True).game
            last = _play_some(player, game, round_, Random(number))
            started.append({"session": sign_in(player), "code": game.code, "command": last})
    return started


def _play_some(player: Player, game: Game, round_: Round, chance: Random) -> str:
    if round_.kind == Kind.FREECELL:
        for number, command in enumerate(round_.solution[: chance.randint(20, 40)], start=1):
            actions.submit(player, game, number=number, command=command)
        return "quit"
    for number in (1, 3):
        current = reloaded(game)
        assert isinstance(current, ChevaletGame)
        match = current.match
        plays = best_plays(match.board, match.racks[0], current.word_list.lexicon)
        command = str(Lay.of(match.board.new_tiles(plays[0]))) if plays else "pass"
        actions.submit(player, game, number=number, command=command)
        actions.play_owed_bot_move(game)
    return "resign"


@transaction.atomic
def ring_the_bell(seconds: int) -> float:
    """Have the day end in about this many seconds, on a whole one, and return when."""
    closing = datetime.fromtimestamp(int(time.time()) + seconds, UTC)
    settings.CLOSING_TIME_FILE.write_text(timezone.localtime(closing).time().isoformat())  # type: ignore[misc]
    rounds = Round.objects.filter(closed_at=None)
    Game.objects.filter(attempt__round__in=rounds).update(sealed_until=closing)
    rounds.update(closes_at=closing)
    return closing.timestamp()


def stored(codes: list[str]) -> Json:
    """Return the attempts that counted, and how many prizes are due and paid."""
    counted = Attempt.objects.filter(game__code__in=codes, counts=True)
    first = Round.objects.order_by("closes_at")[0]
    winners = Standing.objects.filter(prize__gt=0, round__closes_at__gt=first.closes_at)
    return {
        "counted": list(counted.values_list("game__code", flat=True)),
        "prizes_due": winners.count(),
        "prizes_paid": Entry.objects.filter(reason=Entry.Reason.PRIZE).count(),
    }


def wall_path() -> str:
    return reverse("championship:wall", args=[Round.objects.earliest("closes_at").evening])
