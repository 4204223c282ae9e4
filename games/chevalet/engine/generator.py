"""List every legal play, after Appel and Jacobson's method.

Each play covers an anchor, an empty square next to a tile. What lies before its first anchor
is either tiles on the board or a beginning taken from the rack; the rest follows the lexicon.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from string import ascii_uppercase

from .board import EMPTY, Board
from .lexicon import END, Lexicon, Node, follow
from .play import Direction, Play
from .squares import CENTRE, PREMIUMS, SIZE
from .tiles import FULL_RACK_BONUS, JOKER, RACK_SIZE, TileSet

ANY_LETTER = frozenset(ascii_uppercase)


@dataclass(frozen=True, slots=True)
class Hand:
    """What is left of a rack, with the hand that remains after laying each tile."""

    size: int
    after_letter: dict[str, "Hand"]
    after_joker: "Hand | None"


# Tiles from the rack, the node that they lead to, and what they leave.
Beginning = tuple[str, Node, Hand]


def find_plays(board: Board, rack: str, lexicon: Lexicon) -> list[Play]:
    """Return every legal play, with its score.

    A joker and a real tile make different plays, a one-tile play is listed once, and on an
    empty board only plays across are listed, since the others mirror them.
    """
    if not re.fullmatch(r"[A-Z?]{0,7}", rack):
        raise ValueError(f"A rack is up to seven capitals, with '?' for a joker, not {rack!r}")
    search = Search(rack, lexicon, board.tile_set)
    rows, columns = board.rows, board.columns
    if not board.letters:
        search.along("across", CENTRE[0], rows, columns, anchors=[CENTRE[1]])
        return search.plays
    for index in range(SIZE):
        search.along("across", index, rows, columns, anchors=_anchors(rows, index))
        search.along("down", index, columns, rows, anchors=_anchors(columns, index))
    return search.plays


class Search:
    def __init__(self, rack: str, lexicon: Lexicon, tile_set: TileSet) -> None:
        self.root = lexicon.root
        self.tile_set = tile_set
        self.hand = _hand("".join(sorted(rack)), {})
        self.beginnings = _beginnings(self.root, self.hand)
        self.plays: list[Play] = []

    def along(
        self,
        direction: Direction,
        index: int,
        lines: tuple[str, ...],
        crossing: tuple[str, ...],
        anchors: list[int],
    ) -> None:
        """Add the plays of one row or column."""
        if not anchors:
            return
        line, value, values = lines[index], self.tile_set.value, self.tile_set.values
        # The board is symmetric, so a column has the premiums of the row of the same index.
        premiums = PREMIUMS[index]
        checks = [self._cross_check(other, index) for other in crossing]
        runs = [_tiles_after(line, at) for at in range(SIZE)]
        ahead = [(run, run.upper(), value(run)) for run in runs]
        rack_size, plays = self.hand.size, self.plays

        def lay(
            letter: str, at: int, node: Node, hand: Hand, word: str, main: int, by: int, side: int
        ) -> None:
            """Lay a letter on `at`, then go on. The score so far is `main * by + side`."""
            run, run_letters, run_value = ahead[at]
            child = follow(node[letter], run_letters) if run else node[letter]
            if child is None:
                return
            letter_factor, word_factor = premiums[at]
            crossed = checks[at][1]
            following = at + 1 + len(run)
            by *= word_factor
            for tile, points, rest in (
                (letter, values[letter] * letter_factor, hand.after_letter.get(letter)),
                (letter.lower(), 0, hand.after_joker),
            ):
                if rest is None:
                    continue
                longer = word + tile + run
                new_main = main + points + run_value
                new_side = side if crossed is None else side + (crossed + points) * word_factor
                laid = rack_size - rest.size
                # A lone tile that makes a word across has been listed with the rows.
                repeats = laid == 1 and direction == "down" and crossed is not None
                if END in child and len(longer) > 1 and not repeats:
                    score = new_main * by + new_side + (FULL_RACK_BONUS if laid == RACK_SIZE else 0)
                    start = following - len(longer)
                    row, col = (index, start) if direction == "across" else (start, index)
                    plays.append(Play(row, col, direction, longer, score))
                if following < SIZE:
                    for next_letter in _playable(child, rest):
                        if next_letter in checks[following][0]:
                            lay(next_letter, following, child, rest, longer, new_main, by, new_side)

        for previous, anchor in zip([-1, *anchors], anchors, strict=False):
            allowed = sorted(checks[anchor][0])
            if before := _tiles_before(line, anchor):
                node = follow(self.root, before.upper()) or {}
                for letter in allowed:
                    if letter in node:
                        lay(letter, anchor, node, self.hand, before, value(before), 1, 0)
                continue
            for length, by_letter in enumerate(self.beginnings[: anchor - previous]):
                covered = premiums[anchor - length : anchor]
                for letter in allowed:
                    for word, node, hand in by_letter.get(letter, ()):
                        main, by = 0, 1
                        for tile, premium in zip(word, covered, strict=True):
                            main += values.get(tile, 0) * premium.letter
                            by *= premium.word
                        lay(letter, anchor, node, hand, word, main, by, 0)

    def _cross_check(self, line: str, at: int) -> tuple[frozenset[str], int | None]:
        """Return the letters that a crossing line accepts, and the value of its word if any."""
        before, after = _tiles_before(line, at), _tiles_after(line, at)
        if line[at] != EMPTY or not (before or after):
            return ANY_LETTER, None
        node = follow(self.root, before.upper()) or {}
        ending = after.upper() + END
        letters = frozenset(key for key in node if follow(node[key], ending) is not None)
        return letters, self.tile_set.value(before + after)


def _hand(rack: str, known: dict[str, Hand]) -> Hand:
    if rack not in known:
        after = {tile: _hand(rack.replace(tile, "", 1), known) for tile in rack}
        after_joker = after.pop(JOKER, None)
        known[rack] = Hand(len(rack), after, after_joker)
    return known[rack]


def _playable(node: Node, hand: Hand) -> list[str]:
    if hand.after_joker:
        return [letter for letter in node if letter != END]
    return [letter for letter in hand.after_letter if letter in node]


def _beginnings(root: Node, hand: Hand) -> list[dict[str, list[Beginning]]]:
    """Return the word beginnings that the rack spells, by length and by next letter."""
    by_length: list[dict[str, list[Beginning]]] = []
    current: list[Beginning] = [("", root, hand)]
    while current:
        by_letter, longer = defaultdict(list), []
        for beginning in current:
            word, node, hand = beginning
            for letter in _playable(node, hand):
                by_letter[letter].append(beginning)
                if rest := hand.after_letter.get(letter):
                    longer.append((word + letter, node[letter], rest))
                if hand.after_joker:
                    longer.append((word + letter.lower(), node[letter], hand.after_joker))
        by_length.append(by_letter)
        current = longer
    return by_length


def _anchors(lines: tuple[str, ...], index: int) -> list[int]:
    line, beside = lines[index], lines[max(0, index - 1) : index + 2]
    return [
        at
        for at in range(SIZE)
        if line[at] == EMPTY
        and (line[max(0, at - 1) : at + 2].strip(EMPTY) or any(o[at] != EMPTY for o in beside))
    ]


def _tiles_before(line: str, at: int) -> str:
    return line[:at].rpartition(EMPTY)[2]


def _tiles_after(line: str, at: int) -> str:
    return line[at + 1 :].partition(EMPTY)[0]
