import random

import pytest

from benchmarks.arena import highest_score, turns
from games.chevalet.engine import Lexicon, Match, find_plays
from games.chevalet.engine.bots import Outlook, choose_command
from games.chevalet.engine.bots.endgame import endgame_play
from games.chevalet.engine.commands import Act, Lay
from tests.drawing import board_with, match_with

WORDS = Lexicon("ET TE ES SE SET TES EST ETE TETE TETES AS SA TA TAS AXE EX TAXE RAT RAS".split())
BOARD = board_with("H8 TETE", "11H EST")


def perfect_lead(match):
    """The mover's final lead if both play perfectly, by trying every game to its end."""
    seat = match.to_move
    if match.ending:
        return match.scores[seat] - match.scores[1 - seat]
    plays = find_plays(match.board, match.racks[seat], WORDS)
    commands = [Lay.of(match.board.new_tiles(play)) for play in plays] or [Act.PASS]
    return max(lead_after(match, command) for command in commands)


def lead_after(match, command):
    return -perfect_lead(match.apply(match.to_move, command, WORDS))


def small_endgame(seed):
    tiles = "".join(random.Random(seed).sample("AAEERSTXK", 5))
    return match_with(board=BOARD, racks=(tiles[:3], tiles[3:]), bag="")


def test_given_enough_work_small_endgames_are_played_perfectly():
    greed_fails = 0
    for match in map(small_endgame, range(12)):
        outlook, perfect = Outlook.of(match), perfect_lead(match)
        play = endgame_play(BOARD, *match.racks, WORDS, work=10**6)
        assert lead_after(match, Lay.of(BOARD.new_tiles(play))) == perfect
        greed_fails += lead_after(match, highest_score(outlook, WORDS)) < perfect

    assert greed_fails >= 2


def test_it_blocks_the_only_place_of_a_dear_tile():
    lexicon = Lexicon(["RE", "REZ", "REA", "BRE", "BREZ"])
    outlook = Outlook.of(match_with(board=board_with("H8 RE"), racks=("AB", "Z"), bag=""))

    assert str(highest_score(outlook, lexicon)) == "lay H7=B"
    assert str(choose_command(outlook, lexicon, 4)) == "lay H10=A"


@pytest.mark.parametrize("work", [0, 1, 500])
def test_with_little_work_it_still_finds_a_legal_play(work):
    assert endgame_play(BOARD, "?AEST", "ARX", WORDS, work) in find_plays(BOARD, "?AEST", WORDS)


@pytest.mark.full
def test_it_gains_on_the_highest_score_in_real_endgames(french):
    def lead(match, player):
        *_, end = turns(match, (player, highest_score), french)
        return end.scores[0] - end.scores[1]

    gain = 0
    for game in range(40):
        start = Match.start(f"endgame:{game}", first=game % 2)
        match = next(m for m in turns(start, (highest_score,) * 2, french) if not len(m.bag))
        gain += lead(match, lambda *seen: choose_command(*seen, 4)) - lead(match, highest_score)

    assert gain > 3 * 40
