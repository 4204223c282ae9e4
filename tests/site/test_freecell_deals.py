from functools import cache

import pytest

from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.freecell.engine.grades import Grade, grade_of
from games.freecell.models import FreeCellGame
from games.freecell.records import records_of, scores_on_deal
from tests.playing import send


@pytest.fixture(autouse=True)
def signed_in(client, zoe):
    client.force_login(zoe)


@cache
def solution():
    return [str(move) for move in solve(deal(1), seconds=600).moves]


def win(player, **options):
    return send(player, start_game(player, number=1, **options), *solution())


def lose(player, **options):
    return send(player, start_game(player, number=1, **options), "quit")


@pytest.mark.parametrize(
    "typed", ["1941", " 1 941 ", "1\u202f941", "n° 1941", "#1941", "1.941", "1,941", "1’941"]
)
def test_a_number_leads_to_its_deal_however_it_is_typed(client, typed):
    assert client.get("/freecell/deals/", {"number": typed}).url == "/freecell/deals/1941/"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("11982", "impossible de gagner"),
        ("0", "numérotées de 1"),
        ("1000001", "numérotées de 1"),
        ("9" * 5000, "s’écrit en chiffres"),
        ("douze", "s’écrit en chiffres"),
    ],
    ids=lambda text: text[:10],
)
def test_a_number_that_cannot_be_dealt_is_refused_with_the_reason(client, typed, reason):
    assert reason in client.get(f"/freecell/deals/{typed}/", follow=True).text
    assert reason in client.post("/freecell/new/", {"number": typed}, follow=True).text
    assert not FreeCellGame.objects.exists()


@pytest.mark.parametrize("grade", Grade)
def test_a_deal_of_the_grade_asked_for(client, grade):
    client.post("/freecell/new/", {"grade": grade.value})

    assert grade_of(FreeCellGame.objects.get().deal_number) == grade


def test_the_lesson_is_offered_before_a_first_game_only(client, zoe):
    assert client.post("/freecell/new/", {"offer_lesson": ""}).url == "/freecell/lesson/"

    start_game(zoe)

    assert client.post("/freecell/new/", {"offer_lesson": ""}).url.startswith("/games/")


def test_records_count_finished_games_but_not_training(client, clock, zoe):
    slow = start_game(zoe, number=1)
    clock.set("12:10")
    send(zoe, slow, *solution())
    best = win(zoe)
    lose(zoe)
    win(zoe)
    lose(zoe, is_training=True)
    start_game(zoe)

    records = records_of(zoe)

    assert (records.played, records.won, records.streak, records.longest_streak) == (4, 3, 1, 2)
    assert (records.best_score.code, records.quickest.code) == (best.code, best.code)
    assert records.shortest.moves == records.quickest.seconds == best.progress.moves
    assert "3 sur 4" in client.get("/freecell/").text


def test_a_deals_page_compares_each_players_best(client, zoe, noel):
    lose(zoe)
    win(zoe, is_training=True)
    lose(noel)
    score = win(noel).table[0].score

    rows = [(row["player__username"], row["best"], row["tries"]) for row in scores_on_deal(1, zoe)]

    assert rows == [("Noël", score, 2), ("Zoé", 0, 1)]
    assert "Noël" in client.get("/freecell/deals/1/").text
