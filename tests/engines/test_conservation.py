"""No sequence of commands, legal or not, loses or duplicates a card or a tile."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from games.chevalet.engine import FRENCH, IllegalPlay, Match, find_plays
from games.chevalet.engine.commands import Act, Exchange, Lay
from games.chevalet.engine.tiles import as_on_rack
from games.freecell.engine import Card, IllegalMove, Move, Progress, deal
from games.freecell.engine.cards import DECK, SUITS

# A generator seeded by Hypothesis: its own draws would keep games too short to empty the bag.
randoms = st.randoms(use_true_random=True)


def all_cards(position):
    home = [Card(rank + 1, suit) for suit in SUITS for rank in range(position.home_rank(suit))]
    return sorted(map(str, [*home, *filter(None, position.cells), *sum(position.columns, ())]))


def some_move(random, position):
    if random.random() < 0.7 and (legal := list(position.legal_moves())):
        return random.choice(legal)
    return Move(*random.choices("12345678abcdh", k=2), random.choice([None, 1, 2, 3, 13]))


@given(st.integers(1, 1_000_000), randoms)
def test_freecell_keeps_its_52_cards(number, random):
    progress, deck = Progress(deal(number)), sorted(map(str, DECK))
    for _ in range(80):
        with suppress(IllegalMove):
            move = some_move(random, progress.position)
            progress = progress.play(move, elapsed=0, auto_play=random.random() < 0.5)
        assert all_cards(progress.position) == deck
    assert all_cards(progress.quit().position) == deck


def all_tiles(match):
    tiles = as_on_rack(match.board.letters) + match.bag.tiles + match.bag.reserve
    return "".join(sorted(tiles + "".join(match.racks)))


def some_command(random, match, lexicon):
    rack, roll = match.racks[match.to_move], random.random()
    if roll < 0.6 and (plays := find_plays(match.board, rack.replace("??", "?")[:5], lexicon)):
        longest = max(random.choices(plays, k=8), key=lambda play: len(play.word))
        return Lay.of(match.board.new_tiles(longest))
    if roll < 0.75:
        return Exchange("".join(random.choices(rack + "Z?", k=random.randint(0, 4))))
    if roll < 0.93:
        row, col = random.randrange(15), random.randrange(15)
        return Lay.of(
            {(row, col + i): random.choice(rack + "e") for i in range(random.randint(0, 3))}
        )
    return random.choices(list(Act), weights=[60, 5, 1, 1])[0]


@given(st.text("abcdef", min_size=1), st.booleans(), randoms)
def test_chevalet_keeps_its_102_tiles(french, seed, two_ended, random):
    match = Match.start(seed, two_ended=two_ended)
    while not match.ending:
        seat = match.to_move if random.random() < 0.9 else 1 - match.to_move
        with suppress(IllegalPlay):
            match = match.apply(seat, some_command(random, match, french), french)
        assert all_tiles(match) == FRENCH.tiles
        assert not len(match.bag) or [len(rack) for rack in match.racks] == [7, 7]
