"""The results that players have yet to see."""

from collections import defaultdict
from collections.abc import Collection

from .evening import Evening, evenings_of
from .models import Round, Standing

MOST_NOTICES = 2


def untold_evenings(player_ids: Collection[int]) -> dict[int, tuple[Evening, ...]]:
    """Return each player's, prizes first and then the latest."""
    untold = Standing.objects.filter(player__in=player_ids, is_told=False, rank__isnull=False)
    rows = untold.values_list("prize", "round__closes_at", "round", "player").order_by()
    rounds_of: dict[int, list[int]] = defaultdict(list)
    players_of: dict[int, list[int]] = defaultdict(list)
    for _prize, _closing, round_id, player_id in sorted(rows, reverse=True):
        if len(rounds_of[player_id]) < MOST_NOTICES:
            rounds_of[player_id].append(round_id)
            players_of[round_id].append(player_id)
    if not players_of:
        return {}
    rounds = Round.objects.only("kind", "closes_at").in_bulk(players_of)
    evenings = {pk: evenings_of(players_of[pk], round_) for pk, round_ in rounds.items()}
    return {
        player_id: tuple(evenings[round_id][player_id] for round_id in round_ids)
        for player_id, round_ids in rounds_of.items()
    }
