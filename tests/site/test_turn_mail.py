import re
from datetime import timedelta

import pytest

from accounts.models import Player
from games.models import DAY
from games.referees import reloaded
from games.tasks import send_turn_mail, sweep_games
from tests.playing import new_player, send, table, with_address


@pytest.fixture(autouse=True)
def mail_server(settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://veillee.example"


@pytest.fixture
def zoe(clock):
    return with_address(new_player("Zoé"), "zoe@example.org")


@pytest.fixture
def sweep_at(clock, monkeypatch):
    monkeypatch.setattr("games.actions.enqueue", lambda task, game_id: send_turn_mail(game_id))

    def sweep_at(moment):
        clock.set(moment)
        sweep_games()

    return sweep_at


def test_a_day_long_turn_is_told_once_with_its_link_and_deadline(sweep_at, mailoutbox, zoe):
    game = table(zoe, new_player("D'Artagnan"), turn_time=DAY)

    for moment in ("12:01", "12:02", "13:00"):
        sweep_at(moment)

    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (["zoe@example.org"], "À vous de jouer contre D'Artagnan")
    assert f"https://veillee.example/games/{game.code}/" in mail.body
    assert "contre D'Artagnan" in mail.body
    assert "jeudi 11 mars, 12\xa0h\xa000" in mail.body


def test_the_mail_is_in_the_players_language(sweep_at, mailoutbox, zoe, noel):
    Player.objects.filter(pk=zoe.pk).update(language="en-gb")
    table(zoe, noel, turn_time=DAY)

    sweep_at("12:01")

    assert "Thursday 11 March, 12:00" in mailoutbox[0].body


def test_no_mail_for_a_quick_game_a_quick_answer_or_a_player_without_address(
    sweep_at, mailoutbox, zoe, noel
):
    table(zoe, noel, turn_time=timedelta(minutes=5))
    send(zoe, table(zoe, noel, turn_time=DAY), "pass")

    sweep_at("12:02")

    assert mailoutbox == []


def test_no_mail_to_an_address_that_nobody_confirmed(sweep_at, mailoutbox, zoe):
    table(new_player("Léa", email="lea@example.org"), zoe, turn_time=DAY)

    sweep_at("12:02")

    assert mailoutbox == []


def test_the_link_in_the_mail_switches_it_off(client, sweep_at, mailoutbox, zoe, noel):
    game = table(zoe, noel, turn_time=DAY)
    sweep_at("12:01")
    link = re.search(r"/preferences/unsubscribe/\S+", mailoutbox[0].body)[0]
    assert client.post(link[:-2] + "/").status_code == 404
    client.get(link)
    assert Player.objects.get(pk=zoe.pk).wants_turn_mail

    client.post(link)

    send(noel, send(zoe, game, "pass"), "pass")
    sweep_at("12:05")
    assert len(mailoutbox) == 1


def test_a_mail_that_fails_is_tried_again(sweep_at, monkeypatch, mailoutbox, zoe, noel):
    game = table(zoe, noel, turn_time=DAY)
    with monkeypatch.context() as broken:
        broken.setattr("accounts.mail.send", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sweep_at("12:01")

    sweep_at("12:20")

    assert (len(mailoutbox), reloaded(game).mail_due_at) == (1, None)


def test_a_lost_password_is_mailed_only_where_the_site_can(client, settings):
    assert 'name="email"' in client.get("/accounts/password/reset/").text

    settings.SENDS_MAIL = False

    assert "n’envoie pas d’e-mails" in client.get("/accounts/password/reset/").text
