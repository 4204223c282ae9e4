"""The lower levels, which play as people do: words that they know, on good turns and bad."""

from dataclasses import dataclass

from games.chance import number_below

from ..commands import Act, Command, Exchange, Lay
from ..generator import find_plays
from ..lexicon import Lexicon
from ..play import Play
from ..tiles import JOKER, without
from .leaves import Leaves, learned_weights
from .outlook import Outlook
from .vocabulary import Vocabulary, known_words

# People would rather lay a longer word: each letter makes up for this many points off the aim.
LOVE_OF_LENGTH = 2


@dataclass(frozen=True, slots=True)
class Amateur:
    vocabulary: Vocabulary
    # Each turn it draws a score in this range, and plays the word that comes closest.
    aims: range
    # It keeps a joker until it brings this many points more than the other tiles can.
    joker_price: int

    def choose(self, outlook: Outlook, lexicon: Lexicon) -> Command:
        words = known_words(lexicon, self.vocabulary)
        plain = find_plays(outlook.board, outlook.rack.replace(JOKER, ""), words)
        play = self._joker_play(outlook, words, plain) or self._nearest_to_aim(outlook, plain)
        if play:
            return Lay.of(outlook.board.new_tiles(play))
        if outlook.can_exchange:
            kept = Leaves(learned_weights(), outlook.unseen).best_to_keep(outlook.rack)
            return Exchange(without(outlook.rack, kept))
        return Act.PASS

    def _nearest_to_aim(self, outlook: Outlook, plays: list[Play]) -> Play | None:
        aim = self.aims[number_below(len(self.aims), outlook.whim, "aim")]

        def distance(play: Play) -> int:
            return abs(play.score - aim) - LOVE_OF_LENGTH * len(play.word)

        nearest = min(map(distance, plays), default=0)
        return min((play for play in plays if distance(play) == nearest), key=str, default=None)

    def _joker_play(self, outlook: Outlook, words: Lexicon, plain: list[Play]) -> Play | None:
        """Return a play with one joker, if one is worth it."""
        if JOKER not in outlook.rack:
            return None
        rack = JOKER + outlook.rack.replace(JOKER, "")
        # With nothing left to draw, or no other way to play, there is no point in saving it.
        is_spare = not outlook.bag_size or not (plain or outlook.can_exchange)
        to_beat = max((play.score for play in plain), default=-1)
        least = to_beat + (1 if is_spare else self.joker_price)
        plays = [play for play in find_plays(outlook.board, rack, words) if play.score >= least]
        return self._nearest_to_aim(outlook, plays)
