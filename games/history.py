"""A player's finished games, as far as a viewer may see them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import Player
from accounts.shared import prepared

from .models import Game, Kind, Result, Seat

GAMES_A_PAGE = 10


@dataclass(frozen=True)
class History:
    # The player's seats, the latest first. Each game has its `table` loaded.
    seats: list[Seat]
    # What to pass as `before` for the next page, if there is one.
    next_key: int | None


def history_of(
    player: Player,
    viewer: Player,
    *,
    kind: str = "",
    is_shared: bool = False,
    before: int | None = None,
    limit: int = GAMES_A_PAGE,
) -> History:
    """Return a page of the games that the viewer may open, or only those that the two shared."""
    keys: set[int] = set()
    # One short walk down an index for each part: an OR would read the player's whole past.
    for results in _visible_results(player, viewer, is_shared=is_shared):
        earlier = results.filter(pk__lt=before) if before else results
        for each_kind in [kind] if kind else Kind.values:
            latest = earlier.filter(kind=each_kind).order_by("-pk")
            keys.update(latest.values_list("pk", flat=True)[: limit + 1])
    shown = sorted(keys, reverse=True)[:limit]
    found = Seat.objects.filter(result__in=shown).select_related("game").order_by("-result")
    seats = list(found.prefetch_related("game__seats__player"))
    for seat in seats:
        seat.game.table = list(seat.game.seats.all())
    return History(seats, shown[-1] if len(keys) > limit else None)


def _visible_results(player: Player, viewer: Player, *, is_shared: bool) -> list[QuerySet[Result]]:
    results = Result.objects.filter(player=player)
    if viewer == player:
        return [results]
    shared = results.filter(opponent=viewer)
    if is_shared or player.blocked.contains(viewer):
        return [shared]
    return [shared, results.filter(is_public=True).exclude(opponent__blocked=viewer)]


def add_to_history(game: Game) -> None:
    for seat in game.table:
        if seat.player_id:
            opponent = game.opponent_of(seat)
            result = Result(
                seat_id=seat.pk,
                player_id=seat.player_id,
                opponent_id=opponent.player_id if opponent else None,
                kind=game.kind,
                is_public=not (game.is_private or game.is_training),
            )
            prepared.insert(result)
