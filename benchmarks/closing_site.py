"""The rounds that `benchmarks.closing` measures. Their rows are inserted, not played."""

import logging
import statistics
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random

import time_machine
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player, Wallet
from accounts.shared.closing_time import evening_of
from championship.closing import close_round
from championship.models import Attempt, Round, Standing
from championship.schedule import open_round
from games.models import Game, Kind, Status

ATTEMPTS_EACH = 10
CLOSINGS, PAGE_LOADS = 5, 40


def measure(folder: str, sizes: Sequence[int]) -> dict[int, dict[str, float]]:
    logging.disable(logging.INFO)
    if connection.vendor == "sqlite":
        connection.settings_dict["TEST"]["NAME"] = f"{folder}/benchmark.sqlite3"
    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True)
    try:
        with time_machine.travel(timezone.now(), tick=False) as clock:
            # So that every page measured has a previous round to show.
            _measure(ATTEMPTS_EACH + 1, clock.move_to)
            return {size: _measure(size, clock.move_to) for size in sizes}
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)


def _measure(size: int, move_to: Callable[[datetime], None]) -> dict[str, float]:
    open_round(Kind.FREECELL)
    round_ = Round.objects.get(closed_at=None)
    # The last in the ranking, whose row is the dearest to find.
    client = Client(SERVER_NAME="localhost")
    client.force_login(_fill(round_, size))
    results = _page(client, round_.get_absolute_url(), "open_page")
    move_to(round_.closes_at)
    # Rolled back, so as to close the same round again; the last one commits.
    trials = [_seconds(partial(_close, round_, keep=n == CLOSINGS)) for n in range(1, CLOSINGS + 1)]
    round_.refresh_from_db()
    results |= _page(client, round_.get_absolute_url(), "closed_page")
    return {"closing_seconds": round(statistics.median(trials), 4), **results}


@transaction.atomic
def _close(round_: Round, *, keep: bool) -> None:
    close_round(round_)
    assert round_.standings.filter(rank=1, prize=round_.first_prize).exists()
    transaction.set_rollback(not keep)


def _page(client: Client, path: str, name: str) -> dict[str, float]:
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        assert 'class="ranking"' in client.get(path).text
    count = len(queries)
    seconds = statistics.median(_seconds(partial(client.get, path)) for _ in range(PAGE_LOADS))
    return {f"{name}_queries": count, f"{name}_ms": round(1000 * seconds, 1)}


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


@transaction.atomic
def _fill(round_: Round, size: int) -> Player:
    chance, now = Random(size), timezone.now()
    names = [f"P{size}-{number}" for number in range(size)]
    players = Player.objects.bulk_create(Player(username=name, name_key=name) for name in names)
    Wallet.objects.bulk_create(Wallet(player=p, last_evening=evening_of(now)) for p in players)
    entries = [(player, number) for player in players for number in range(1, ATTEMPTS_EACH + 1)]
    # One player in ten is still at their last attempt.
    running = {(player, ATTEMPTS_EACH) for player in players[::10]}
    games = Game.objects.bulk_create(
        Game(
            code=f"{size}-{index:x}"[-10:],
            kind=round_.kind,
            state={},
            status=Status.PLAYING if entry in running else Status.FINISHED,
        )
        for index, entry in enumerate(entries)
    )
    attempts = Attempt.objects.bulk_create(
        Attempt(round=round_, player=player, number=number, game=game)
        if (player, number) in running
        else Attempt(round=round_, player=player, number=number, game=game, score=0, ended_at=now)
        for (player, number), game in zip(entries, games, strict=True)
    )
    Standing.objects.bulk_create(
        Standing(
            round=round_,
            player=attempt.player,
            attempt=attempt,
            score=chance.randint(100, 47_000),
            reached_at=now - timedelta(seconds=chance.random()),
        )
        for attempt in attempts[::ATTEMPTS_EACH]
    )
    connection.cursor().execute("ANALYZE")
    return round_.standings.select_related("player").reverse()[0].player
