import pytest

from accounts.api.keys import revoke_key, set_may_compete
from games import advice, phrases
from games.freecell.actions import start_game
from games.models import Game
from tests.playing import new_player, send, table

from .api import Api, check_component
from .championship import enter

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    for module in ("games.consumers.poller", "games.api.socket"):
        monkeypatch.setattr(f"{module}.SECONDS_BETWEEN_POLLS", 0.05)


def error_of(socket):
    return check_component(socket.next("error"), "Error")["code"]


def test_the_socket_sends_what_a_request_would_get(open_socket, zoe, noel):
    game = table(zoe, noel, racks=("OUKWXYZ", "RSJQHFV"))
    his, watcher = Api(noel), Api(new_player("Aimé"))
    sockets, path = [open_socket(his, game), open_socket(watcher, game)], f"games/{game.code}/"

    for change in (
        lambda: None,
        lambda: send(zoe, game, "lay H8=O H9=U"),
        lambda: sockets[0].send(2, "lay H10=R H11=S"),
        lambda: phrases.say(zoe, game, "well-played"),
    ):
        change()
        for socket in sockets:
            assert socket.next("game") == socket.client.get(path)

    assert "KWXYZ" not in str([socket.heard for socket in sockets])
    assert "JQHFV" not in str(sockets[1].heard)


def test_a_repeat_is_no_error_and_a_refusal_has_the_one_shape(open_socket, zoe):
    socket = open_socket(Api(zoe), start_game(zoe))

    for number, command in ((1, "1a"), (1, "1a"), (2, "2a")):
        socket.send(number, command)

    assert error_of(socket) == "cell_taken"
    assert [it["game"]["move_count"] for it in socket.heard[:-1]] == [0, 1, 1]


def test_advice_comes_in_the_shape_of_the_http_answer(open_socket, zoe):
    game, api = start_game(zoe, number=617, is_training=True), Api(zoe)
    socket = open_socket(api, game)
    socket.next("game")

    advice.answer(game, 0, "mistake")

    assert socket.next("advice") == api.post(f"games/{game.code}/advice/", question="mistake")


def test_only_a_key_in_the_header_opens_it_and_only_for_who_may_look(open_socket, zoe, noel):
    game, hers = start_game(zoe), Api(zoe)

    for socket, code in (
        (open_socket(Api(), game, f"?key={hers.secret}"), "key_missing"),
        (open_socket(Api(noel), game), "not_your_game"),
        (open_socket(hers, Game(code="unknown")), "no_such_game"),
    ):
        assert (error_of(socket), socket.is_closed(), len(socket.heard)) == (code, True, 1)


@pytest.mark.parametrize("is_broadcast_lost", [False, True])
def test_revoking_a_key_closes_its_sockets_and_no_other(
    open_socket, monkeypatch, zoe, is_broadcast_lost
):
    game = start_game(zoe)
    revoked, kept = open_socket(Api(zoe), game), open_socket(Api(zoe), game)
    assert revoked.next("game") == kept.next("game")
    if is_broadcast_lost:
        monkeypatch.setattr("accounts.shared.broadcast._send", lambda *args: None)

    revoke_key(revoked.client.key)

    assert (error_of(revoked), revoked.is_closed()) == ("key_invalid", True)
    kept.send(1, "1a")
    assert kept.next("game")["move_count"] == 1


def test_a_lost_move_arrives_though_the_program_only_listens(open_socket, monkeypatch, zoe, noel):
    game = table(zoe, noel)
    socket = open_socket(Api(noel), game)
    socket.next("game")
    monkeypatch.setattr("accounts.shared.broadcast._send", lambda *args: None)

    send(zoe, game, "pass")

    assert socket.next("game")["to_move"] == 1


@pytest.mark.parametrize("contest", ["attempt", "rated game"])
def test_a_socket_moves_in_a_contest_only_while_its_key_is_admitted(
    request, open_socket, zoe, noel, contest
):
    if contest == "attempt":
        game = enter(zoe, request.getfixturevalue("rounds")["chevalet"])
    else:
        game = table(zoe, noel)
        Game.objects.update(is_rated=True)
    socket = open_socket(Api(zoe), game)

    socket.send(1, "pass")
    assert error_of(socket) == "may_not_compete"
    set_may_compete(socket.client.key, True, by=noel)
    socket.send(1, "pass")
    assert socket.next("game")["move_count"] == 1
    set_may_compete(socket.client.key, False, by=noel)
    socket.send(2, "resign")
    assert error_of(socket) == "may_not_compete"


def test_a_socket_spends_the_same_allowance_as_requests(open_socket, allow, zoe):
    allow(requests=3)
    game, api = start_game(zoe), Api(zoe)
    api.get("me/")
    socket = open_socket(api, game)

    socket.tell(number=1, commands=["1a", "2b"])

    assert socket.next("error")["details"] == {"retry_after": 60, "number": 2, "command": "2b"}
    assert game.moves.count() == 1
