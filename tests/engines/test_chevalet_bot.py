import hashlib
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.arena import highest_score, turns
from games.chevalet.engine import Ending, Lexicon, Match
from games.chevalet.engine.bots import (
    LEVELS,
    QUICK_LEVELS,
    VERSION,
    Outlook,
    choose_command,
    leaves,
    openings,
)
from games.chevalet.engine.bots.vocabulary import frequent_words
from games.chevalet.engine.commands import Act, Exchange, Lay
from games.chevalet.engine.spelling import fold
from tests.drawing import board_with, match_with


def bot(level):
    return partial(choose_command, level=level)


def word_played(match, lexicon, level):
    command = choose_command(Outlook.of(match), lexicon, level)
    return match.board.read_play(dict(command.tiles)).word


@pytest.fixture(scope="module")
def games(french):
    """For each level, every position of a game against itself."""
    return {n: list(turns(Match.start("seed"), (bot(n), bot(n)), french)) for n in QUICK_LEVELS}


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_two_bots_play_a_whole_game(games, level):
    match = games[level][-1]

    assert match.ending in (Ending.OUT, Ending.PASSES)
    assert len(match.bag) == 0
    assert min(match.scores) > 120


# A few games tell apart only levels that are two steps away.
@pytest.mark.parametrize(("count", "gap"), [(4, 2), pytest.param(30, 1, marks=pytest.mark.full)])
def test_higher_levels_score_more(french, count, gap):
    def total(level):
        starts = (Match.start(f"ladder:{game}") for game in range(count))
        games = (list(turns(start, (bot(level), highest_score), french)) for start in starts)
        return sum(game[-1].scores[0] for game in games)

    totals = list(map(total, QUICK_LEVELS))
    assert all(lower < higher for lower, higher in zip(totals, totals[gap:], strict=False))


def test_another_process_with_other_hashes_makes_the_same_moves(games, french):
    asked = [(Outlook.of(match), french, n) for n in games for match in games[n][-2::-3]]
    asked.append((Outlook.of(games[4][-5]), french, 5))
    script = (
        "import pickle, sys\n"
        "from games.chevalet.engine.bots import choose_command\n"
        "for question in pickle.load(sys.stdin.buffer): print(choose_command(*question))"
    )

    answers = subprocess.check_output(
        [sys.executable, "-c", script],
        input=pickle.dumps(asked),
        env=os.environ | {"PYTHONHASHSEED": "1"},
        cwd=Path(__file__).parents[2],
    )

    assert answers.decode().splitlines() == [str(choose_command(*each)) for each in asked]


def test_new_weights_or_word_counts_need_a_new_version():
    data = [leaves.WEIGHTS_FILE.read_text(), openings.WEIGHTS_FILE.read_text()]
    data += sorted(frequent_words(100))

    assert (VERSION, hashlib.sha256("\n".join(data).encode()).hexdigest()[:12]) == (
        3,
        "a84c224e3d3c",
    )


def test_the_bot_sees_neither_the_other_rack_nor_the_order_of_the_bag():
    match = Match.start("seed")
    tiles = match.bag.tiles + match.racks[1]
    other = replace(
        match, racks=(match.racks[0], tiles[:7]), bag=replace(match.bag, tiles=tiles[7:])
    )

    assert Outlook.of(other) == Outlook.of(match)
    assert "seed" not in repr(Outlook.of(match))


def test_exchanged_tiles_in_reserve_stay_unseen(french):
    match = Match.start("seed", two_ended=True)

    outlook = Outlook.of(match.apply(0, Exchange(match.racks[0]), french))

    assert (len(outlook.unseen), outlook.bag_size) == (95, 88)


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_word_the_bot_exchanges_all_but_its_joker_or_else_passes(level):
    racks, lexicon = ("GHVVWQ?", "A"), Lexicon(["OU"])

    command = choose_command(Outlook.of(match_with(racks=racks)), lexicon, level)

    assert isinstance(command, Exchange)
    assert set("VWQ") <= set(command.tiles) <= set("GHVWQ")
    for bag in "", "A", "ABCDEF":
        outlook = Outlook.of(match_with(racks=racks, bag=bag))
        assert choose_command(outlook, lexicon, level) == Act.PASS


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="level"):
        choose_command(Outlook.of(Match.start("seed")), Lexicon([]), 6)


def test_every_word_that_level_1_forms_is_an_everyday_word(games):
    formed = set()
    for before, after in pairwise(games[1]):
        squares = [(row, col) for row in range(15) for col in range(15)]
        laid = [at for at in squares if after.board.tile_at(at) != before.board.tile_at(at)]
        if tiles := {at: after.board.tile_at(at) for at in laid}:
            formed.update(before.board.words(before.board.read_play(tiles)))

    assert len(formed) > 25
    assert formed <= set(map(fold, frequent_words(700)))


def test_only_the_higher_levels_know_rare_words():
    def knowers(word):
        outlook = Outlook.of(match_with(racks=(word, "A"), bag=""))
        return [n for n in LEVELS if choose_command(outlook, Lexicon([word]), n) != Act.PASS]

    assert knowers("MAISON") == [1, 2, 3, 4, 5]
    assert knowers("HOUSSE") == knowers("WU") == [2, 3, 4, 5]
    assert knowers("KAWAS") == [3, 4, 5]
    assert knowers("OXYURE") == [4, 5]
    assert knowers("MERDE") == []


@pytest.mark.parametrize("level", LEVELS)
def test_a_joker_is_not_squandered_but_is_spent_on_a_fine_word(level):
    match = match_with(racks=("MAISON?", "ELRTUED"), bag="AEILNR")

    assert word_played(match, Lexicon(["MAISON", "MAINS", "MOINE"]), level) in ("MAISON", "MAINS")
    assert word_played(match, Lexicon(["MAISON", "MAISONS"]), level).upper() == "MAISONS"


@pytest.mark.parametrize("level", LEVELS)
def test_a_joker_is_spent_rather_than_pass(level):
    match = match_with(racks=("O?", "A"), bag="AB")

    assert word_played(match, Lexicon(["OU"]), level) == "Ou"


def test_the_top_level_gives_up_points_to_keep_a_better_rack():
    match, lexicon = (
        match_with(racks=("ESRUUUT", "ELRTUAD"), bag="AEILNO"),
        Lexicon(["TRES", "UUU"]),
    )

    assert highest_score(Outlook.of(match), lexicon).tiles[0][1] == "T"
    assert word_played(match, lexicon, 4) == "UUU"


def test_the_top_level_exchanges_rather_than_play_for_nothing():
    outlook, lexicon = Outlook.of(match_with(racks=("ESQVVWG", "A"))), Lexicon(["ES"])

    assert isinstance(highest_score(outlook, lexicon), Lay)
    assert choose_command(outlook, lexicon, 4) == Exchange("GQVVW")


def test_a_q_is_worth_less_once_the_us_are_gone():
    unseen = Outlook.of(Match.start("seed")).unseen[-40:] + "AEEEI"

    def worth_of_q(unseen):
        return leaves.Leaves(leaves.learned_weights(), unseen)["Q"]

    assert worth_of_q(unseen.replace("U", "O")) < worth_of_q(unseen) - 200


def test_a_lane_to_a_triple_word_counts_as_a_gift(french):
    def offer(*plays):
        grid = openings.Grid(board_with(*plays), french)
        return openings.offer(grid, "AEINRST", openings.learned_board_weights())

    assert offer("H8 RATEAU", "13H USINERAS") > offer("H8 RATEAU", "13H USINE") + 300
