"""The verdicts that proposers have yet to read."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from .models import Proposal


class Decision(NamedTuple):
    verdict: str
    list_name: str
    words: tuple[str, ...]


def untold_decisions(player_ids: Collection[int]) -> dict[int, tuple[Decision, ...]]:
    """Return each player's, the accepted words first."""
    untold = Proposal.objects.filter(untold__in=player_ids)
    rows = sorted(untold.values_list("untold", "verdict", "list_name", "word"))
    decisions: dict[int, tuple[Decision, ...]] = defaultdict(tuple)
    for (player_id, verdict, list_name), group in groupby(rows, lambda row: row[:3]):
        decisions[player_id] += (Decision(verdict, list_name, tuple(row[3] for row in group)),)
    return dict(decisions)
