from collections import Counter

import pytest

from games.chevalet.engine import ENGLISH, FRENCH, Board, IllegalPlay, Play, errors
from games.chevalet.engine.squares import PREMIUMS, parse_square
from tests.drawing import board_with, play
from tests.reference import reference

TILE_SETS = {"french": FRENCH, "english": ENGLISH}


def test_the_tiles_and_the_premiums_match_the_reference():
    tiles = reference("tiles")
    for name, tile_set in TILE_SETS.items():
        assert Counter(tile_set.tiles) == tiles[name]["counts"]
        assert tile_set.values == tiles[name]["values"]
    legend = {".": (1, 1), "d": (2, 1), "t": (3, 1), "D": (1, 2), "T": (1, 3)}
    assert tuple(tuple(map(legend.get, row)) for row in tiles["board"]["rows"]) == PREMIUMS


def test_every_recorded_score_is_reproduced():
    checked = 0
    for game in reference("games"):
        board = Board.empty(TILE_SETS[game["tiles"]])
        for turn in game["plays"]:
            laid = Play(turn["row"], turn["col"], turn["direction"], turn["word"])
            assert (board.score(laid), len(board.new_tiles(laid))) == (
                turn["score"],
                turn["placed"],
            )
            board = board.lay(laid)
            checked += 1
    assert checked == 925


@pytest.mark.parametrize(
    ("before", "text", "score"),
    [
        ((), "H8 OU", 4),  # the centre doubles
        ((), "H4 VERBE", 28),  # V on a double letter
        ((), "H4 vERBE", 12),  # a joker is worth nothing, even doubled
        ((), "H2 MAISONS", 68),  # a full rack
        (("H4 VERBE",), "H4 VERBES", 11),  # old premiums are spent
        (("H4 VERbE",), "H4 VERBES", 8),  # an old joker stays worthless, however it is written
        (("H8 OU",), "I8 NE", 8),  # the double letter under E counts both ways
    ],
)
def test_scores(before, text, score):
    assert board_with(*before).score(play(text)) == score


def test_two_word_premiums_multiply():
    board = Board.from_rows(["...B..........."] + ["." * 15] * 14)

    assert board.score(play("A1 AAABAAAA")) == 10 * 9 + 50


def test_the_words_of_a_play_include_its_cross_words():
    assert board_with("H8 OU").words(play("I8 nE")) == ["NE", "ON", "UE"]


@pytest.mark.parametrize(
    ("before", "laid", "error"),
    [
        ((), play("A1 OU"), errors.MissesCentre),
        ((), play("H8 A"), errors.TooShort),
        ((), play("H8 O?"), errors.UnnamedJoker),
        ((), play("H8 O1"), errors.NotALetter),
        ((), play("H8 OÙ"), errors.NotALetter),
        ((), play("H8 CHEVALET"), errors.TooManyTiles),
        ((), Play(7, 7, "sideways", "OU"), errors.NotInLine),
        ((), Play(7, -1, "across", "OU"), errors.OffTheBoard),
        ((), Play(7, 7, "across", ""), errors.NothingLaid),
        (("H8 OU",), play("H14 MOT"), errors.OffTheBoard),
        (("H8 OU",), play("A1 MOT"), errors.NoContact),
        (("H8 OU",), play("I10 MOT"), errors.NoContact),  # corner to corner
        (("H8 OU",), play("H8 OU"), errors.NothingLaid),
        (("H8 OU",), play("H8 ETE"), errors.SquareTaken),
        (("H8 OU",), play("H10 RS"), errors.PartOfAWord),
    ],
)
def test_an_illegal_placement_names_its_cause(before, laid, error):
    with pytest.raises(IllegalPlay) as caught:
        board_with(*before).score(laid)
    assert caught.type is error


def read(board, **letters):
    return board.read_play({parse_square(name): letter for name, letter in letters.items()})


def test_tiles_are_read_as_the_whole_word():
    board = board_with("H8 OU")

    assert str(read(board, H7="T", H10="r")) == "H7 TOUr"
    assert str(read(board, H10="I")) == "H8 OUI"
    assert str(read(board, I8="N")) == "8H ON"


@pytest.mark.parametrize(
    ("letters", "error"),
    [
        ({"H7": "T", "H11": "R"}, errors.Gap),
        ({"H7": "T", "I8": "R"}, errors.NotInLine),
        ({"H8": "O", "I8": "R"}, errors.SquareTaken),
        ({}, errors.NothingLaid),
    ],
)
def test_tiles_that_make_no_play(letters, error):
    with pytest.raises(error):
        read(board_with("H8 OU"), **letters)


@pytest.mark.parametrize("rows", [[], ["." * 15] * 14, ["." * 14] * 15, ["?" * 15] * 15])
def test_a_malformed_board_is_refused(rows):
    with pytest.raises(ValueError, match="fifteen rows"):
        Board.from_rows(rows)
