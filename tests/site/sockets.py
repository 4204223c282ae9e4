"""Real sockets to a real uvicorn, over the configured channel layer."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from config.runtime import WebServer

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
        self.heard = []

    def tell(self, **message):
        self.connection.send(json.dumps(message))

    def send(self, number, command):
        self.tell(number=number, command=command)

    def next(self, kind):
        """Return the next message of this kind."""
        while kind not in (message := json.loads(self.connection.recv(PATIENCE))):
            self.heard.append(message)
        self.heard.append(message)
        self.html = message.get("html")
        return message[kind]

    def view(self):
        return self.next("view")

    def refusal(self):
        return self.next("refusal")["message"]

    def is_closed(self):
        with pytest.raises(ConnectionClosed) as caught:
            self.next("anything")
        return caught.value.rcvd.code == 4001


@pytest.fixture
def open_page(address):
    """Open a game's socket, or with no game, that of the news."""
    with ExitStack() as stack:

        def open_page(player, game=None, origin=f"http://{address}"):
            client, headers = Client(), {}
            if player:
                client.force_login(player)
                headers["Cookie"] = f"sessionid={client.session.session_key}"
            url = f"ws://{address}/ws/" + (f"games/{game.code}/" if game else "news/")
            connection = connect(
                url, origin=origin, additional_headers=headers, proxy=None, max_queue=None
            )
            return Page(stack.enter_context(connection), client)

        yield open_page
