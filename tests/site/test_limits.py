"""Each line of docs/hosting/limits.md, through each door, while another player feels nothing."""

import json

import pytest
from django.core.cache import cache
from redis import ConnectionError as RedisIsDown

from games import advice, phrases
from games.chevalet import actions as chevalet
from games.consumers import rate_limits
from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.models import DAY, Game
from tests.playing import refusal_of, send, table

from .api import Api
from .championship import enter
from .racing import together

over_sockets = pytest.mark.django_db(transaction=True)


@pytest.fixture
def seconds(monkeypatch):
    """The buckets' clock, which stands still unless a test appends a later time."""
    times = [0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: times[-1])
    return times


@pytest.fixture
def questions(monkeypatch):
    queued = []
    monkeypatch.setattr(advice, "enqueue", lambda task, *question: queued.append(question))
    return queued


def open_game(open_page, player, game):
    page = open_page(player, game)
    page.view()
    return page


@over_sockets
def test_a_long_message_is_refused_and_a_huge_one_closes_its_socket(open_page, zoe):
    page = open_game(open_page, zoe, start_game(zoe))

    page.send(1, "x" * 1000)
    assert page.next("refusal")["code"] == "too_large"
    page.connection.send(json.dumps({"number": 999_999, "commands": ["goto 999999"] * 50}))
    assert page.next("refusal")["code"] == "stale"
    page.send(1, "x" * 70_000)
    assert page.is_closed(1009)


@over_sockets
def test_a_whole_game_sent_in_no_time_and_then_again_is_within_the_pace(open_page, seconds, zoe):
    game, moves = start_game(zoe, number=617), list(map(str, solve(deal(617), seconds=60).moves))

    for _ in range(2):
        page = open_game(open_page, zoe, game)
        for start in range(0, len(moves), 50):
            page.tell(number=start + 1, commands=moves[start : start + 50])
        page.tell(ping=True)
        page.next("pong")
        assert {it["refusal"]["code"] for it in page.heard if "refusal" in it} <= {"repeated"}

    assert game.seats.get().outcome == "won"


@over_sockets
def test_a_players_sockets_share_a_pace_that_time_restores(open_page, settings, seconds, zoe, noel):
    settings.COMMANDS_OF_A_PLAYER = (3, 1)
    game = start_game(zoe)
    first, second = open_game(open_page, zoe, game), open_game(open_page, zoe, game)

    first.tell(number=1, commands=["1a", "2b", "3c"])

    refusal = first.next("refusal")
    assert (refusal["code"], refusal["number"], refusal["retry_after"]) == ("throttled", 2, 1)
    second.send(2, "2b")
    assert second.next("refusal")["code"] == "throttled"
    assert open_page(zoe, game).is_closed(1013)
    his = open_game(open_page, noel, start_game(noel))
    his.send(1, "1a")
    assert his.view()["number"] == 1
    seconds.append(2)
    first.tell(number=2, commands=["2b", "3c"])
    assert [first.view()["number"] for _ in range(2)] == [2, 3]


@over_sockets
@pytest.mark.parametrize("door", ["game", "news", "api"])
def test_a_socket_that_floods_is_closed(open_page, open_socket, settings, seconds, zoe, door):
    settings.MESSAGES_OF_A_SOCKET = (5, 1)
    game = None if door == "news" else start_game(zoe)
    socket = open_socket(Api(zoe), game) if door == "api" else open_page(zoe, game)

    for _ in range(6):
        socket.tell(ping=True)

    assert socket.is_closed(1013)
    assert "throttled" in str(socket.heard[-1])
    assert str(socket.heard).count("pong") == 5 + (door == "news")


@over_sockets
def test_one_socket_too_many_puts_the_oldest_to_sleep(open_page, open_socket, settings, zoe, noel):
    settings.MOST_SOCKETS = 3
    game = table(zoe, noel)
    his, oldest = open_game(open_page, noel, game), open_page(zoe)
    oldest.next("pong")
    second = open_game(open_page, zoe, game)
    open_socket(Api(zoe), game).next("game")

    newest = open_game(open_page, zoe, game)

    assert "plus de 3 pages" in oldest.refusal()
    assert oldest.is_closed(4002)
    newest.send(1, "pass")
    assert [page.view()["number"] for page in (newest, second, his)] == [1, 1, 1]


