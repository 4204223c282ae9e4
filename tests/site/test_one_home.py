"""A rule that is changed in its one place changes on the pages too."""

import re
from datetime import time
from itertools import permutations

import pytest

from accounts.shared import closing_time
from championship.excerpts import excerpts_of
from championship.ranking import rank_of
from games.freecell import drawing
from scripts import messages
from tests.playing import new_player

from .championship import close, score


@pytest.mark.parametrize("domain", messages.SOURCES)
def test_no_text_spells_out_the_closing_hour(domain):
    texts = [f"{message.id} {message.string}" for message in messages.stored(domain) if message.id]

    assert texts
    assert [text for text in texts if re.search(r"\b21(\sh|:00)", text)] == []


@pytest.mark.parametrize(("language", "hour"), [("fr", "20\xa0h\xa030"), ("en", "20:30")])
def test_pages_follow_the_closing_time(client, zoe, rounds, monkeypatch, language, hour):
    monkeypatch.setattr(closing_time, "CLOSING_TIME", time(20, 30))
    client.force_login(zoe)
    paths = "/ /wallet/ /rules/championship/ /championship/freecell/ /championship/quest/"

    for path in paths.split():
        page = client.get(path, headers={"Accept-Language": language}).text
        assert hour in page, path


def test_the_rules_pages_take_their_figures_from_the_engines(client, monkeypatch):
    assert re.search(r"ainsi 43\s700\spoints", client.get("/rules/freecell/").text)
    monkeypatch.setitem(drawing.RULES, "pointsACard", 123)
    monkeypatch.setattr("config.views.rules.FULL_RACK_BONUS", 77)

    assert re.search(r"123\spoints par carte", client.get("/rules/freecell/").text)
    assert re.search(r"77\spoints de plus", client.get("/rules/chevalet/").text)


def test_every_reading_of_a_ranking_breaks_ties_alike(clock, rounds):
    round_, players = rounds["chevalet"], []
    # Two at each instant, and each score more than once.
    for index, (first, second) in enumerate(permutations((10, 20, 20), 2)):
        clock.set(f"13:0{index}")
        for points in (first, second):
            players.append(new_player(f"Joueur {len(players)}"))
            score(players[-1], round_, points)
    standings = list(round_.standings.all())
    places = list(range(1, len(players) + 1))
    excerpts = excerpts_of(round_, [player.pk for player in players])

    assert standings == sorted(standings, key=lambda it: (-it.score, it.reached_at, it.attempt_id))
    assert [rank_of(standing) for standing in standings] == places
    assert [excerpts[standing.player_id].mine.rank for standing in standings] == places
    close(clock)
    assert [round_.standings.get(pk=standing.pk).rank for standing in standings] == places
