"""A site with more requests than it can serve, over real connections."""

import http.client
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.signals import request_started
from django.db import connection

from config.middleware.request_queues import lane_of
from games import priority
from games.freecell.actions import start_game
from tests.waiting import PATIENCE, wait_until

from .api import Api

pytestmark = pytest.mark.django_db(transaction=True)

THREADS, LINE = 3, 4


@pytest.fixture(autouse=True)
def short_lines(settings):
    lane = (THREADS, LINE, PATIENCE)
    settings.REQUEST_LANES = settings.REQUEST_LANES | {"pages": lane, "actions": lane}


def ask(address, path, method="GET", body=None, **headers):
    link = http.client.HTTPConnection(address, timeout=PATIENCE)
    link.request(method, path, body, headers)
    response = link.getresponse()
    response.text = response.read().decode()
    link.close()
    return response


class Jam:
    """Requests for one address, which stay in Django until it ends."""

    def __init__(self, address, method="GET"):
        self.address, self.method = address, method
        self.threads, self.is_over = [], threading.Event()

    def hold(self, scope, **signal):
        if (scope["method"], scope["query_string"]) == (self.method, b"slow"):
            self.threads.append(threading.current_thread())
            assert self.is_over.wait(PATIENCE)

    def __enter__(self):
        request_started.connect(self.hold)
        self.pool = ThreadPoolExecutor(THREADS + LINE + 1)
        self.answers = [
            self.pool.submit(ask, self.address, "/legal/?slow", self.method)
            for _ in range(THREADS + LINE + 1)
        ]
        self.refused = wait_until(lambda: [it for it in self.answers if it.done()])[0].result()
        return self

    def __exit__(self, *exception):
        self.is_over.set()
        self.pool.shutdown()
        request_started.disconnect(self.hold)


def test_past_its_line_a_page_is_told_to_come_back_and_threads_stay_few(address):
    with Jam(address) as jam:
        english = ask(address, "/", **{"Accept-Language": "en"})
        api = ask(address, "/api/v1/me/")

    assert sorted(it.result().status for it in jam.answers) == [200] * (THREADS + LINE) + [503]
    assert len(set(jam.threads)) == THREADS
    assert "va s’ouvrir toute seule" in jam.refused.text
    assert 5 <= int(jam.refused.getheader("Refresh")) <= 20
    assert "will open by itself" in english.text
    assert (api.status, json.loads(api.text)["error"]["code"]) == (503, "busy")


def test_a_form_that_is_turned_away_is_not_sent_again_without_its_fields(address):
    with Jam(address, "POST") as jam:
        assert jam.refused.status == 503
        assert jam.refused.getheader("Refresh") is None
        assert "n’a pas été traitée" in jam.refused.text


def test_moves_and_games_pages_pass_while_other_pages_are_turned_away(address, open_page, zoe):
    game, api = start_game(zoe, number=1), Api(zoe)
    headers = {**api.headers, "Content-Type": "application/json"}

    with Jam(address):
        page = open_page(zoe, game)
        cookie = f"sessionid={page.client.session.session_key}"
        assert ask(address, game.get_absolute_url(), Cookie=cookie).status == 200
        assert page.view()["number"] == 0
        page.send(1, "1a")
        assert page.view()["number"] == 1
        with Jam(address, "POST"):
            move = json.dumps({"number": 2, "command": "1b"})
            answer = ask(address, f"/api/v1/games/{game.code}/moves/", "POST", move, **headers)
            assert json.loads(answer.text)["move_count"] == 2
            assert "parts" in json.loads(ask(address, "/healthz").text)


def test_a_slow_link_holds_no_thread_while_its_form_comes(address):
    host, port = address.split(":")
    links = [socket.create_connection((host, port)) for _ in range(THREADS + LINE + 1)]
    for link in links:
        link.sendall(b"POST /language/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\na")

    assert ask(address, "/language/", "POST").status == 403
    for link in links:
        link.close()


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/games/abc/moves/", "moves"),
        ("GET", "/api/v1/games/abc/", "actions"),
        ("GET", "/translations.js", "actions"),
        ("GET", "/games/mine/", "pages"),
        ("GET", "/chevalet/analysis/abc/", "pages"),
    ],
)
def test_each_request_has_its_lane(method, path, lane):
    assert lane_of(method, path) == lane


def test_a_page_waits_for_the_move_under_way(monkeypatch, zoe):
    monkeypatch.setattr(priority, "LONGEST_PAUSE", PATIENCE)
    with priority.YieldingExecutor(1) as pages:
        with priority.urgent():
            read = pages.submit(lambda: zoe.seats.count())
            with pytest.raises(TimeoutError):
                read.result(0.3)
        assert read.result(PATIENCE) == 0
        pages.submit(lambda: connection.close())
