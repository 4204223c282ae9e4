import pytest

from games import actions
from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.freecell.engine.record import parse_command
from games.freecell.models import FreeCellGame
from tests.playing import refusal_of, send, stored


@pytest.fixture
def game(zoe):
    return start_game(zoe, number=1)


def test_a_new_game_shows_its_numbered_deal(client, zoe):
    client.force_login(zoe)

    page = client.post("/freecell/new/", follow=True).text

    game = FreeCellGame.objects.get()
    assert game.progress.position == deal(game.deal_number)
    assert page.count("data-card=") == 52


def test_a_win_is_scored_by_the_servers_clock(clock, zoe, game):
    clock.set("12:05")

    game = send(zoe, game, *map(str, solve(deal(1), seconds=600).moves))

    seat = game.table[0]
    assert (game.status, seat.outcome) == ("finished", "won")
    assert seat.score == 50_000 - 100 * game.progress.moves - 300


def test_quitting_gives_the_score(client, clock, zoe, game):
    clock.set("12:03")
    game = send(zoe, game, "6a+", "6b+")
    clock.set("15:00")

    game = send(zoe, game, "quit")

    # Two aces and a two; the hours after the last move cost nothing.
    assert (game.table[0].score, game.table[0].outcome) == (300 - 2 - 3, "lost")
    client.force_login(zoe)
    assert ">295<" in client.get(game.get_absolute_url()).text


def test_auto_play_goes_with_each_move_and_the_game_replays(zoe, game):
    assert send(zoe, game, "6a", "6b").progress.position.cards_home == 0
    game = send(zoe, game, "1c+")
    assert game.progress.position.cards_home == 3

    record = game.opening
    for move in game.moves.all():
        record = record.apply(parse_command(move.command), elapsed=move.detail["elapsed"])
    assert record == game.record


@pytest.mark.parametrize(
    ("number", "command", "message"),
    [
        (2, "12", "6 de pique ne va pas sur 9 de trèfle"),
        (2, "1h", "attend d’abord cette carte\xa0: as de pique"),
        (2, "1a", "déjà occupée"),
        (2, "12v3", "ne forment pas une suite"),
        (2, "h1", "n’en redescend plus"),
        (2, "timeout", "illisible"),
        (2, "1b++", "illisible"),
        (2, "goto 0", "qu’à l’entraînement"),
        (2, "1a\0", "illisible"),
        (1, "6a", "déjà été joué"),
        (1, "6b", "a avancé entre-temps"),
        (3, "6b", "a avancé entre-temps"),
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(zoe, game, number, command, message):
    before = stored(send(zoe, game, "6a"))

    refusal = refusal_of(actions.submit, zoe, game, number=number, command=command)

    assert message in refusal.message
    assert stored(game) == before


def test_a_game_is_closed_to_others(client, noel, game):
    before = stored(game)
    client.force_login(noel)

    response = client.get(game.get_absolute_url())

    assert response.status_code == 403
    assert refusal_of(send, noel, game, "quit").message in response.text
    assert "data-card" not in response.text
    assert stored(game) == before


def test_a_finished_game_takes_no_more_moves(zoe, game):
    send(zoe, game, "quit")

    assert refusal_of(send, zoe, game, "1a").message == "La partie est terminée."


@pytest.mark.parametrize("path", ["/", "/freecell/"])
def test_an_unfinished_game_is_offered_again(client, zoe, game, path):
    client.force_login(zoe)
    assert f"resume-{game.code}" in client.get(path).text

    send(zoe, game, "quit")

    assert f"resume-{game.code}" not in client.get(path).text
