"""The fifth level. What all levels share is in test_chevalet_bot.py."""

from itertools import islice
from statistics import fmean

import pytest

from benchmarks.arena import turns
from games.chevalet.engine import Ending, Lexicon, Match, best_plays
from games.chevalet.engine.bots import MASTER, Outlook, choose_command, expert, master
from games.chevalet.engine.bots.futures import Deal, Futures, likely_deals
from games.chevalet.engine.bots.leaves import learned_weights
from games.chevalet.engine.commands import Lay
from tests.drawing import board_with, match_with


def word_of(command, board):
    return board.read_play(dict(command.tiles)).word


def test_it_plays_a_whole_game(french):
    def hasty(outlook, lexicon):
        return master.choose(outlook, lexicon, work=20)

    *_, match = turns(Match.start("seed"), (hasty, hasty), french)

    assert match.ending in (Ending.OUT, Ending.PASSES)
    assert min(match.scores) > 250


@pytest.mark.parametrize("bag", ["Z" * 14, "Z"], ids=["middle game", "last draws"])
@pytest.mark.parametrize(("danger", "safe"), [("KMLZZZZZZZ", "MLK"), ("ZZZZZZZMLK", "KML")])
def test_it_sees_a_danger_that_the_expert_does_not(bag, danger, safe):
    """KML and MLK score the same, but one of them lets the other player lay a whole rack."""
    start = "H7" if safe == "MLK" else "H8"
    match = match_with(racks=("K", "Z" * 7), bag=bag, board=board_with(f"{start} ML"))
    outlook, words = Outlook.of(match), ["ML", "KML", "MLK"]
    harmless, dangerous = Lexicon(words), Lexicon([*words, danger])

    assert expert.choose(outlook, dangerous) == expert.choose(outlook, harmless)
    assert word_of(master.choose(outlook, dangerous), match.board) == safe


def test_its_work_is_bounded(french, monkeypatch):
    made = []
    monkeypatch.setattr(master, "Futures", lambda *it: made.append(Futures(*it)) or made[-1])

    master.choose(Outlook.of(match_with(racks=("AEILNOU", "BCDFGHJ"))), french, work=50)

    assert 50 <= made[0].work_done < 50 + 2 * (master.MIDDLE_GAME.candidates + 1)


def test_deals_share_out_the_unseen_tiles_and_favour_good_racks():
    outlook, rating = Outlook.of(Match.start("seed")), learned_weights().rating
    deals = list(islice(likely_deals(outlook), 200))

    assert {"".join(sorted(deal.other_rack + deal.bag)) for deal in deals} == {outlook.unseen}
    by_chance = fmean(rating(deal.bag[:7]) for deal in deals)
    assert fmean(rating(deal.other_rack) for deal in deals) > by_chance + 300


def test_a_future_ends_as_the_rules_would_end_it():
    lexicon = Lexicon(["OU", "OUI", "SI"])
    match = match_with(racks=("KOU", "IS"), bag="", points=(10, 30))
    futures = Futures(Outlook.of(match), lexicon)
    (play,) = best_plays(match.board, "KOU", lexicon)

    lead = futures.final_lead(futures.first_turn(play), Deal("IS", ""))

    match = match.apply(0, Lay.of(match.board.new_tiles(play)), lexicon)
    match = match.apply(1, expert.choose(Outlook.of(match), lexicon), lexicon)
    assert (match.ending, lead) == (Ending.OUT, match.scores[0] - match.scores[1])


@pytest.mark.parametrize("bag", ["AEILNRS" * 2, "AE", ""])
def test_it_has_manners(bag):
    match = match_with(racks=("AELOPSS", "AEIRSTU"), bag=bag)

    command = choose_command(Outlook.of(match), Lexicon(["SALOPES", "SALOPE", "POSES"]), MASTER)

    assert not isinstance(command, Lay) or word_of(command, match.board) == "POSES"
