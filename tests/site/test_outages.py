"""What open sockets do when a server goes away, and when it is back."""

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.db import OperationalError
from websockets.exceptions import ConnectionClosed

from accounts.shared.broadcast import sockets_of
from config.backends.pubsub import RESUMED
from games import actions
from games.models import Game
from tests.playing import table

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_move_that_finds_no_database_is_played_after_a_reconnection(
    zoe, noel, open_page, monkeypatch, caplog
):
    def away(*arguments, **options):
        raise OperationalError("the connection is lost")

    game = table(zoe, noel)
    page = open_page(zoe, game)
    page.view()
    with monkeypatch.context() as patch:
        patch.setattr(actions, "submit", away)
        page.send(1, "pass")
        with pytest.raises(ConnectionClosed) as closed:
            page.refusal()

    assert closed.value.rcvd.code == 1013
    assert "Traceback" not in caplog.text
    page = open_page(zoe, game)
    page.view()
    page.send(1, "pass")
    assert page.view()["number"] == 1


def test_sockets_read_what_they_missed_once_redis_is_back(zoe, noel, open_page):
    game = table(zoe, noel)
    board, lobby, logged_out = open_page(zoe, game), open_page(zoe), open_page(noel, game)
    board.view(), lobby.next("pong"), logged_out.view()
    Game.objects.update(is_struck_off=True)
    Session.objects.filter(pk=logged_out.client.session.session_key).delete()

    for player in (zoe, noel):
        async_to_sync(get_channel_layer().group_send)(sockets_of(player.pk), RESUMED)

    assert board.view()["is_struck_off"]
    assert lobby.next("news") == "all"
    assert logged_out.is_closed()
