import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.chevalet.engine import FRENCH, Board, Lexicon, find_plays
from games.chevalet.engine.duplicate import Game, Variant, draw_game, drawing, read_sheet
from games.chevalet.engine.duplicate.game import find_top
from games.chevalet.engine.manners import is_offensive
from games.chevalet.engine.tiles import as_on_rack, without
from scripts.tools import WFRENCH
from tests.drawing import board_with
from tests.reference import reference

FEW_WORDS = ["ET", "TE", "ETE", "ES", "SE", "SET", "TES", "TETES", "EST", "OU", "WU", "KA", "AS"]
each_variant = pytest.mark.parametrize("variant", Variant)


def fewest(tiles):
    return min(sum(t in "AEIOUY?" for t in tiles), sum(t not in "AEIOU" for t in tiles))


def check_the_rules(game, lexicon):
    unplayed, kept, is_joker_game = FRENCH.tiles, "", game.variant == "joker"
    boards = [turn.board for turn in game.turns[1:]] + [game.board]
    for number, (turn, after) in enumerate(zip(game.turns, boards, strict=False), start=1):
        pool = without(unplayed, "?") if is_joker_game and "??" in unplayed else unplayed
        assert not without(turn.tiles, pool)
        assert len(turn.tiles) == min(7, len(pool))
        assert fewest(turn.tiles) >= (2 if number <= 15 and fewest(pool) >= 2 else 1)
        assert not is_joker_game or turn.tiles.count("?") == pool.count("?")
        if turn.rack.startswith("-"):
            assert kept
        else:
            assert sorted(turn.rack.partition("+")[0] if kept else "") == sorted(kept)
        laid = turn.board.new_tiles(turn.top)
        assert turn.top.score == turn.board.score(turn.top)
        assert all(word in lexicon for word in turn.board.words(turn.top))
        assert not is_offensive(turn.board, laid)
        for square, letter in laid.items():
            is_left = letter.upper() in without(unplayed, as_on_rack(laid.values()))
            assert after.tile_at(square) == (
                letter.upper() if is_joker_game and is_left else letter
            )
        kept = without(turn.tiles, as_on_rack(laid.values()))
        unplayed = without(FRENCH.tiles, as_on_rack(after.letters))
    assert Counter(game.unplayed + as_on_rack(game.board.letters)) == Counter(FRENCH.tiles)


@each_variant
@settings(max_examples=settings.default.max_examples // 10)
@given(seed=st.text(max_size=8))
def test_a_drawn_game_keeps_the_rules_and_its_tiles_and_goes_to_the_end(french, variant, seed):
    game = draw_game(seed, french, variant)

    check_the_rules(game, french)
    left = game.unplayed
    assert len(left) < 2 or not fewest(left) or not find_plays(game.board, left, french)


@each_variant
@pytest.mark.parametrize("words", [FEW_WORDS, ["KIWI"], []], ids=len)
def test_with_few_words_it_ends_only_when_no_rack_has_a_play(variant, words):
    lexicon = Lexicon(words)

    game = draw_game("abc", lexicon, variant)

    check_the_rules(game, lexicon)
    assert bool(game.turns) == bool(words)
    for word in words:
        lacking = without(word, game.unplayed)
        rack = without(word, lacking) + "?" * min(len(lacking), game.drawable.count("?"))
        assert find_plays(game.board, rack, lexicon) == []


def test_of_equal_tops_the_one_that_spends_no_joker_is_laid():
    board, lexicon = board_with("H8 OU"), Lexicon(["OU", "OUI", "COU", "COUS"])
    scores = {play.word: play.score for play in find_plays(board, "C?", lexicon)}

    assert scores["COU"] == scores["COUs"]
    assert find_top(board, "C?", lexicon).word == "COU"
    assert find_top(Board.empty(), "KW", lexicon) is None


def test_a_seed_whose_tops_hold_an_offensive_word_is_passed_over(french, monkeypatch):
    first = draw_game("abc", french)
    banned = first.turns[2].top.word.upper()
    monkeypatch.setattr("games.chevalet.engine.manners.offensive_words", lambda: {banned})

    other = draw_game("abc", french)

    assert other.turns[0].rack != first.turns[0].rack
    assert banned not in [turn.top.word.upper() for turn in other.turns]
    monkeypatch.setattr(drawing, "is_offensive", lambda *play: True)
    with pytest.raises(ValueError, match="offensive"):
        draw_game("abc", french)


def test_another_process_with_other_hashes_draws_the_same_game():
    program = (
        "import json, sys; from games.chevalet.engine import Lexicon, duplicate;"
        "game = duplicate.draw_game('abc', Lexicon(sys.argv[1:]));"
        "print(json.dumps([[turn.rack, str(turn.top)] for turn in game.turns]))"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program, *reversed(FEW_WORDS)], env={"PYTHONHASHSEED": "7"}
    )

    turns = draw_game("abc", Lexicon(FEW_WORDS)).turns
    assert json.loads(output) == [[turn.rack, str(turn.top)] for turn in turns] != []


def test_a_joker_stays_on_the_board_once_its_letter_is_all_played():
    sheet = "KAEIOU? KA H8\nEIOU+ST? kA 9G"

    assert Game(Variant.JOKER).rack_size == 7
    assert read_sheet(sheet, Lexicon(), "joker").board.letters == "kKA"
    assert read_sheet(sheet.replace("kA", "mA"), Lexicon(), "joker").board.letters == "MKA"


def test_every_score_and_top_of_the_reference_games(require):
    games = reference("duplicate")
    entries = require(WFRENCH).read_text(encoding="utf-8").splitlines()
    lexicon = Lexicon(entry for entry in entries if entry.islower())
    assert Counter(game["variant"] for game in games) == {"normal": 30, "joker": 5}

    for theirs in games:
        sheet = "\n".join("{rack} {word} {at}".format_map(turn) for turn in theirs["turns"])
        game = read_sheet(sheet, lexicon, theirs["variant"])

        for turn, expected in zip(game.turns, theirs["turns"], strict=True):
            top = turn.top
            assert {"rack": turn.rack, "word": top.word, "at": top.coordinates} | {
                "score": top.score
            } == expected
            assert find_top(turn.board, turn.tiles, lexicon).score == top.score
            assert (turn.better, turn.unknown_words) == (None, ())
        assert game.unplayed == "".join(sorted(theirs["left"]))
