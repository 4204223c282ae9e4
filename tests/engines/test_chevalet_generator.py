from collections import Counter
from contextlib import suppress
from itertools import product

import pytest

from games.chevalet.engine import Board, IllegalPlay, Lexicon, Play, find_plays
from games.chevalet.engine.tiles import as_on_rack
from scripts.tools import WFRENCH
from tests.drawing import board_with
from tests.reference import reference

WORDS = ["ET", "TE", "ETE", "ES", "SE", "SET", "TES", "TETE", "TETES", "EST", "TEST", "ETES"]


def by_trying_everything(board, rack):
    found = {}
    spellings = ["".join(s) for word in WORDS for s in product(*(c + c.lower() for c in word))]
    for word, row, col, direction in product(spellings, range(15), range(15), ("across", "down")):
        if sum(map(str.islower, word)) > rack.count("?"):
            continue
        play = Play(row, col, direction, word)
        with suppress(IllegalPlay):
            tiles = board.new_tiles(play)
            is_held = Counter(as_on_rack(tiles.values())) <= Counter(rack)
            if is_held and set(board.words(play)) <= set(WORDS):
                found[frozenset(tiles.items())] = board.score(play)
    return found


@pytest.mark.parametrize("rack", ["ETSE", "T?S", "E??"])
def test_the_generator_agrees_with_trying_everything(rack):
    board = board_with("H8 TEtE", "11H EST", "J11 TETES", "15J SET")

    plays = find_plays(board, rack, Lexicon(WORDS))

    expected = by_trying_everything(board, rack)
    assert {frozenset(board.new_tiles(play).items()): play.score for play in plays} == expected
    assert len(plays) == len(expected) > 10


def test_on_an_empty_board_only_plays_across_count():
    plays = find_plays(Board.empty(), "ET", Lexicon(WORDS))

    assert sorted(map(str, plays)) == ["H7 ET", "H7 TE", "H8 ET", "H8 TE"]


def test_an_empty_rack_or_lexicon_gives_no_play():
    assert find_plays(board_with("H8 ET"), "", Lexicon(WORDS)) == []
    assert find_plays(board_with("H8 ET"), "ETS", Lexicon([])) == []


@pytest.mark.parametrize("rack", ["abc", "ABCDEFGH", "A B"])
def test_a_malformed_rack_is_refused(rack):
    with pytest.raises(ValueError, match="A rack is"):
        find_plays(Board.empty(), rack, Lexicon(WORDS))


def test_the_counts_and_sums_of_the_reference_positions(require):
    positions = reference("positions")
    entries = require(WFRENCH).read_text(encoding="utf-8").splitlines()
    lexicon = Lexicon(entry for entry in entries if entry.islower())
    assert (len(lexicon), len(positions)) == (317_790, 208)

    for entry in positions:
        plays = find_plays(Board.from_rows(entry["rows"]), entry["rack"], lexicon)
        assert (len(plays), sum(p.score for p in plays)) == (entry["plays"], entry["score_sum"])
