"""Real sockets to a real uvicorn, over the configured channel layer."""

import json
import socket
import threading
from contextlib import ExitStack

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from config.runtime.web import WebServer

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

    def catch_up(self):
        """Return once all that was sent has been handled: a refusal is the one certain answer."""
        self.tell()
        assert self.next("refusal")["code"] == "malformed"

    def is_closed(self, code=4001):
        with pytest.raises(ConnectionClosed) as caught:
            self.next("anything")
        return caught.value.rcvd.code == code


@pytest.fixture
def open_page(address, monkeypatch):
    """Open a game's socket, or with no game, that of the news."""
    # So that what a page hears does not depend on how long its test takes.
    monkeypatch.setattr("games.consumers.game.SECONDS_BETWEEN_PONGS", 3600)
    with ExitStack() as stack:

        def open_page(
            player,
            game=None,
            origin=f"http://{address}",
            cookie="",
            query="",
            path="news/",
            **headers,
        ):
            client, headers["Cookie"] = Client(), cookie
            if player:
                client.force_login(player)
                headers["Cookie"] += f"; sessionid={client.session.session_key}"
            url = f"ws://{address}/ws/" + (f"games/{game.code}/" if game else path) + query
            connection = connect(
                url, origin=origin, additional_headers=headers, proxy=None, max_queue=None
            )
            return Page(stack.enter_context(connection), client)

        yield open_page


@pytest.fixture
def open_socket(address):
    """Open a game's socket as a program does."""
    with ExitStack() as stack:

        def open_socket(api, game, query=""):
            url = f"ws://{address}/api/v1/games/{game.code}/socket/{query}"
            connection = connect(url, additional_headers=api.headers, proxy=None, max_queue=None)
            return Page(stack.enter_context(connection), api)

        yield open_socket


@pytest.fixture
def german(settings):
    """A language in which only the test's own catalogue says anything."""
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    catalog = Catalog("de")
    catalog.add("Robot expert", "Meisterroboter")
    catalog.add("Cette commande est illisible.", "Unlesbar.")
    folder = settings.DATA_DIR / "locale"
    (folder / "de/LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    with (folder / "de/LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalog)
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, folder]
