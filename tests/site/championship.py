"""Shortcuts for championship attempts."""

from championship.attempts import start_attempt
from championship.models import Round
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


def results(round_):
    return [(str(s.player), s.score, s.rank, s.prize) for s in round_.standings.all()]
