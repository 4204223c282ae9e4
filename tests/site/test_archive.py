import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from championship.ranking import distribution
from games.models import Game, Kind
from games.referees import reloaded
from tests.playing import new_player, send

from .championship import close, enter, open_round, play_freecell, score

each_game = pytest.mark.parametrize("kind", Kind.values)


def page(client, player, path):
    client.force_login(player)
    return html.unescape(client.get(path, follow=True).text).replace("\xa0", " ")


def paths_of(round_):
    base = f"/championship/rounds/{round_.pk}/"
    parts = ("", "ranking/", "draw/", "replay/1/")
    others = (f"{round_.kind}/", f"{round_.kind}/archive/", "quest/")
    return [
        *(base + part for part in parts),
        *(f"/championship/{part}" for part in others),
        "/notices/",
    ]


def test_nothing_of_an_open_round_leaks_even_to_one_who_has_played(client, zoe, noel, rounds):
    round_ = rounds["freecell"]
    game = play_freecell(zoe, round_)
    send(noel, enter(noel, round_), "quit")

    pages = "".join(
        page(client, noel, path) for path in [*paths_of(round_), game.get_absolute_url()]
    )

    assert "Zoé" in pages
    for secret in (round_.seed, "data-card", game.state["opening"][20:40], game.code):
        assert secret not in pages
    client.post(f"/championship/rounds/{round_.pk}/practise/")
    assert Game.objects.count() == 2


@pytest.mark.parametrize("moment", ["20:00", "21:00"])
def test_no_page_shows_a_ranking_to_one_who_has_not_played(
    client, clock, zoe, noel, rounds, moment
):
    score(zoe, rounds["chevalet"], 321)

    close(clock, moment)

    for path in paths_of(rounds["chevalet"]):
        assert not re.search(r"Zoé|>321<|id=\"distribution\"", page(client, noel, path)), path


@each_game
def test_the_published_method_rebuilds_the_board(client, capsys, clock, zoe, rounds, kind):
    round_, game = rounds[kind], enter(zoe, rounds[kind])
    published_hash = re.search(r'id="hash">(\w+)', page(client, zoe, paths_of(round_)[2]))[1]
    close(clock)
    text = page(client, zoe, paths_of(round_)[2])
    method, layout = re.findall(r"<pre[^>]*>(.*?)</pre>", text, re.DOTALL)

    exec(method, {})

    digest, *lines = capsys.readouterr().out.splitlines()
    assert (digest, lines) == (published_hash, layout.splitlines())
    if kind == "freecell":
        assert lines == [" ".join(map(str, column)) for column in game.progress.position.columns]
    else:
        assert lines == [game.match.racks[0] + game.match.bag.tiles + game.match.racks[1][::-1]]


@each_game
def test_a_closed_board_is_practised_for_nothing(client, clock, zoe, rounds, kind):
    attempt = enter(zoe, rounds[kind])
    close(clock)
    client.force_login(zoe)

    client.post(f"/championship/rounds/{rounds[kind].pk}/practise/")

    practice = reloaded(Game.objects.latest("pk"))
    assert (practice.is_training, practice.sealed_until) == (True, None)
    assert practice.opening == attempt.opening


def test_only_the_podiums_games_are_replayed(client, clock, rounds):
    round_ = rounds["chevalet"]
    players = [new_player(name) for name in ("Léa", "Max", "Ève", "Tom")]
    for player, points in zip(players, (430, 415, 120, 99), strict=True):
        score(player, round_, points)
    close(clock)
    client.force_login(players[3])

    codes = [
        client.get(f"/championship/rounds/{round_.pk}/replay/{n}/").status_code for n in range(5)
    ]

    assert codes == [404, 200, 200, 200, 404]
    assert client.get(f"/championship/rounds/{10**30}/replay/1/").status_code == 404
    bars = distribution(round_)
    assert [bar for bar in bars if bar.players] == [(50, 99, 1), (100, 149, 1), (400, 449, 2)]


def test_a_winner_is_told_until_they_have_seen_the_results(client, clock, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    close(clock, "2027-04-02 12:00")
    home = page(client, zoe, "/")
    assert "Bravo ! Votre 1re place à Chevalet, le 10 mars" in home
    assert "Quête du mois (mars 2027) : 1re place" in home

    page(client, zoe, f"/championship/rounds/{rounds['chevalet'].pk}/")
    quest = page(client, zoe, f"/championship/quest/{rounds['chevalet'].quest_id}/")

    assert "Mes trophées" in quest
    assert "1re place" not in page(client, zoe, "/")
    wallet = page(client, zoe, "/wallet/")
    assert "Prix du championnat</b> · Chevalet, 10/03/2027" in wallet
    assert "Prix de la quête</b> · 03/2027" in wallet


def test_the_others_get_their_rank_a_personal_best_and_their_run(client, clock, zoe, rounds):
    rivals = [new_player(name) for name in ("Léa", "Max", "Ève")]
    # The site is off on the 12th, which breaks no run; Zoé skips the 14th, which does.
    evenings = [(50, "10"), (40, "12"), (60, "13"), (None, "14"), (10, "15")]
    told = []
    for points, day in evenings:
        round_ = open_round()
        for rival in rivals:
            score(rival, round_, 300)
        if points:
            score(zoe, round_, points)
        close(clock, f"2027-03-{day} 21:00")
        told.append(page(client, zoe, f"/championship/rounds/{round_.pk}/"))

    assert "4e place et 12 points de quête" in told[0]
    assert ["Record personnel : 60, contre 50" in text for text in told] == [0, 0, 1, 0, 0]
    assert [re.findall(r"(\d) soirées de suite", text) for text in told] == [
        [],
        ["2"],
        ["3"],
        [],
        [],
    ]


def test_the_rounds_page_makes_as_many_queries_for_many_players_as_for_few(client, zoe, rounds):
    def queries_with(names):
        for name in names:
            score(new_player(name), rounds["chevalet"], 300)
        with CaptureQueriesContext(connection) as queries:
            assert "Il vous manque 201 points" in client.get("/championship/chevalet/").text
        return len(queries)

    score(zoe, rounds["chevalet"], 100)
    client.force_login(zoe)

    assert queries_with(f"A{n}" for n in range(4)) == queries_with(f"B{n}" for n in range(12))


def test_all_results_can_be_dismissed_at_once(client, clock, zoe, rounds):
    score(zoe, rounds["chevalet"], 100)
    close(clock, "2027-04-02 12:00")
    assert page(client, zoe, "/notices/").count("notice-line result") == 2

    assert "notice-line" not in client.post("/notices/dismiss/").text
