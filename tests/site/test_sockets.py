"""Real sockets to a real uvicorn, over the configured channel layer."""

import html
import json
import re
import socket
import threading
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from config.runtime import WebServer
from games.chevalet import actions as chevalet
from games.freecell.actions import start_game
from games.models import Game
from games.tasks import sweep_games
from tests.playing import new_player, send, stored, table

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


@pytest.fixture(scope="module")
def address():
    ready = threading.Event()
    server = WebServer(on_ready=ready.set)
    server.config.lifespan = "off"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        assert ready.wait(PATIENCE)
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


class Page:
    def __init__(self, connection, client):
        self.connection, self.client = connection, client

    def send(self, number, command):
        self.connection.send(json.dumps({"number": number, "command": command}))

    def receive(self):
        self.last = html.unescape(self.connection.recv(PATIENCE))
        return self.last

    def view(self):
        return json.loads(re.search(r'data-view="(.*)"></div>', self.receive())[1])

    def is_closed(self):
        with pytest.raises(ConnectionClosed) as caught:
            self.receive()
        return caught.value.rcvd.code == 4001


@pytest.fixture
def open_page(address):
    with ExitStack() as stack:

        def open_page(player, game, origin=f"http://{address}"):
            client, headers = Client(), {}
            if player:
                client.force_login(player)
                headers["Cookie"] = f"sessionid={client.session.session_key}"
            url = f"ws://{address}/ws/games/{game.code}/"
            connection = connect(url, origin=origin, additional_headers=headers, proxy=None)
            return Page(stack.enter_context(connection), client)

        yield open_page


def test_a_turn_reaches_both_players_as_its_changed_squares(open_page, zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("OUKWXYZ", "RSJQHFV")), "lay H8=O H9=U")
    mine, theirs = open_page(noel, game), open_page(zoe, game)
    assert (mine.view()["rack"], theirs.view()["rack"][:5]) == ("RSJQHFV", "KWXYZ")
    assert 'id="H8"' in theirs.last

    mine.send(2, "lay H10=R H11=S")

    assert mine.view()["scores"] == theirs.view()["scores"] == [4, 4]
    assert re.findall(r'id="([A-O]\d+)"', theirs.last) == ["H10", "H11"]
    assert "JQHFV" in mine.last
    assert "JQHFV" not in theirs.last


def test_the_host_learns_that_a_guest_has_come(open_page, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=timedelta(minutes=1))
    host = open_page(zoe, game)
    assert host.view()["status"] == "waiting"

    chevalet.join_table(noel, game)

    view = host.view()
    assert (view["status"], len(view["rack"]), view["seats"][1]["name"]) == ("playing", 7, "Noël")


def test_a_timeout_reaches_the_page_from_another_thread(open_page, clock, zoe, noel):
    page = open_page(noel, table(zoe, noel))
    page.receive()
    clock.set("12:03")

    sweep_games()

    assert page.view()["timeouts"] == [1, 0]


def test_a_page_that_missed_a_move_gets_everything_again(open_page, monkeypatch, zoe, noel):
    game = table(zoe, noel, racks=("OU", "RS"))
    page = open_page(zoe, game)
    page.receive()
    with monkeypatch.context() as lost:
        lost.setattr("games.events._send", lambda *args: None)
        send(zoe, game, "lay H8=O H9=U")

    send(noel, game, "pass")

    assert page.view()["number"] == 2
    assert 'id="H8"' in page.last


def test_a_repeat_gets_the_state_and_a_word_of_explanation(open_page, zoe):
    game = start_game(zoe)
    page = open_page(zoe, game)
    page.receive()

    page.send(1, "1a")
    page.send(1, "1a")

    assert (page.view()["number"], page.view()["number"]) == (1, 1)
    assert "Ce coup a déjà été joué." in page.receive()
    assert game.moves.count() == 1


MALFORMED = [
    *("", "pass", "[]", "null", "{", "[" * 900, "x" * 5000, b"\xff"),
    *(
        json.dumps({"number": number, "command": "pass"})
        for number in ("1", 1.0, True, 0, 10**30, None)
    ),
    *(
        json.dumps({"number": 1, "command": command})
        for command in (7, None, ["pass"], "\ud800", "\0")
    ),
]


def test_a_malformed_message_is_explained_and_the_socket_goes_on(open_page, zoe, noel):
    game = table(zoe, noel)
    before = stored(game)
    page = open_page(zoe, game)
    page.receive()

    for message in MALFORMED:
        page.connection.send(message)
        assert "Cette commande est illisible" in page.receive()

    assert stored(game) == before
    page.send(1, "pass")
    assert page.view()["number"] == 1


def test_strangers_and_visitors_are_told_why_and_shown_nothing(open_page, zoe, noel):
    game = table(zoe, noel)
    for player, target, reason in [
        (new_player("Léa"), game, "n’est pas la vôtre"),
        (None, game, "Reconnectez-vous"),
        (zoe, Game(code="nowhere"), "n’existe pas"),
    ]:
        page = open_page(player, target)
        assert reason in page.receive()
        assert page.is_closed()


@pytest.mark.parametrize("ending", ["logout", "new password", "deactivation"])
def test_a_socket_stops_working_with_its_session(open_page, zoe, noel, ending):
    game = table(zoe, noel)
    page = open_page(zoe, game)
    page.receive()
    if ending == "logout":
        page.client.logout()
    elif ending == "new password":
        zoe.set_password("un autre")
    else:
        zoe.is_active = False
    zoe.save()

    page.send(1, "pass")

    assert "Votre session a pris fin" in page.receive()
    assert page.is_closed()
    assert game.moves.count() == 0


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null", "http://["])
def test_another_sites_page_cannot_open_a_socket(open_page, zoe, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_page(zoe, start_game(zoe), origin=origin)