@over_sockets
def test_pages_that_have_closed_do_not_count(open_page, settings, zoe):
    settings.MOST_SOCKETS = 4
    game = start_game(zoe)
    kept = open_game(open_page, zoe, game)

    for _ in range(8):
        open_game(open_page, zoe, game).connection.close()

    kept.send(1, "1a")
    assert kept.view()["number"] == 1


def test_open_games_are_capped_at_every_door_but_the_championships(
    client, settings, zoe, noel, rounds
):
    finished = send(zoe, table(zoe, noel), "resign")
    waiting, api = chevalet.open_table(noel, turn_time=DAY), Api(zoe)
    chevalet.start_bot_game(zoe, turn_time=None)
    patience = start_game(zoe)
    settings.MOST_OPEN_GAMES = {"chevalet": 1, "freecell": 1}
    client.force_login(zoe)

    refusals = {
        api.refusal("POST", "freecell/games/"),
        api.refusal("POST", "chevalet/games/", turn_seconds=None),
        api.refusal("POST", "chevalet/tables/", turn_seconds=60),
        api.refusal("POST", f"chevalet/tables/{waiting.code}/join/"),
        api.refusal("POST", f"chevalet/games/{finished.code}/rematch/"),
    }

    assert (refusals, Game.objects.count()) == ({(409, "too_many_games")}, 4)
    assert "parties de FreeCell en cours" in client.post("/freecell/new/", follow=True).text
    assert enter(zoe, rounds["freecell"])
    send(zoe, patience, "quit")
    assert start_game(zoe)


@pytest.mark.django_db(transaction=True)
def test_games_begun_together_do_not_slip_under_the_cap(settings, zoe):
    settings.MOST_OPEN_GAMES = {"freecell": 2}

    together(*[lambda: start_game(zoe)] * 6)

    assert Game.objects.count() == 2


def test_pages_and_keys_share_the_allowance_of_new_games(client, allow, clock, zoe, noel):
    allow(new_games=1)
    client.force_login(zoe)
    Api(zoe).post("freecell/games/")

    assert "dans 60 secondes" in client.post("/freecell/new/", follow=True).text
    assert Api(noel).post("freecell/games/")
    clock.set("12:01")
    client.post("/freecell/new/")
    assert zoe.seats.count() == 2


def test_a_question_is_searched_once_and_only_new_ones_count(allow, questions, zoe):
    allow(advice=1)
    game = start_game(zoe, number=617, is_training=True)

    assert [advice.ask(zoe, game, "solution") for _ in range(3)] == [None] * 3
    assert len(questions) == 1
    advice.answer(game, 0, "solution")
    assert advice.ask(zoe, game, "solution")["verdict"] == "winnable"
    assert refusal_of(advice.ask, zoe, game, "mistake").code == "throttled"


def test_a_player_has_one_game_at_a_time_in_the_solvers_queue(questions, zoe, noel):
    first, second, his = (start_game(it, is_training=True) for it in (zoe, zoe, noel))
    advice.ask(zoe, first, "solution")

    assert refusal_of(advice.ask, zoe, second, "solution").details == {"retry_after": 1}
    advice.ask(noel, his, "solution")
    advice.answer(send(zoe, first, "1a"), 0, "solution")
    advice.ask(zoe, second, "solution")
    assert [game_id for game_id, *_ in questions] == [first.pk, his.pk, second.pk]


def test_a_question_waits_while_redis_is_down(monkeypatch, zoe):
    def fail(*args):
        raise RedisIsDown

    game = start_game(zoe, is_training=True)
    monkeypatch.setattr(cache, "get", fail)

    assert advice.ask(zoe, game, "solution") is None


def test_phrases_are_rationed(allow, zoe, noel):
    allow(phrases=1)
    game = table(zoe, noel)
    phrases.say(zoe, game, "hello")

    assert refusal_of(phrases.say, zoe, game, "thanks").code == "throttled"
    phrases.say(noel, game, "hello")
    assert [seat.phrase for seat in game.seats.all()] == ["hello", "hello"]
