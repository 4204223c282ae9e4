"""Rated games between the demonstration players."""

from datetime import timedelta

from games.actions import note_opened
from games.chevalet.actions import join_table, open_table
from games.chevalet.models import ChevaletGame
from games.referees import reloaded

from .players import Performer

DUELS_AN_EVENING = 2
# From mid-game on, whoever is this far behind resigns, which keeps the demonstration short.
MID_GAME, HOPELESS = 12, 80


def play_duels(performers: list[Performer]) -> None:
    """Pair those who have played least, so that a fortnight settles every rating."""
    drawn = performers[0].chance.sample(performers, len(performers))
    drawn.sort(key=lambda performer: performer.player.rating_changes.count())
    for index in range(DUELS_AN_EVENING):
        _play_duel(drawn[2 * index], drawn[2 * index + 1])


def _play_duel(host: Performer, guest: Performer) -> None:
    game = open_table(host.player, turn_time=timedelta(minutes=3), is_rated=True)
    join_table(guest.player, game)
    for seat in reloaded(game).table:
        note_opened(game, seat)
    while not (game := ChevaletGame.objects.get(pk=game.pk)).is_over:
        match = game.match
        mover = (host, guest)[match.to_move]
        lag = max(match.points) - match.points[match.to_move]
        mover.take_turn(game, mover.level, resigns=match.turns >= MID_GAME and lag > HOPELESS)
