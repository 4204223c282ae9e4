from dataclasses import replace

from games.freecell.actions import start_game
from games.freecell.engine.cards import DECK
from games.freecell.engine.record import Record
from games.freecell.models import state_of


def game_at(player, position, **options):
    game = start_game(player, **options)
    game.state = state_of(Record.after(position))
    game.save()
    return game


def filled(position):
    """Add the missing cards at the top of the last columns, as a page needs all 52."""
    present = {*position.cells, *(card for column in position.columns for card in column)}
    missing = [
        c for c in reversed(DECK) if c not in present and c.rank > position.home_rank(c.suit)
    ]
    columns = list(position.columns)
    for index in (5, 6, 7):
        columns[index] = (*missing[index - 5 :: 3], *columns[index])
    return replace(position, columns=tuple(columns))
