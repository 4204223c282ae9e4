"""Whole games between two ways of choosing a move."""

from collections.abc import Callable, Iterator

from games.chevalet.engine import Lexicon, Match, best_plays
from games.chevalet.engine.bots import Outlook
from games.chevalet.engine.commands import Act, Command, Exchange, Lay

Player = Callable[[Outlook, Lexicon], Command]


def highest_score(outlook: Outlook, lexicon: Lexicon) -> Command:
    """The yardstick: it knows every word, and always takes the most points."""
    for play in best_plays(outlook.board, outlook.rack, lexicon):
        return Lay.of(outlook.board.new_tiles(play))
    return Exchange(outlook.rack) if outlook.can_exchange else Act.PASS


def turns(match: Match, players: tuple[Player, Player], lexicon: Lexicon) -> Iterator[Match]:
    """Yield the match before each turn, and once more when it is over."""
    yield match
    while not match.ending:
        command = players[match.to_move](Outlook.of(match), lexicon)
        match = match.apply(match.to_move, command, lexicon)
        yield match
