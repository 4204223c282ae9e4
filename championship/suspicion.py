"""Signs that an attempt may not be a person's own work. They only ever raise a flag for staff."""

import hashlib
import re
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games.models import Game, Kind

from .models import Attempt


class Bounds(NamedTuple):
    # With fewer decisions, honest players may well coincide, or be quick.
    least_decisions: int
    least_seconds_each: float


BOUNDS = {Kind.FREECELL.value: Bounds(20, 0.5), Kind.CHEVALET.value: Bounds(6, 2.5)}


def examine(game: Game) -> tuple[str, bool]:
    """Return a digest of the player's decisions, and whether they came inhumanly fast."""
    commands = game.moves.filter(seat=0).values_list("command", flat=True)
    decisions = list(filter(None, map(_decision, commands)))
    bounds = BOUNDS[game.kind]
    if len(decisions) < bounds.least_decisions or not game.started_at or not game.ended_at:
        return "", False
    seconds_each = (game.ended_at - game.started_at).total_seconds() / len(decisions)
    digest = hashlib.blake2s("\n".join(decisions).encode(), digest_size=16).hexdigest()
    return digest, seconds_each < bounds.least_seconds_each


def has_a_twin() -> Exists:
    """For a query on attempts: another player made the same decisions in the same round."""
    twins = Attempt.objects.filter(round=OuterRef("round"), moves_digest=OuterRef("moves_digest"))
    return Exists(twins.exclude(moves_digest="").exclude(player=OuterRef("player")))


def _decision(command: str) -> str | None:
    """Leave out what differs between two copies of one solution: cells, auto-play, the ending."""
    if command.startswith("lay"):
        return command
    if match := re.match(r"([1-8a-d])([1-8a-d])(v.)?\+?$", command):
        return re.sub("[a-d]", "c", match[1] + match[2])
    return None
