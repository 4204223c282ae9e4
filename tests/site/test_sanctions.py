import pytest

from accounts import ledger
from accounts.models import Entry
from championship.models import Trophy
from championship.ranking import distribution
from championship.sanctions import disqualify, void
from championship.schedule import keep_schedule
from tests.playing import balance, new_player, refusal_of, send

from .championship import close, differences, enter, open_round, play_freecell


@pytest.fixture
def round_(rounds):
    return rounds["freecell"]


@pytest.fixture
def players(clock, round_):
    """Four players, best first: the same win, each a minute slower."""
    players = [new_player(name) for name in ("Léa", "Max", "Ève", "Tom")]
    clock.set("12:00")
    for player in players:
        enter(player, round_)
    for minute, player in enumerate(players):
        clock.set(f"12:1{minute}")
        play_freecell(player, round_)
    return players


@pytest.fixture
def ruling(zoe):
    return {"reason": "Solveur", "by": zoe}


def gains(players):
    return [balance(player) - 195 for player in players]


def test_before_the_closing_a_disqualified_player_is_out_for_good(clock, round_, players, ruling):
    running = enter(players[0], round_)

    disqualify(round_, players[0], **ruling)

    send(players[0], running, *round_.solution)
    assert refusal_of(enter, players[0], round_).code == "disqualified"
    assert refusal_of(disqualify, round_, players[0], **ruling).code == "already_disqualified"
    close(clock)
    assert (gains(players), differences()) == ([-5, 300, 200, 100], [])


def test_after_it_prizes_and_points_are_corrected_by_new_entries(clock, round_, players, ruling):
    close(clock)
    entries = list(Entry.objects.order_by("pk").values())

    disqualify(round_, players[0], **ruling)

    assert (gains(players), differences()) == ([0, 300, 200, 100], [])
    assert [standing.quest_points for standing in round_.standings.all()] == [25, 18, 15]
    assert list(Entry.objects.order_by("pk").values()[: len(entries)]) == entries


def test_a_prize_is_taken_back_as_far_as_the_balance_allows(clock, round_, players, ruling):
    close(clock)
    ledger.post(players[0].pk, -400, Entry.Reason.ADJUSTMENT, "spent")

    sanction = disqualify(round_, players[0], **ruling)

    change = sanction.changes.get(player=players[0])
    assert (change.change, change.moved, balance(players[0])) == (-300, -95, 0)
    assert (gains(players[1:]), differences()) == ([300, 200, 100], [])


def test_a_closed_quest_is_corrected_too(clock, round_, players, ruling):
    close(clock, "2027-04-01 12:00")

    disqualify(round_, players[1], **ruling)

    assert gains(players) == [1300, 0, 800, 400]
    assert [trophy.player for trophy in Trophy.objects.all()] == [players[0], *players[2:]]
    assert differences() == []


def test_voiding_a_closed_round_refunds_and_takes_back(clock, round_, players, ruling):
    close(clock, "2027-04-01 12:00")
    disqualify(round_, players[0], **ruling)

    void(round_, **ruling)

    assert (gains(players), differences()) == ([5] * 4, [])
    assert refusal_of(void, round_, **ruling).code == "round_void"


def test_voiding_an_open_round_refunds_and_opens_another_board(
    client, clock, round_, players, ruling
):
    running = enter(players[0], round_)

    void(round_, **ruling)
    keep_schedule()

    send(players[0], running, *round_.solution)
    client.force_login(players[0])
    assert "cet essai ne compte plus" in client.get(running.get_absolute_url()).text
    assert client.get(f"/championship/games/{running.code}/").url.endswith(f"/{round_.pk}/")
    replacement = open_round("freecell")
    assert (replacement.closes_at, replacement.seed == round_.seed) == (round_.closes_at, False)
    close(clock)
    assert (gains(players), differences()) == ([5] * 4, [])


def test_close_wins_are_told_apart_in_the_distribution(zoe, round_, players):
    play_freecell(zoe, round_, 0.5)

    others, *bars = distribution(round_)

    assert (others, [bar.players for bar in bars if bar.players]) == ((0, 9999, 1), [1] * 4)
