"""No quick game starts against a player who has logged out."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from games.chevalet import actions as chevalet
from games.chevalet.lobby import open_tables
from games.models import DAY, Game
from games.referees import reloaded
from tests.playing import refusal_of, send, table
from tests.waiting import wait_until

from .api import Api

MINUTE = timedelta(minutes=1)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def log_out(player):
    signed_in(player).post("/accounts/logout/", follow=True)


def test_a_rematch_does_not_start_and_the_other_player_is_told_why(zoe, noel):
    game = send(zoe, table(zoe, noel), "resign")
    chevalet.ask_rematch(zoe, game)
    log_out(zoe)

    response = signed_in(noel).post(f"/chevalet/tables/{game.code}/rematch/", follow=True)

    assert "Zoé n’est plus sur le site" in response.text
    assert not Game.objects.filter(status="playing")


@pytest.mark.parametrize("is_challenge", [False, True])
def test_a_table_waits_for_its_host_to_come_back(zoe, noel, is_challenge):
    game = chevalet.open_table(zoe, turn_time=MINUTE, invitee=noel if is_challenge else None)

    log_out(zoe)
    assert not open_tables(noel)
    assert refusal_of(chevalet.join_table, noel, game).code == "host_away"

    signed_in(zoe).get("/")
    chevalet.join_table(noel, game)
    assert reloaded(game).status == "playing"


def test_a_day_long_game_needs_no_host(zoe, noel):
    game = chevalet.open_table(zoe, turn_time=DAY)
    log_out(zoe)

    chevalet.join_table(noel, game)

    assert reloaded(game).status == "playing"


def test_a_hosts_program_keeps_the_table_open(zoe, noel):
    hers = Api(zoe)
    code = hers.post("chevalet/tables/", turn_seconds=60)["code"]
    log_out(zoe)

    hers.get(f"games/{code}/")

    assert [game.code for game in open_tables(noel)] == [code]


@pytest.mark.django_db(transaction=True)
def test_a_page_on_another_device_keeps_the_player_here_until_it_logs_out_too(
    open_page, monkeypatch, zoe
):
    # Or the poller's rounds would pass this test by themselves.
    monkeypatch.setattr("games.consumers.poller._mark_seen", lambda player_ids: None)
    laptop, tablet = open_page(zoe), open_page(zoe)
    laptop.next("pong"), tablet.next("pong")

    laptop.client.post("/accounts/logout/")
    assert laptop.is_closed()
    wait_until(Player.objects.here().exists)

    tablet.client.post("/accounts/logout/")
    assert tablet.is_closed()
    assert not Player.objects.here()
