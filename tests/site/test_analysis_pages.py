import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from championship.schedule import keep_schedule
from games.chevalet.analysis import actions
from games.chevalet.analysis.tasks import analyse_game
from tests.playing import new_player
from tests.reviewing import NEZ, TENDREZ, dealt, play, play_to_the_end, short_game

from .championship import play_chevalet


@pytest.fixture(autouse=True)
def as_zoe(client, zoe):
    client.force_login(zoe)


def address(game, part=""):
    return f"/chevalet/analysis/{game.code}/{part}"


def open_analysed(client, game):
    client.get(address(game))
    analyse_game(game.pk)
    return client.get(address(game))


def test_the_page_waits_for_its_findings_then_holds_them(client, zoe, noel):
    game = short_game(zoe, noel)
    assert address(game) in client.get(game.get_absolute_url()).text

    early = client.get(address(game)).text
    assert ("NEZ" in early, "TENDReZ" in early, "findings/" in early) == (True, False, True)
    assert client.get(address(game, "findings/")).status_code == 204

    analyse_game(game.pk)
    for part in ("findings/", ""):
        text = client.get(address(game, part)).text
        assert ("78 points manqués" in text, "TENDReZ" in text) == (True, True)
        assert "findings/" not in text


def test_a_long_game_takes_no_more_queries_than_one_without_a_turn(client, zoe, noel):
    counts = []
    for game in play(dealt(zoe, noel), "resign"), play_to_the_end(dealt(zoe, noel)):
        open_analysed(client, game)
        with CaptureQueriesContext(connection) as queries:
            assert "Bilan" in client.get(address(game)).text
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_exchanges_and_passes_are_turns_and_names_stay_text(client, zoe, noel):
    Player.objects.filter(pk=noel.pk).update(username="<u>Noël")
    game = play(dealt(zoe, noel), "exchange ZD", "pass", "resign")

    text = open_analysed(client, game).text

    assert ("change DZ" in text, "102 points manqués" in text, "passe" in text) == (True,) * 3
    assert ("&lt;u&gt;Noël" in text, "<u>" in text) == (True, False)


def test_past_the_limit_the_game_still_shows_with_the_reason(client, zoe, noel, monkeypatch):
    monkeypatch.setattr(actions, "ANALYSES_AN_HOUR", 1)
    client.get(address(short_game(zoe, noel)))

    text = client.get(address(short_game(zoe, noel))).text

    assert ("NEZ" in text, "dans 60 minutes" in text, "findings/" in text) == (True, True, False)


def test_no_address_serves_an_open_round(client, clock, zoe, rounds):
    game = play_chevalet(zoe, rounds["chevalet"], turns=2)
    assert address(game) not in client.get(game.get_absolute_url()).text

    for part in ("", "findings/", "gcg/"):
        response = client.get(address(game, part))
        assert (response.status_code, "la clôture" in response.text) == (403, True)
    assert (
        "la clôture" in client.post(address(game, "turns/1/"), {"command": NEZ}).json()["message"]
    )

    play_chevalet(lea := new_player("Léa"), rounds["chevalet"], turns=1)
    clock.set("21:00")
    keep_schedule()
    client.force_login(lea)
    replay = client.get(f"/championship/rounds/{rounds['chevalet'].pk}/replay/1/")
    assert address(game) in replay.text
    assert "Retour à la partie" not in (text := open_analysed(client, game).text)
    assert "Zoé" in text


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        (TENDREZ, "TENDREZ : 102 points. Bravo, on ne pouvait pas faire mieux !"),
        (NEZ, "NEZ : 24 points. C’est autant que dans la partie. Il reste 78 points à trouver."),
        ("lay H8=D H9=E", "DE : 6 points. C’est 18 de moins que dans la partie."),
        ("lay H7=R H8=E H9=N H10=D H11=e H12=Z", "C’est 26 de plus que dans la partie !"),
        ("lay H8=Z H9=D", "ZD n’est pas dans le lexique"),
        ("", "illisible"),
    ],
)
def test_a_try_is_told_how_it_compares(client, zoe, noel, command, verdict):
    open_analysed(client, game := short_game(zoe, noel))

    answer = client.post(address(game, "turns/1/"), {"command": command}).json()

    assert verdict in answer["message"].replace("\xa0", " ")
    assert answer.get("is_best", False) == (command == TENDREZ)
