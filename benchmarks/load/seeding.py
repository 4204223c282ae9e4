"""Signed-in players at games of Chevalet, and the commands that finish those games.

The games are thought out beforehand, so that the simulated players leave the processor to the site.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from itertools import islice

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from accounts import ledger
from accounts.models import Player
from benchmarks.arena import highest_score
from games import chance
from games.chevalet.engine import bots
from games.chevalet.lexicons.models import WordList
from games.chevalet.models import ChevaletGame, state_of
from games.models import Kind, Move, Seat, Status
from games.referees import Json, Ruling, referee_of

DIFFERENT_GAMES = 16


@dataclass(frozen=True)
class Script:
    seed: str
    commands: list[str]
    rulings: list[Ruling]


@transaction.atomic
def seat_players(
    tables: int,
    *,
    against_bots: bool = False,
    levels: Sequence[int] = bots.QUICK_LEVELS,
    games_each: int = 1,
    is_staggered: bool = False,
    turn_seconds: int = 300,
) -> list[Json]:
    """Return each table's session keys and games. Staggered, first games are at every stage."""
    first = Player.objects.count()
    turn_time, seated = timedelta(seconds=turn_seconds), []
    for index in range(tables):
        level = levels[index % len(levels)] if against_bots else None
        players = [new_player(f"Joueur {first + 1}.{index}.{n}") for n in range(1 if level else 2)]
        games = []
        for rank in range(games_each):
            script = script_of((index + rank) % (len(levels) if level else DIFFERENT_GAMES), level)
            # An even number, so that no bot is left owing a move.
            played = 2 * (index // DIFFERENT_GAMES % ((len(script.commands) + 1) // 2))
            game = start_game(
                script, players, level, turn_time, played * (is_staggered and not rank)
            )
            games.append({"code": game.code, "script": script.commands})
        seated.append({"sessions": [sign_in(player) for player in players], "games": games})
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    return seated


def new_player(name: str) -> Player:
    player = Player.objects.create(username=name, password=make_password(None))
    ledger.top_up(player)
    return player


def sign_in(player: Player) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(player.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return str(session.session_key)


@cache
def script_of(number: int, bot_level: int | None = None) -> Script:
    game = _unsaved_game(chance.derive("load", str(number)))
    script = Script(game.seed, [], [])
    for command in _commands(game.seed, bot_level):
        seat = Seat(index=len(script.commands) % 2)
        ruling = referee_of(game).judge(game, seat, command, timezone.now())
        game.state = ruling.state
        script.commands.append(command)
        script.rulings.append(ruling)
    return script


def _commands(seed: str, bot_level: int | None) -> list[str]:
    kept = settings.DATA_DIR / f"script-{seed}-{bot_level}.txt"
    if not kept.exists():
        match, lexicon, commands = _unsaved_game(seed).match, _default_list().lexicon, []
        while not match.ending:
            outlook = bots.Outlook.of(match)
            if bot_level and match.to_move:
                commands.append(bots.choose_command(outlook, lexicon, bot_level))
            else:
                commands.append(highest_score(outlook, lexicon))
            match = match.apply(match.to_move, commands[-1], lexicon)
        kept.write_text("\n".join(map(str, commands)))
    return kept.read_text().splitlines()


def start_game(
    script: Script, players: list[Player], bot_level: int | None, turn_time: timedelta, played: int
) -> ChevaletGame:
    game, now = _unsaved_game(script.seed), timezone.now()
    game.status, game.to_move, game.move_count = Status.PLAYING, 0, played
    game.started_at = game.acted_at = now
    game.turn_time = game.time_allowed = turn_time
    game.deadline = now + turn_time
    game.is_private, game.is_rated = bool(bot_level), not bot_level
    game.bot_version = bots.VERSION if bot_level else None
    if played:
        game.state = script.rulings[played - 1].state
    game.save()
    seats = [Seat(game=game, index=index, player=player) for index, player in enumerate(players)]
    if bot_level:
        seats.append(Seat(game=game, index=1, bot_level=bot_level))
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(
        Move(
            game=game,
            number=n + 1,
            seat=n % 2,
            command=command,
            detail=ruling.detail,
            played_at=now,
        )
        for n, (command, ruling) in islice(
            enumerate(zip(script.commands, script.rulings, strict=True)), played
        )
    )
    return game


def _unsaved_game(seed: str) -> ChevaletGame:
    game = ChevaletGame(kind=Kind.CHEVALET, seed=seed, first_seat=0, word_list=_default_list())
    game.state = state_of(game.opening)
    return game


@cache
def _default_list() -> WordList:
    return WordList.objects.default()
