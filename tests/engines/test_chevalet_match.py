import pytest

from games.chevalet.engine import Ending, IllegalPlay, Lexicon, Match, errors
from games.chevalet.engine.bag import Bag
from games.chevalet.engine.commands import Act, Exchange, parse_command
from tests.drawing import board_with, lay, match_with

WORDS = Lexicon(["OU", "OUI", "ON", "NE", "VERBE"])


def after(match, *commands):
    for command in commands:
        if command == "swap":
            command = Exchange(match.racks[match.to_move][0])
        match = match.apply(match.to_move, command, WORDS)
    return match


def test_a_play_scores_refills_the_rack_and_hands_over():
    match = after(match_with(racks=("VER?EAA", "K"), bag="BCDFGHJ"), lay("H4 VERbE"))

    assert (match.points, match.to_move) == ((22, 0), 1)
    assert (match.racks[0], match.bag.tiles) == ("AABCDFG", "HJ")


def test_every_unknown_word_is_named():
    board = board_with("H8 OU")

    with pytest.raises(errors.UnknownWords) as caught:
        after(match_with(board=board, racks=("NX", "K")), lay("I8 NX", board))
    assert caught.value.words == ["NX", "UX"]


@pytest.mark.parametrize(("text", "missing"), [("H4 VERBE", "E"), ("H8 oU", "?")])
def test_tiles_must_come_from_the_rack(text, missing):
    with pytest.raises(errors.NotOnRack) as caught:
        after(match_with(racks=("VERBOUA", "K")), lay(text))
    assert caught.value.tiles == missing


def test_only_the_seat_to_move_takes_a_turn():
    with pytest.raises(errors.OutOfTurn):
        match_with().apply(1, Act.PASS, WORDS)


def test_going_out_ends_the_game_and_the_opponent_alone_loses_points():
    match = match_with(racks=("OU", "K"), points=(296, 305), bag="")

    match = after(match, lay("H8 OU"))

    assert (match.ending, match.scores, match.winner) == (Ending.OUT, (300, 295), 0)
    with pytest.raises(errors.GameOver):
        after(match, Act.PASS)


def test_an_exchange_draws_before_it_gives_back():
    match = after(match_with(racks=("KWXYZJQ", "A"), bag="EEEEEEE"), Exchange("KWXYZJQ"))

    assert (match.racks[0], sorted(match.bag.tiles)) == ("EEEEEEE", sorted("KWXYZJQ"))
    assert match.to_move == 1


def test_an_exchange_needs_seven_tiles_in_the_bag():
    with pytest.raises(errors.BagTooLow, match="holds 6"):
        after(match_with(bag="EEEEEE"), "swap")


def test_four_passes_end_the_game_and_both_lose_their_racks():
    match = after(match_with(racks=("K?", "AB"), points=(20, 14)), *[Act.PASS] * 3)
    assert (match.ending, match.scores) == (None, (20, 14))

    match = after(match, Act.PASS)

    assert (match.ending, match.scores, match.winner) == (Ending.PASSES, (10, 10), None)


@pytest.mark.parametrize("interruption", ["swap", Act.TIMEOUT])
def test_neither_an_exchange_nor_a_timeout_is_a_pass(interruption):
    match = after(match_with(), *[Act.PASS] * 3, interruption, *[Act.PASS] * 3)

    assert match.ending is None


def test_twelve_scoreless_turns_end_the_game():
    match = after(match_with(), Act.TIMEOUT, Act.PASS, *["swap"] * 9)
    assert match.ending is None

    assert after(match, "swap").ending == Ending.SCORELESS


def test_a_word_worth_nothing_is_a_scoreless_turn():
    match = match_with(racks=("OU??", "K"), scoreless_turns=11)

    assert after(match, lay("H8 ou")).ending == Ending.SCORELESS
    assert after(match, lay("H8 OU")).scoreless_turns == 0


def test_the_second_timeout_loses_whatever_the_score():
    match = after(match_with(points=(400, 0)), Act.TIMEOUT, Act.TIMEOUT, "swap", "swap")
    assert match.ending is None

    match = after(match, Act.TIMEOUT)

    assert (match.ending, match.winner) == (Ending.TIME, 1)


def test_resigning_is_allowed_out_of_turn_and_deducts_the_rack():
    match = match_with(racks=("A", "K"), points=(0, 100)).apply(1, Act.RESIGN, WORDS)

    assert (match.winner, match.scores) == (0, (-1, 90))


def test_a_game_can_be_called_off_until_both_have_had_a_turn():
    called_off = after(match_with(), Act.PASS).apply(0, Act.CALL_OFF, WORDS)

    assert (called_off.has_result, called_off.winner, called_off.scores) == (False, None, (0, 0))
    with pytest.raises(errors.TooLateToCallOff):
        after(match_with(), Act.PASS, Act.PASS, Act.CALL_OFF)


def test_from_a_two_ended_bag_a_seat_draws_the_same_tiles_whatever_the_other_does():
    order = Bag.full("seed").tiles
    for their_count in range(1, 8):
        match, mine = Match.start("seed", two_ended=True), ""
        assert match.racks == (order[:7], order[:-8:-1])
        for _ in range(5):
            mine += match.racks[0]
            match = after(match, Exchange(match.racks[0]), Exchange(match.racks[1][:their_count]))
        assert mine == order[:35]


def test_the_reserve_counts_as_the_bag_and_is_drawn_last():
    bag = Bag("seed", "AB", two_ended=True).put_back("KKK")

    drawn, rest = bag.draw(3, seat=1)

    assert (len(bag), drawn, len(rest)) == (5, "BAK", 2)


@pytest.mark.parametrize("text", ["lay H8=O H9=u", "exchange ?AK", "pass", "resign", "call-off"])
def test_a_command_survives_being_written_down(text):
    assert str(parse_command(text)) == text


@pytest.mark.parametrize(
    ("text", "error"),
    [
        *((f"lay H8=O H9={name}", errors.UnnamedJoker) for name in ("", "?", "1", "é", "AB")),
        ("lay H16=A", errors.OffTheBoard),
        ("lay H8=A H8=B", errors.SquareTaken),
        ("exchange", errors.NothingToExchange),
        *(
            (text, errors.UnreadableCommand)
            for text in ("", "lay H8", "exchange a", "pass pass", "win")
        ),
    ],
)
def test_a_malformed_command_names_its_cause(text, error):
    with pytest.raises(IllegalPlay) as caught:
        parse_command(text)
    assert caught.type is error
