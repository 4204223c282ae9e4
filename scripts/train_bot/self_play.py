from collections.abc import Iterator
from typing import NamedTuple

from games.chevalet.engine import Lexicon, Match
from games.chevalet.engine.bots import Outlook
from games.chevalet.engine.bots.expert import as_command, candidates
from games.chevalet.engine.bots.leaves import Weights
from games.chevalet.engine.commands import Exchange
from games.chevalet.engine.tiles import as_on_rack, without


class Turn(NamedTuple):
    outlook: Outlook
    score: int
    leave: str


def self_play(seed: str, lexicon: Lexicon, weights: Weights) -> Iterator[Turn]:
    """Yield the turns of two bots that weigh only their tiles, until the bag runs low."""
    match = Match.start(seed)
    while match.can_exchange and not match.ending:
        outlook = Outlook.of(match)
        _, move = candidates(outlook, lexicon, weights, count=1)[0]
        if isinstance(move, Exchange):
            score, spent = 0, move.tiles
        else:
            score, spent = move.score, as_on_rack(match.board.new_tiles(move).values())
        yield Turn(outlook, score, without(outlook.rack, spent))
        match = match.apply(match.to_move, as_command(move, match.board), lexicon)
