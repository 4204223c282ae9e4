from collections import defaultdict
from collections.abc import Iterator

from .models import Tally
from .records import RESULT_FIELDS, Records, Result, counted_seats


def audit_records() -> Iterator[str]:
    """Yield each player whose FreeCell records are not those of their games."""
    due: defaultdict[int, Records] = defaultdict(Records)
    held: defaultdict[int, Records] = defaultdict(Records)
    for player_id, *result in counted_seats().values_list("player", *RESULT_FIELDS).iterator():
        due[player_id] = due[player_id].after(Result._make(result))
    for tally in Tally.objects.iterator():
        held[tally.pk] = Records.read(tally.records)
    for player_id in sorted({*due, *held}):
        stored, earned = _figures(held[player_id]), _figures(due[player_id])
        if stored != earned:
            yield f"Player {player_id} has FreeCell records {stored}, but their games make {earned}"


def _figures(records: Records) -> tuple[object, ...]:
    # Not the streaks: two games that end together may have been counted in either order.
    score, quickest, shortest = records.best_score, records.quickest, records.shortest
    bests = score and score.score, quickest and quickest.seconds, shortest and shortest.moves
    return records.played, records.won, *bests
