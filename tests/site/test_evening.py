"""Home, the results of an evening, bravos and the calendar."""

import html
import re

import pytest
from django.test import Client

from accounts.blocks import block
from accounts.collection import shop
from accounts.collection.things import THINGS
from championship import bravos, sanctions
from championship.ranking import FEWEST_FOR_A_CHART
from tests.playing import balance, new_player, refusal_of, rig, send

from .api import Api
from .championship import close, enter, open_round, play_freecell, score
from .signing import client_of

pytestmark = pytest.mark.usefixtures("clock", "rounds")


def read(player, path="/"):
    text = html.unescape(re.sub(r"<[^>]+>", "", client_of(player).get(path).text))
    return " ".join(text.split())


def field(*points):
    """Have a player each score these points, in the open round of Chevalet."""
    players = [new_player(f"Rival {number}") for number in range(len(points))]
    for player, total in zip(players, points, strict=True):
        score(player, open_round(), total)
    return players


def test_home_gives_my_rank_my_attempts_the_leader_and_the_gap(zoe):
    field(300, 200, 100)
    assert "Rival" not in read(zoe).partition("Autour du feu")[0]

    score(zoe, open_round(), 91)
    assert "4e sur 4 · 9 essais Rival 0 est en tête, avec 300. Le podium est à 10 points" in read(
        zoe
    )

    score(zoe, open_round(), 301)
    assert "1re sur 4 · 8 essais Vous êtes en tête" in read(zoe)


def test_one_tap_on_home_starts_an_attempt_and_then_resumes_it(clock, zoe):
    page = client_of(zoe)
    (address,) = re.findall(r'id="enter-chevalet".*?formaction="(.*?)"', page.get("/").text)

    game = page.post(address).url

    assert balance(zoe) == 195
    assert f'href="{game}">Reprendre mon essai' in page.get("/").text
    clock.set("20:15")
    assert "un essai terminé trop tard ne compte pas" in read(zoe)


def test_home_shows_last_nights_podium_only_of_a_game_that_i_have_played(clock, zoe, noel):
    (rival,) = field(300)
    shop.buy(rival, THINGS["portrait-cat"])
    play_freecell(zoe, open_round("freecell"))
    score(noel, open_round(), 10)

    close(clock)

    mine, his = (client_of(it).get("/championship/").text for it in (zoe, noel))
    assert "Rival" not in mine
    assert "Zoé" not in his
    assert re.search(r"portrait-cat.svg.*Rival 0", his, re.S)
    assert "3e place, avec 18 points" in read(noel)


def test_my_run_counts_tonight_once_i_have_played_and_ends_with_a_missed_evening(clock, zoe):
    for day in (10, 11):
        score(zoe, open_round(), 10)
        close(clock, f"2027-03-{day} 21:00")
    assert "2 soirées de suite Un essai, et la série continue" in read(zoe)

    score(zoe, open_round(), 10)
    assert "3 soirées de suite Celle-ci est comptée" in read(zoe)

    close(clock, "2027-03-12 21:00")
    close(clock, "2027-03-13 21:00")
    assert "Un essai, et une série commence" in read(zoe)
    assert "3 soirées jouées" in read(zoe, "/championship/")
    assert Api(zoe).list("me/evenings/", "evening") == [f"2027-03-{day}" for day in (10, 11, 12)]
    assert Api(zoe).list("me/evenings/?month=2027-02", "evening") == []


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", "mardi"])
def test_the_calendar_keeps_to_my_time_on_the_site(zoe, day):
    assert "Mars 2027" in read(zoe, f"/championship/?day={day}")


def test_a_visitor_takes_the_lesson_and_is_then_asked_to_sign_up():
    assert 'href="/freecell/lesson/"' in Client().get("/").text

    text = Client().get("/freecell/lesson/").text

    assert "S’inscrire pour jouer" in text
    assert "hx-post" not in text
    assert "news.js" not in text


def test_results_name_the_best_word_and_the_biggest_climb_and_follow_a_sanction(clock, zoe, noel):
    first, second = field(300, 200)
    score(zoe, open_round(), 100)
    close(clock)
    round_ = open_round()
    score(first, round_, 20)
    score(second, round_, 30)
    game = rig(enter(zoe, round_), racks=("TENDREZ", "A"))
    send(zoe, game, "lay H8=T H9=E H10=N H11=D H12=R H13=E H14=Z", "resign")
    path = f"rounds/{round_.pk}/highlights/"
    assert Api(first).get(path)["results"] == []

    close(clock, "2027-03-11 21:00")

    assert [list(row.values()) for row in Api(first).get(path)["results"]] == [
        ["best_word", "Zoé", 86, "TENDREZ"],
        ["biggest_climb", "Zoé", 2, ""],
    ]
    assert "Zoé 2 places gagnées" in read(first, f"/championship/rounds/{round_.pk}/")
    assert "Le mot du soir" not in read(noel, f"/championship/rounds/{round_.pk}/")
    sanctions.disqualify(round_, zoe, reason="Solveur", by=noel)
    assert Api(first).list(path, "player") == ["Rival 1"]


@pytest.mark.parametrize("players", [FEWEST_FOR_A_CHART - 1, FEWEST_FOR_A_CHART])
def test_the_chart_needs_enough_scores(clock, players):
    round_, (reader, *_) = open_round(), field(*range(10, 10 + players))

    close(clock)

    has_chart = "Répartition" in read(reader, f"/championship/rounds/{round_.pk}/")
    assert has_chart == (players == FEWEST_FOR_A_CHART)


def test_a_bravo_is_told_once(clock, zoe):
    round_, rivals = open_round(), field(1, 2, 3, 4, 5)
    score(zoe, round_, 300)
    assert refusal_of(bravos.say_bravo, rivals[0], round_, zoe).code == "not_ranked"
    close(clock)
    results = f"/championship/rounds/{round_.pk}/"

    for _ in range(2):
        client_of(rivals[0]).post(f"{results}bravo/", {"name": "Zoé"})

    assert "Rival 0 vous dit bravo pour Chevalet, le 10 mars" in read(zoe)
    assert "Bravo dit" in read(rivals[0], results)
    for rival in rivals[1:]:
        Api(rival).call("PUT", f"rounds/{round_.pk}/bravos/Zoé/")
    assert "Rival 0, Rival 1, Rival 2 et 2 autres joueurs vous disent bravo" in read(zoe)
    assert "On vous dit bravo : Rival 0, Rival 1" in read(zoe, results)
    assert "bravo pour" not in read(zoe)


def test_a_block_stops_bravos_and_hides_those_already_said(clock, zoe):
    round_, (early, late) = open_round(), field(1, 2)
    score(zoe, round_, 300)
    close(clock)
    bravos.say_bravo(early, round_, zoe)

    block(zoe, early)
    block(zoe, late)

    assert refusal_of(bravos.say_bravo, late, round_, zoe).code == "unavailable"
    assert "bravo pour" not in read(zoe)
    assert Api(zoe).list(f"rounds/{round_.pk}/bravos/", "sender") == []
    assert "Bravo à Zoé" not in client_of(late).get(f"/championship/rounds/{round_.pk}/").text
