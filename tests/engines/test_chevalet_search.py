import random

import pytest

from benchmarks.arena import highest_score, turns
from games.chevalet.engine import ENGLISH, FRENCH, Board, Lexicon, Match, best_plays, find_plays
from games.chevalet.engine.bots.leaves import Leaves, learned_weights
from games.chevalet.engine.generator.hands import parts_of
from games.chevalet.engine.tiles import as_on_rack, without
from scripts.tools import WFRENCH
from tests.drawing import board_with
from tests.reference import reference


def by_sorting_every_play(board, rack, lexicon, worth=lambda leave: 0):
    def leave(play):
        laid = (tile for at, tile in zip(play.squares, play.word, strict=True) if at not in taken)
        return without("".join(sorted(rack)), as_on_rack(laid))

    def rank(play):
        merit = 100 * play.score + worth(leave(play))
        return -merit, play.row, play.col, play.direction, play.word

    taken = {(row, col) for row in range(15) for col in range(15) if board.tile_at((row, col))}
    return sorted(find_plays(board, rack, lexicon), key=rank)


def with_scores(plays):
    return [(str(play), play.score) for play in plays]


@pytest.fixture(scope="module")
def boards(french):
    game = turns(Match.start("search"), (highest_score, highest_score), french)
    return [match.board for match in game]


def check_a_random_position(seed, boards, french):
    chance = random.Random(seed)
    jokers, size = chance.choice([(0, 7), (1, 7), (1, 7), (1, 4), (2, 4), (2, 6), (3, 3)])
    rack = "?" * jokers + "".join(chance.sample(FRENCH.tiles.replace("?", ""), size - jokers))
    board, count = chance.choice(boards), chance.choice([1, 1, 4, 30])
    # Worths with no rhyme or reason catch a ceiling that leans on sensible ones.
    erratic = {part: chance.randint(-3000, 3000) for part in parts_of("".join(sorted(rack)))}
    learned = Leaves(learned_weights(), FRENCH.tiles)
    worth = chance.choice([lambda leave: 0, learned.__getitem__, erratic.__getitem__])

    found = best_plays(board, rack, french, count, worth=worth)

    expected = by_sorting_every_play(board, rack, french, worth)[:count]
    assert with_scores(found) == with_scores(expected)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_plays_are_the_first_of_all_plays(seed, boards, french):
    check_a_random_position(seed, boards, french)


@pytest.mark.full
def test_the_best_plays_of_many_more_positions(boards, french):
    for seed in range(30, 330):
        check_a_random_position(seed, boards, french)


@pytest.mark.parametrize("rack", ["ETSE", "T?S", "E??", "?", "ETTE?S?", ""])
def test_asking_for_more_than_there_are_gives_each_play_once(rack):
    lexicon = Lexicon("ET TE ETE ES SE SET TES TETE TETES EST TEST ETES ETETEES ATTESTEE".split())
    board = board_with("H8 TEtE", "11H EST", "J11 TETES")

    found = best_plays(board, rack, lexicon, 10_000)

    assert with_scores(found) == with_scores(by_sorting_every_play(board, rack, lexicon))


def test_a_joker_is_kept_when_it_is_worth_more_than_it_brings():
    def best(worth):
        plays = best_plays(
            Board.empty(), "?EZ", Lexicon(["ZE", "NEZ"]), worth=lambda left: worth * ("?" in left)
        )
        return plays[0].word

    assert (best(-1), best(1)) == ("nEZ", "ZE")


def test_the_search_scores_with_the_tiles_of_the_board():
    [play] = best_plays(Board.empty(ENGLISH), "WAY?", Lexicon(["WAYS"]))

    assert play.score == Board.empty(ENGLISH).score(play) == 18


def test_no_word_or_no_request_gives_no_play():
    assert best_plays(Board.empty(), "ET?", Lexicon([])) == []
    assert best_plays(Board.empty(), "ET?", Lexicon(["ET"]), 0) == []
    with pytest.raises(ValueError, match="A rack is"):
        best_plays(Board.empty(), "et", Lexicon(["ET"]))


@pytest.mark.full
def test_the_best_scores_of_the_reference_positions(require):
    entries = require(WFRENCH).read_text(encoding="utf-8").splitlines()
    lexicon = Lexicon(entry for entry in entries if entry.islower())

    for entry in reference("positions"):
        position = Board.from_rows(entry["rows"]), entry["rack"], lexicon
        scores = sorted(play.score for play in find_plays(*position))
        assert [play.score for play in best_plays(*position)] == scores[-1:]
