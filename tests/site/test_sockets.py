import json
import re
import threading
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone, translation
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.models import Player
from accounts.moderation import set_suspended
from games import actions, advice, phrases
from games.chevalet import actions as chevalet
from games.consumers.table import TableConsumer
from games.freecell.actions import start_game
from games.models import Game
from games.tasks import sweep_games
from tests.playing import new_player, send, stored, table
from tests.waiting import wait_until

from .championship import enter, score
from .sockets import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_turn_reaches_both_players_as_its_changed_squares(open_page, zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("OUKWXYZ", "RSJQHFV")), "lay H8=O H9=U")
    mine, theirs = open_page(noel, game), open_page(zoe, game)
    assert (mine.view()["rack"], theirs.view()["rack"][:5]) == ("RSJQHFV", "KWXYZ")
    assert 'id="H8"' in theirs.html

    mine.send(2, "lay H10=R H11=S")

    assert mine.view()["scores"] == theirs.view()["scores"] == [4, 4]
    assert re.findall(r'id="([A-O]\d+)"', theirs.html) == ["H10", "H11"]
    assert "JQHFV" in str(mine.heard)
    assert "JQHFV" not in str(theirs.heard)


def test_the_sides_are_drawn_again_only_for_more_than_a_score_and_a_turn(open_page, zoe, noel):
    game = table(zoe, noel)
    page = open_page(zoe, game)

    def sides_are_sent():
        page.view()
        return 'id="sides"' in page.html

    assert sides_are_sent()
    send(zoe, game, "pass")
    assert not sides_are_sent()
    phrases.say(noel, game, "hello")
    assert sides_are_sent()
    send(noel, game, "pass")
    assert not sides_are_sent()
    send(zoe, game, "resign")
    assert sides_are_sent()


def test_the_host_learns_that_a_guest_has_come(open_page, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=timedelta(minutes=1))
    host = open_page(zoe, game)
    assert host.view()["status"] == "waiting"

    chevalet.join_table(noel, game)

    view = host.view()
    assert (view["status"], len(view["rack"]), view["seats"][1]["name"]) == ("playing", 7, "Noël")


def test_a_timeout_reaches_the_page_from_another_thread(open_page, clock, zoe, noel):
    page = open_page(noel, table(zoe, noel))
    page.view()
    clock.set("12:03")

    sweep_games()

    assert page.view()["timeouts"] == [1, 0]


def test_a_page_that_missed_a_move_gets_everything_again(open_page, monkeypatch, zoe, noel):
    game = table(zoe, noel, racks=("OU", "RS"))
    page = open_page(zoe, game)
    page.view()
    with monkeypatch.context() as lost:
        lost.setattr("accounts.shared.broadcast._send", lambda *args: None)
        send(zoe, game, "lay H8=O H9=U")

    send(noel, game, "pass")

    assert page.view()["number"] == 2
    assert 'id="H8"' in page.html


def test_a_repeat_gets_the_state_and_a_word_of_explanation(open_page, zoe):
    game = start_game(zoe)
    page = open_page(zoe, game)
    page.view()

    page.send(1, "1a")
    page.send(1, "1a")

    assert (page.view()["number"], page.view()["number"]) == (1, 1)
    assert "Ce coup a déjà été joué." in page.refusal()
    assert game.moves.count() == 1


