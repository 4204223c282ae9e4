from datetime import timedelta
from functools import reduce

import pytest

from accounts import ledger
from accounts.models import Entry
from championship import ranking
from championship.attempts import start_attempt
from championship.models import Attempt
from championship.schedule import keep_schedule
from games import actions
from games.freecell.engine import Position
from games.models import Game, Kind
from games.referees import reloaded
from tests.playing import balance, new_player, refusal_of, send

from .championship import enter, open_round, results, score

each_game = pytest.mark.parametrize("kind", Kind.values)
GIVE_UP = {"freecell": "quit", "chevalet": "resign"}


@each_game
def test_an_attempt_costs_its_fee_once_and_is_resumed(client, zoe, rounds, kind):
    client.force_login(zoe)

    first, second = (
        client.post(f"/championship/rounds/{rounds[kind].pk}/enter/") for _ in range(2)
    )

    assert first.url == second.url == Attempt.objects.get().game.get_absolute_url()
    assert balance(zoe) == 195


@each_game
def test_everyone_gets_the_same_board_ten_times(zoe, noel, rounds, kind):
    board = enter(noel, rounds[kind]).state
    for _ in range(10):
        game = enter(zoe, rounds[kind])
        assert game.state == board
        send(zoe, game, GIVE_UP[kind])

    assert refusal_of(enter, zoe, rounds[kind]).code == "no_attempts_left"
    assert balance(zoe) == 150


def test_the_freecell_board_has_no_number_no_free_ace_and_a_solution(zoe, rounds):
    game = enter(zoe, rounds["freecell"])

    position = game.progress.position
    assert game.deal_number is None
    assert all(column[-1].rank > 1 for column in position.columns)
    assert reduce(Position.play, rounds["freecell"].solution, position).is_won


def test_in_chevalet_the_player_starts_with_a_joker_ahead_and_cannot_call_off(zoe, rounds):
    game = enter(zoe, rounds["chevalet"])

    (mine, bots), bag = game.match.racks, game.match.bag.tiles
    assert (game.to_move, game.turn_time) == (0, timedelta(minutes=3))
    assert (mine + bag[:28]).count("?") == (bots + bag[-28:]).count("?") == 1
    assert refusal_of(send, zoe, game, "call-off").code == "cannot_call_off"


def test_the_bot_answers_the_same_moves_in_the_same_way(clock, zoe, noel, rounds):
    games = []
    for player, moment in ((zoe, "13:00"), (noel, "17:31")):
        clock.set(moment)
        game = enter(player, rounds["chevalet"])
        for _ in range(3):
            actions.play_owed_bot_move(send(player, game, f"exchange {game.match.racks[0][:2]}"))
            game = reloaded(game)
        games.append(game)

    assert games[0].state == games[1].state
    assert games[0].match.points[1] > 0


def test_without_the_fee_no_attempt_starts(zoe, rounds):
    ledger.post(zoe.pk, -196, Entry.Reason.ENTRY_FEE, "elsewhere")

    assert refusal_of(enter, zoe, rounds["freecell"]).code == "not_enough_tokens"
    assert (Game.objects.count(), Attempt.objects.count(), balance(zoe)) == (0, 0, 4)


def test_an_entry_brings_the_days_top_up(clock, zoe, rounds):
    ledger.post(zoe.pk, -200, Entry.Reason.ENTRY_FEE, "elsewhere")
    clock.set("21:30")
    keep_schedule()

    enter(zoe, open_round())

    assert balance(zoe) == 95


def test_in_the_last_45_minutes_the_player_is_warned_before_paying(client, clock, zoe, rounds):
    client.force_login(zoe)
    url = f"/championship/rounds/{rounds['freecell'].pk}/enter/"
    clock.set("20:14:59")
    assert "pas remboursé" not in client.get("/championship/freecell/").text
    clock.set("20:15")

    assert "pas remboursé" in client.post(url, follow=True).text
    assert balance(zoe) == 200
    client.post(url, {"late": "1"})
    assert balance(zoe) == 195


def test_at_21_sharp_it_is_too_late_to_enter(clock, zoe, rounds):
    clock.set("21:00")

    assert refusal_of(start_attempt, zoe, rounds["freecell"]).code == "round_closed"
    assert balance(zoe) == 200


def test_only_the_best_score_counts_and_ties_go_to_the_first(clock, zoe, noel, rounds):
    round_ = rounds["chevalet"]
    for minute, (player, points) in enumerate(
        [(zoe, 90), (noel, 200), (zoe, 200), (noel, 200), (zoe, 50)]
    ):
        clock.set(f"13:0{minute}")
        score(player, round_, points)

    assert [row[:2] for row in results(round_)] == [("Noël", 200), ("Zoé", 200)]


@pytest.mark.parametrize("points", [0, -12])
def test_a_score_of_zero_or_less_is_not_ranked(zoe, rounds, points):
    score(zoe, rounds["chevalet"], points)

    assert (Attempt.objects.get().score, results(rounds["chevalet"])) == (points, [])


def test_the_ranking_shows_only_to_those_who_finished_a_game_there(
    client, clock, zoe, noel, rounds
):
    score(zoe, rounds["chevalet"], 321)
    send(noel, enter(noel, rounds["freecell"]), "quit")
    running = enter(noel, rounds["chevalet"])
    client.force_login(noel)
    assert "Zoé" not in client.get("/championship/chevalet/").text

    clock.set("21:00")
    keep_schedule()
    assert "Zoé" not in client.get("/championship/chevalet/").text

    send(noel, running, "resign")
    assert "Zoé" in client.get("/championship/chevalet/").text


def test_my_row_follows_the_first_ones(monkeypatch, zoe, rounds):
    monkeypatch.setattr(ranking, "ROWS_SHOWN", 3)
    for name in ("Léa", "Max", "Ève", "Tom"):
        score(new_player(name), rounds["chevalet"], 100)
    score(zoe, rounds["chevalet"], 100)

    shown = ranking.ranking_for(zoe, rounds["chevalet"])

    rows = [(row.rank, str(row.player)) for row in shown.rows]
    assert rows == [(1, "Léa"), (2, "Max"), (3, "Ève"), (5, "Zoé")]
    assert shown.gap_to_podium == 1


@each_game
def test_the_seed_shows_only_once_the_round_has_closed(client, clock, zoe, rounds, kind):
    round_ = rounds[kind]
    client.force_login(zoe)
    pages = [round_.get_absolute_url(), enter(zoe, round_).get_absolute_url()]
    pages.append(f"/championship/rounds/{round_.pk}/draw/")
    assert round_.seed_hash in client.get(pages[2]).text
    assert not any(round_.seed in client.get(page).text for page in pages)

    clock.set("21:00")
    assert "On compte les points" in client.get(pages[0]).text
    keep_schedule()

    assert round_.seed in client.get(pages[2]).text
