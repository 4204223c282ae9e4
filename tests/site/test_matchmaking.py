"""« Jouer », challenges in one tap, and the lobby's remembered choices."""

import re
from datetime import timedelta

import pytest

from accounts.blocks import block
from accounts.models import Player
from games.chevalet.actions import open_table, start_bot_game
from games.chevalet.choices import NEWCOMER_GAMES
from games.chevalet.matchmaking import find_game
from games.chevalet.models import ChevaletGame
from games.chevalet.tasks import close_expired_tables
from tests.playing import new_player, send

from .api import Api
from .racing import together
from .signing import client_of

pytestmark = pytest.mark.usefixtures("clock")
THREE = timedelta(minutes=3)


def press(player):
    return ChevaletGame.objects.get(
        code=client_of(player).post("/chevalet/play/").url.split("/")[2]
    )


def names(game):
    return [str(seat) for seat in game.seats.all()]


def waiting():
    return [names(game)[0] for game in ChevaletGame.objects.filter(status="waiting").order_by("pk")]


def test_the_first_plays_a_bot_and_is_called_when_the_second_comes(zoe, noel):
    meanwhile = press(zoe)
    assert (names(meanwhile), meanwhile.turn_time) == (["Zoé", "Robot amateur"], None)
    assert press(zoe) == meanwhile
    assert waiting() == ["Zoé"]
    assert "En quête d’un joueur" in client_of(zoe).get(meanwhile.get_absolute_url()).text

    game = press(noel)

    assert (names(game), game.is_rated, game.turn_time) == (["Zoé", "Noël"], False, THREE)
    assert press(noel) == press(zoe) == game
    page = client_of(zoe).get(meanwhile.get_absolute_url()).text
    assert "Votre partie contre <b>Noël</b> a commencé" in page
    assert "En quête" not in page


def test_only_a_public_table_on_my_terms_with_its_host_here_will_do(clock, zoe):
    open_table(new_player("Partie"), turn_time=THREE)
    clock.set("12:05")
    open_table(new_player("Pressée"), turn_time=timedelta(minutes=1))
    open_table(new_player("Classée"), turn_time=THREE, is_rated=True)
    open_table(new_player("Privée"), turn_time=THREE, is_private=True)
    open_table(rude := new_player("Bloquée"), turn_time=THREE)
    block(zoe, rude)
    assert names(press(zoe)) == ["Zoé", "Robot amateur"]

    open_table(new_player("Léa"), turn_time=THREE)
    open_table(new_player("Tardive"), turn_time=THREE)

    assert names(press(zoe)) == ["Léa", "Zoé"]
    assert "Zoé" not in waiting()


def test_the_search_ends_when_i_say_so_or_after_half_an_hour(clock, zoe, noel):
    press(zoe)
    client_of(zoe).post("/chevalet/play/stop/")
    assert waiting() == []

    press(zoe)
    open_table(noel, turn_time=timedelta(minutes=5))
    clock.set("12:30")
    close_expired_tables()

    assert waiting() == ["Noël"]
    assert "J’ai lu" not in client_of(zoe).get("/").text


@pytest.mark.django_db(transaction=True)
def test_two_who_press_at_once_meet(zoe, noel):
    def pressing(player):
        return lambda: find_game(Player.objects.get(pk=player.pk), turn_time=THREE)

    assert together(pressing(zoe), pressing(noel)) == [None, None]

    assert waiting() == []
    assert ChevaletGame.objects.filter(seats__player=zoe).filter(seats__player=noel).count() == 1


def test_my_last_choices_are_those_of_the_next_game_however_it_starts(zoe, noel):
    page = client_of(zoe)
    page.post("/chevalet/tables/", {"turn_time": 300, "is_rated": "on", "is_private": "on"})
    page.post("/chevalet/bot/", {"turn_time": 60, "level": 3})

    lobby = " ".join(page.get("/chevalet/").text.split())
    meanwhile = press(zoe)
    page.post("/chevalet/challenge/", {"name": "Noël"})

    assert re.search(r"Partie classée · 5.minutes par tour · table privée", lobby)
    assert re.search(r"Robot confirmé · 1.minute par tour", lobby)
    assert "<details open" not in lobby
    assert names(meanwhile) == ["Zoé", "Robot confirmé"]
    tables = ChevaletGame.objects.filter(
        status="waiting", is_rated=True, turn_time=timedelta(minutes=5)
    )
    assert tables.filter(is_quick=True, is_private=False).exists()
    assert tables.filter(invitee=noel).exists()


def test_a_newcomers_tables_are_friendly(zoe, noel):
    def challenge_is_rated():
        client_of(zoe).post("/chevalet/challenge/", {"name": "Noël"})
        return ChevaletGame.objects.latest("pk").is_rated

    for _ in range(NEWCOMER_GAMES - 1):
        send(zoe, start_bot_game(zoe, turn_time=None), "resign")
    assert not challenge_is_rated()

    send(zoe, start_bot_game(zoe, turn_time=None), "resign")
    assert challenge_is_rated()


def test_the_lobby_and_the_directory_show_people_and_names_complete(clock, zoe, noel):
    new_player("Noémie")
    block(new_player("Norbert"), zoe)
    clock.set("13:00")
    noel.note_present()
    page = client_of(zoe)

    assert re.findall(r'aria-label="Défier (\w+)"', page.get("/chevalet/").text) == ["Noël"]
    assert re.findall(r'class="player".*?>(\w+)<', page.get("/players/").text) == ["Noël", "Noémie"]
    options = page.get("/players/-/names/", {"name": "NO"}).text
    assert re.findall(r'value="(\w+)"', options) == ["Noël", "Noémie"]


def test_a_program_searches_too(zoe, noel):
    first = Api(zoe).post("chevalet/search/", turn_seconds=60, bot_level=1)
    second = Api(noel).post("chevalet/search/", turn_seconds=60)

    assert [seat["name"] for seat in first["seats"]] == ["Zoé", "Robot débutant"]
    assert [seat["name"] for seat in second["seats"]] == ["Zoé", "Noël"]
    refused = Api(zoe).refusal("POST", "chevalet/search/", turn_seconds=60, is_rated=True)
    assert refused == (403, "may_not_compete")