MALFORMED = [
    *(json.dumps({"number": 1, "commands": commands}) for commands in ([], ["pass", 7], "pass")),
    *("", "pass", "[]", "null", "{", "[" * 900, "x" * 1000, b"\xff"),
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
    page.view()

    for message in MALFORMED:
        page.connection.send(message)
        assert "Cette commande est illisible" in page.refusal()

    assert stored(game) == before
    page.send(1, "pass")
    assert page.view()["number"] == 1


def test_strangers_and_visitors_are_told_why_and_shown_nothing(open_page, zoe, noel):
    game = table(zoe, noel, is_private=True)
    for player, target, reason in [
        (new_player("Léa"), game, "n’est pas la vôtre"),
        (None, game, "Reconnectez-vous"),
        (zoe, Game(code="nowhere"), "n’existe pas"),
    ]:
        page = open_page(player, target)
        assert reason in page.refusal()
        assert page.is_closed()
        assert len(page.heard) == 1


@pytest.mark.parametrize("ending", ["logout", "new password", "deactivation"])
def test_a_socket_stops_working_with_its_session(open_page, zoe, noel, ending):
    game = table(zoe, noel)
    page = open_page(zoe, game)
    page.view()
    # Behind the site's back, as if the event that closes the socket had been lost.
    if ending == "logout":
        page.client.session.flush()
    elif ending == "new password":
        zoe.password = "un autre"
    else:
        zoe.is_active = False
    zoe.save()

    page.send(1, "pass")

    assert "Votre session a pris fin" in page.refusal()
    assert page.is_closed()
    assert game.moves.count() == 0


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null", "http://["])
def test_another_sites_page_cannot_open_a_socket(open_page, zoe, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_page(zoe, start_game(zoe), origin=origin)


def test_a_spectator_gets_no_rack_nor_bag_live_or_on_reload(open_page, client, zoe, noel):
    game = table(zoe, noel, racks=("OUKWXYZ", "RSJQHFV"), bag="PGDCBPGDCB")
    spectator = new_player("Léa")
    page = open_page(spectator, game)
    page.view()

    send(zoe, game, "lay H8=O H9=U")
    send(noel, game, "exchange JQH")
    send(zoe, game, "resign")
    page.send(4, "pass")

    assert page.refusal() == "Cette partie n’est pas la vôtre."
    views = [message["view"] for message in page.heard if "view" in message]
    while views[-1]["number"] < 3:
        views.append(page.view())
    assert {view["rack"] for view in views} == {""}
    client.force_login(spectator)
    reloaded_page = client.get(game.get_absolute_url()).text
    assert "Noël a gagné" in reloaded_page
    for secret in ("KWXYZ", "RSFV", "JQH", "HJQ", "PGDCB", game.seed):
        assert secret not in str(page.heard) + reloaded_page


def test_a_player_is_here_while_any_of_their_tabs_is(open_page, zoe, noel):
    game = table(zoe, noel)
    page, first_tab = open_page(zoe, game), open_page(noel, game)
    assert page.next("presence") == {"seat": 1, "is_here": True}
    second_tab = open_page(noel, game)
    assert second_tab.next("presence") == {"seat": 0, "is_here": True}

    first_tab.connection.close()
    while page.next("presence")["is_here"]:
        continue
    assert page.next("presence")["is_here"]

    second_tab.connection.close()
    assert not page.next("presence")["is_here"]


def test_a_set_phrase_reaches_the_opponent_but_not_in_a_flood(open_page, zoe, noel):
    game = table(zoe, noel)
    mine, theirs = open_page(zoe, game), open_page(noel, game)
    theirs.view()

    for _ in range(20):
        mine.tell(say="well-played")

    assert theirs.view()["seats"][0]["phrase"] == "well-played"
    assert "Bien joué" in theirs.html
    assert "Un message à la fois" in mine.refusal()


def test_a_hint_is_a_legal_turn_and_is_for_training_only(open_page, zoe):
    ordinary = open_page(zoe, chevalet.start_bot_game(zoe, turn_time=None))
    ordinary.tell(ask="hint")
    assert "réservés à l’entraînement" in ordinary.refusal()
    game = chevalet.start_bot_game(zoe, turn_time=None, is_training=True)
    actions.play_owed_bot_move(game)
    page = open_page(zoe, game)
    number = page.view()["number"]

    advice.answer(game, number, "hint")

    page.send(number + 1, page.next("advice")["command"])
    assert page.view()["number"] == number + 1


def test_the_news_tells_of_tables_challenges_and_turns_and_holds_no_data(open_page, zoe, noel):
    page = open_page(noel)
    page.next("pong")

    chevalet.open_table(zoe, turn_time=timedelta(minutes=1))
    assert page.next("news") == "tables"
    challenge = chevalet.open_table(zoe, turn_time=None, invitee=noel, is_private=True)
    assert page.next("news") == "mine"
    chevalet.join_table(noel, challenge)
    assert page.next("news") == "mine"
    send((zoe, noel)[challenge.first_seat], challenge, "pass")

    assert page.next("news") == "mine"
    assert {key for message in page.heard for key in message} == {"pong", "news"}


def test_an_open_page_keeps_a_player_among_those_seen(open_page, monkeypatch, clock, zoe):
    monkeypatch.setattr("games.consumers.poller.POLLS_BETWEEN_PRESENCE_UPDATES", 1)
    clock.set("13:00")

    open_page(zoe)

    wait_until(Player.objects.filter(last_seen_at=timezone.now()).exists)


def test_a_batch_goes_on_from_where_it_had_got_and_stops_at_a_refusal(open_page, zoe):
    game = send(zoe, start_game(zoe, number=1), "1a")
    page = open_page(zoe, game)

    page.tell(number=1, commands=["1a", "1b", "1a", "1c"])

    refusal = page.next("refusal")
    assert (refusal["code"], refusal["number"]) == ("cell_taken", 3)
    assert [move.command for move in game.moves.all()] == ["1a", "1b"]


def test_suspending_an_account_closes_its_sockets_at_once(open_page, zoe, noel):
    pages = [open_page(zoe, table(zoe, noel)), open_page(zoe)]
    pages[0].view()
    pages[1].next("pong")

    set_suspended(zoe, True, by=noel)

    for page in pages:
        assert "Votre session a pris fin" in page.refusal()
        assert page.is_closed()


def test_no_socket_gives_away_an_open_round(open_page, zoe, noel, rounds):
    news = open_page(noel)
    news.next("pong")
    for round_ in rounds.values():
        game = enter(zoe, round_)
        own, strangers = open_page(zoe, game), open_page(noel, game)
        own.view()
        own.tell(ask="solution")
        assert "réservés à l’entraînement" in own.refusal()
        assert "pas la vôtre" in strangers.refusal()
        assert round_.seed not in str(own.heard)
        assert len(strangers.heard) == 1

    score(zoe, rounds["chevalet"], 321)

    assert news.next("news") == "ranking"
    assert news.heard == [{"pong": {}}, {"news": "ranking"}]


@pytest.mark.parametrize(
    ("choice", "cookie", "accepted", "is_german"),
    [
        ("de", "fr", "fr", True),
        ("fr", "de", "de", False),
        ("", "de", "fr", True),
        ("", "", "it, de-AT;q=0.8", True),
        ("", "", "it", False),
    ],
)
@pytest.mark.usefixtures("german")
def test_a_socket_speaks_its_readers_language_whoever_moves(
    open_page, zoe, choice, cookie, accepted, is_german
):
    Player.objects.update(language=choice)
    game = chevalet.start_bot_game(zoe, turn_time=None, level=4)
    page = open_page(zoe, game, cookie=f"django_language={cookie}", **{"Accept-Language": accepted})
    name = "Meisterroboter" if is_german else "Robot expert"
    assert page.view()["seats"][1]["name"] == name

    with translation.override("fr" if is_german else "de"):
        send(zoe, game, "resign")

    assert page.view()["seats"][1]["name"] == name
    assert name in page.html
    page.tell(nonsense=True)
    assert (page.refusal() == "Unlesbar.") == is_german


def test_a_page_that_gives_up_in_a_queue_costs_nothing(address, open_page, monkeypatch, zoe, noel):
    game, entered, may_enter = table(zoe, noel), [], threading.Event()
    admit = TableConsumer.admit

    def slowly(consumer, player):
        entered.append(player)
        may_enter.wait(PATIENCE)
        admit(consumer, player)

    monkeypatch.setattr(TableConsumer, "admit", slowly)
    first = [open_page(zoe, game) for _ in range(settings.SOCKET_THREADS // 2)]
    client = Client()
    client.force_login(noel)
    cookie = {"Cookie": f"sessionid={client.session.session_key}"}
    url = f"ws://{address}/ws/games/{game.code}/"
    with pytest.raises(TimeoutError):
        connect(url, additional_headers=cookie, proxy=None, open_timeout=0.5)
    # Once this is answered, the server has seen the page leave.
    with pytest.raises(InvalidStatus):
        connect(f"ws://{address}/ws/nowhere/", proxy=None)
    may_enter.set()

    assert all(page.view()["number"] == 0 for page in [*first, open_page(zoe, game)])
    assert noel not in entered
