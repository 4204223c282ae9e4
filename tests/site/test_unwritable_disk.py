"""A database that refuses to write, as it does on a disk that is full or read-only."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from accounts.shared.outages import disk_trouble, refusal_for
from games import actions
from tests.playing import table

from .api import Api

pytestmark = pytest.mark.django_db(transaction=True)

PLAINLY = "son disque est plein ou protégé en écriture"


@contextmanager
def read_only():
    is_sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only = " if is_sqlite else "SET default_transaction_read_only = "
    connection.cursor().execute(switch + "on")
    try:
        yield
    finally:
        connection.cursor().execute(switch + "off")


def test_a_full_database_is_told_from_a_fault_of_the_site():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            database.execute("CREATE TABLE moves (command)")
        with pytest.raises(sqlite3.OperationalError) as fault:
            database.execute("SELECT * FROM moves")

    assert disk_trouble(full.value) == "full"
    assert refusal_for(fault.value) is None


def test_healthz_names_the_disk_for_as_long_as_it_fails(client, clock):
    clock.outage_until("12:00:04")
    with read_only():
        response = client.get("/healthz")

    assert response.status_code == 503
    assert response.json()["parts"]["disk"] == "down: the database's disk is read-only"
    assert client.get("/healthz").json()["parts"]["disk"] == "ok"


def test_pages_say_it_plainly_whether_a_view_or_a_middleware_fails(client, clock, zoe, caplog):
    client.raise_request_exception = False
    client.force_login(zoe)
    client.get("/")
    with read_only():
        from_the_view = client.post("/language/", {"language": "fr"})
        # Late enough for the visit to be noted.
        clock.outage_until("12:05")
        from_a_middleware = client.get("/")

    for response in (from_the_view, from_a_middleware):
        assert (response.status_code, response["Retry-After"]) == (503, "5")
        assert PLAINLY in response.text
        assert "Content-Security-Policy" in response
    assert ("Refresh" in from_the_view, "Refresh" in from_a_middleware) == (False, True)
    assert "Traceback" not in caplog.text
    assert client.get("/").status_code == 200


def test_the_api_refuses_with_a_code(zoe):
    api = Api(zoe)
    with read_only():
        assert api.refusal("POST", "freecell/games/") == (503, "disk_unwritable")

    assert api.response["Retry-After"] == "5"


def test_sockets_say_it_and_close_so_that_the_move_is_sent_again(
    zoe, noel, open_page, open_socket, monkeypatch
):
    game = table(zoe, noel)
    page, program = open_page(zoe, game), open_socket(Api(zoe), game)
    page.view(), program.next("game")
    monkeypatch.setattr(actions, "submit", read_only()(actions.submit))

    for socket, kind in ((page, "refusal"), (program, "error")):
        socket.send(1, "pass")
        assert PLAINLY in socket.next(kind)["message"]
        assert socket.is_closed(1013)
