"""Shortcuts for championship attempts."""

from accounts.audit import audit_ledger
from championship.attempts import start_attempt
from championship.audit import audit_championship
from championship.models import Round
from championship.schedule import keep_schedule
from games import actions
from games.audit import audit_games
from games.chevalet.engine import best_plays
from games.chevalet.engine.commands import Lay
from games.referees import reloaded
from tests.playing import rig, send


def enter(player, round_):
    return reloaded(start_attempt(player, round_, accepts_lateness=True).game)


def score(player, round_, points):
    """Finish an attempt at Chevalet with exactly these points."""
    game = rig(enter(player, round_), racks=("?", "A"), points=(points, 0))
    return send(player, game, "resign")


def open_round(kind="chevalet"):
    return Round.objects.get(kind=kind, closed_at=None)


def close(clock, moment="21:00"):
    clock.set(moment)
    keep_schedule()


def results(round_):
    return [(str(s.player), s.score, s.rank, s.prize) for s in round_.standings.all()]


def play_freecell(player, round_, share=1.0, *, wait=lambda: None):
    """Really play this share of the round's solution, so that the game replays."""
    game, moves = enter(player, round_), round_.solution
    commands = moves if share == 1 else [*moves[: int(len(moves) * share)], "quit"]
    for number, command in enumerate(commands, start=1):
        wait()
        actions.submit(player, game, number=number, command=command)
    return reloaded(game)


def play_chevalet(player, round_, turns):
    """Really play the best word this many times, then resign."""
    game = enter(player, round_)
    for _ in range(turns):
        board = game.match.board
        plays = best_plays(board, game.match.racks[0], game.word_list.lexicon)
        send(player, game, str(Lay.of(board.new_tiles(plays[0]))) if plays else "pass")
        actions.play_owed_bot_move(game)
        game = reloaded(game)
    return send(player, game, "resign")


def differences():
    return [*audit_ledger(), *audit_games(), *audit_championship()]
