"""Signs that an attempt may not be a person's own work. They only ever raise a flag for staff."""

import hashlib

from django.db.models import Exists, OuterRef

from games.models import Game

from .boards import BOARDS
from .models import Attempt


def examine(game: Game) -> tuple[str, bool]:
    """Return a digest of the player's decisions, and whether they came inhumanly fast."""
    commands = game.moves.filter(seat=0).values_list("command", flat=True)
    board = BOARDS[game.kind]
    decisions = list(filter(None, map(board.decision, commands)))
    if len(decisions) < board.least_decisions or not game.started_at or not game.ended_at:
        return "", False
    seconds_each = (game.ended_at - game.started_at).total_seconds() / len(decisions)
    digest = hashlib.blake2s("\n".join(decisions).encode(), digest_size=16).hexdigest()
    return digest, seconds_each < board.least_seconds_a_decision


def has_a_twin() -> Exists:
    """For a query on attempts: another player made the same decisions in the same round."""
    twins = Attempt.objects.filter(round=OuterRef("round"), moves_digest=OuterRef("moves_digest"))
    return Exists(twins.exclude(moves_digest="").exclude(player=OuterRef("player")))
