import pytest

from games.freecell.engine import IllegalMove, Move, Position, deal, errors
from games.freecell.engine.deals import UNWINNABLE, random_winnable_number
from tests.drawing import draw
from tests.reference import reference

RUN = "KD,9S,8H,7S,6H,5S"


def names(pile):
    return [str(card) for card in pile]


def test_deal_1_is_the_one_that_players_know():
    assert [str(column[0]) for column in deal(1).columns] == [
        "JD",
        "2D",
        "9H",
        "JC",
        "5D",
        "7H",
        "7C",
        "5H",
    ]
    assert [len(column) for column in deal(1).columns] == [7, 7, 7, 7, 6, 6, 6, 6]


def test_the_reference_deals_and_their_solutions():
    deals = reference("deals")
    assert len(deals) == 47
    for entry in deals:
        position = deal(entry["number"])
        assert [names(column) for column in position.columns] == entry["columns"]
        for move in entry["solution"] or ():
            assert not position.is_won
            position = position.play(move)
        assert position.is_won == entry["solvable"] == (entry["number"] not in UNWINNABLE)


@pytest.mark.parametrize("number", [0, -1, 1_000_001])
def test_a_number_outside_the_series_is_refused(number):
    with pytest.raises(ValueError, match="from 1 to 1000000"):
        deal(number)


def test_an_unwinnable_number_is_never_offered(monkeypatch):
    draws = iter([11981, 146691, 616])
    monkeypatch.setattr("secrets.randbelow", lambda limit: next(draws))

    assert random_winnable_number() == 617


def test_the_destination_column_does_not_count():
    position = draw(cells="KS KH KD --", columns="9S -- -- 2C 3C 4C 5C 6C")

    assert position.run_limit(onto=0) == 4
    assert position.run_limit(onto=1) == 3


def test_an_empty_column_counts_as_one_cell():
    position = draw(cells="KS KH KC --", columns=f"{RUN} 9C TD -- -- 2C 3C 4C")

    assert names(position.play("12").columns[1]) == ["9C", "8H", "7S", "6H", "5S"]
    assert names(position.play("14v3").columns[3]) == ["7S", "6H", "5S"]
    with pytest.raises(errors.RunTooLong, match="4 cards, not 5"):
        position.play("13")
    with pytest.raises(errors.RunTooLong, match="3 cards, not 4"):
        position.play("14v4")


def test_an_empty_column_takes_one_card_unless_told():
    assert names(draw(f"{RUN} -- -- -- -- -- -- --").play("12").columns[1]) == ["5S"]


def test_the_count_is_hexadecimal():
    position = draw("KS,QH,JS,TH,9S,8H,7S,6H,5S,4H -- -- -- -- -- -- --")

    assert len(position.play("12va").columns[1]) == 10
    assert str(Move("1", "2", 10)) == "12va"


def test_a_card_in_a_cell_moves_like_any_free_card():
    position = draw(cells="2H -- -- --", columns="3S -- -- -- -- -- -- --", home=(0, 0, 1, 0))

    assert names(position.play("a1").columns[0]) == ["3S", "2H"]
    assert names(position.play("a2").columns[1]) == ["2H"]
    assert names(position.play("ab").pile("b")) == ["2H"]
    assert position.play("ah").foundations == (0, 0, 2, 0)


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("12", errors.DoesNotFit),  # same colour
        ("13", errors.DoesNotFit),  # not the next rank
        ("15v2", errors.DoesNotFit),
        ("14v6", errors.NotARun),
        ("1a", errors.CellTaken),
        ("1bv2", errors.OneCardOnly),
        ("1h", errors.NotNextOnFoundation),
        ("h4", errors.FoundationIsFinal),
        ("41", errors.NothingToMove),
        ("b1", errors.NothingToMove),
        ("11", errors.SamePile),
        *(
            (text, errors.UnreadableMove)
            for text in ("", "1", "19", "1e", "12v0", "12v", "1a\n", None)
        ),
    ],
)
def test_an_illegal_move_names_its_cause(move, error):
    position = draw(cells="KS -- -- --", columns=f"{RUN} 6C QD -- 6D 2C 3C 4C", home=(1, 0, 0, 0))

    with pytest.raises(IllegalMove) as caught:
        position.play(move)
    assert caught.type is error


def test_auto_play_leaves_a_card_that_may_still_be_needed():
    position = draw("5H 4C,KD -- -- -- -- -- --", home=(3, 4, 4, 4))

    assert position.send_home(only_safe=True) == (position, ())
    assert position.play("2a").send_home(only_safe=True)[0].foundations == (4, 4, 5, 4)


def test_auto_play_always_takes_aces_and_twos():
    position, moves = draw("3H,2H,AH -- -- -- -- -- -- --").send_home(only_safe=True)

    assert (position.foundations, len(moves)) == ((0, 0, 2, 0), 2)


def test_a_position_with_no_move_is_stuck():
    columns = "AC,3C AD,5C AH,7C AS,9C 2C,JC 2D,3S 2H,5S 2S,7S"

    assert draw(columns, cells="KS KH KD KC").is_stuck
    assert not draw(columns, cells="KS KH KD --").is_stuck
    assert not draw(columns, cells="KS KH KD 4H").is_stuck


def test_a_position_survives_being_written_down():
    position = draw(cells="-- KS -- --", columns=f"{RUN} -- 6C -- -- -- -- --", home=(1, 0, 3, 0))

    assert Position.parse(str(position)) == position
