from dataclasses import replace

from games.chevalet.engine import Ending, Lexicon, Match
from games.chevalet.engine.bots import Outlook, choose_command
from games.chevalet.engine.commands import Act, Exchange
from tests.drawing import match_with


def self_play(seed, lexicon):
    match = Match.start(seed)
    while not match.ending:
        match = match.apply(match.to_move, choose_command(Outlook.of(match), lexicon), lexicon)
    return match


def test_two_bots_play_a_whole_game_and_always_the_same(french):
    match = self_play("seed", french)

    assert match.ending in (Ending.OUT, Ending.PASSES)
    assert min(match.scores) > 150
    assert self_play("seed", french) == match


def test_the_bot_sees_neither_the_other_rack_nor_the_order_of_the_bag():
    match = Match.start("seed")
    tiles = match.bag.tiles + match.racks[1]
    other = replace(
        match, racks=(match.racks[0], tiles[:7]), bag=replace(match.bag, tiles=tiles[7:])
    )

    assert Outlook.of(other) == Outlook.of(match)
    assert "seed" not in repr(Outlook.of(match))


def test_with_no_word_the_bot_exchanges_or_else_passes():
    match = match_with(racks=("KWXZ?", "A"))

    assert choose_command(Outlook.of(match), Lexicon(["OU"])) == Exchange("KWXZ")
    assert (
        choose_command(Outlook.of(match_with(racks=match.racks, bag="")), Lexicon(["OU"]))
        == Act.PASS
    )
