"""A site that grows: more players, more evenings, and more games left unfinished."""

import logging
import secrets
from datetime import timedelta
from itertools import product
from math import ceil, sqrt

from django.core.cache import cache
from django.db import connection

from accounts.models import Entry, Player
from benchmarks.load.seeding import new_player, seat_players
from championship.demo.club import add_club
from championship.demo.evenings import add_duplicate, fill_site
from championship.models import Round, Standing
from games.chevalet.actions import open_table
from games.models import Game
from games.referees import Json

from .copies import DAYS_APART, FORTNIGHTS, Original
from .visits import Visitor

TURNS = 3
FEW = 1000
# Five clubs, one of which has a past, so that both rankings and histories have rows to draw.
FIRST_COPIES = ((1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2))
UNFINISHED_SHARE = 0.02
# Enough to fill the lobby's lists at either size.
PLAYING, WAITING = 100, 50


class History:
    def __init__(self) -> None:
        logging.disable(logging.INFO)
        with Original() as self.fortnight:
            self.players = fill_site(
                DAYS_APART - 1, secrets.token_hex(), report=lambda evening: None
            )
            add_duplicate(self.players)
            add_club(self.players)
        with Original() as self.unfinished:
            seat_players(PLAYING, is_staggered=True)
        for number in range(WAITING):
            open_table(new_player(f"Hôte {number}"), turn_time=timedelta(days=1))

    def grow(self, games: int) -> None:
        copies = games / self.fortnight.games
        # Each club of six players has about as many fortnights as there are clubs.
        clubs = int(sqrt(copies))
        self.fortnight.copy(
            FIRST_COPIES if games <= FEW else product(range(clubs), range(ceil(copies / clubs)))
        )
        crowds = ceil(games * UNFINISHED_SHARE / self.unfinished.games)
        self.unfinished.copy((club, club % FORTNIGHTS) for club in range(crowds))
        # As PostgreSQL does by itself in time. Nothing does on SQLite.
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")


def measure(games: int) -> list[Json]:
    history = History()
    visitor = Visitor(*history.players[:2])
    history.grow(FEW)
    databases = [_copy_of_the_database(), str(connection.settings_dict["NAME"])]
    history.grow(games)
    results: list[Json] = [{"pages": {}} for _ in databases]
    # In turns, so that a slow spell of the machine falls on both.
    for _ in range(TURNS):
        for database, result in zip(databases, results, strict=True):
            _switch_to(database)
            visitor.time_pages(result["pages"])
    for database, result in zip(databases, results, strict=True):
        _switch_to(database)
        rows = {m.__name__: m.objects.count() for m in (Game, Player, Round, Standing, Entry)}
        result["rows"] = rows | {"the visitor's games": history.players[0].seats.count()}
    return results


def _copy_of_the_database() -> str:
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [f"{name}.small"])
        return f"{name}.small"
    _switch_to("template1")
    connection.cursor().execute(f"CREATE DATABASE small TEMPLATE {name}")
    _switch_to(str(name))
    return "small"


def _switch_to(database: str) -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = cache.key_prefix = database
