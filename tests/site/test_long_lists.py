"""Lists that must not read a whole table, however many games are stored."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import ledger
from accounts.admin.records import EntryAdmin
from accounts.models import Entry
from accounts.shared import admin_lists
from championship import sanctions
from championship.closing import close_round
from championship.quest import rows_shown
from games.chevalet import lobby
from games.models import Game
from tests.playing import new_player, send, table

from .admin_urls import url
from .championship import score


def found(staff, model, **query):
    return list(staff.get(url(model, "changelist"), query).context["cl"].result_list)


def test_staff_find_games_by_code_or_by_part_of_a_name(staff, zoe, noel):
    hers, another = table(zoe, noel), table(noel, new_player("Léa"))

    assert [game.pk for game in found(staff, Game, q="ZO")] == [hers.pk]
    assert [game.pk for game in found(staff, Game, q=another.code)] == [another.pk]
    assert len(found(staff, Game, q="noel")) == 2
    assert found(staff, Game, q="personne") == []


def test_staff_find_entries_by_name_key_or_their_own_note(staff, zoe, noel):
    ledger.post(noel.pk, 5, Entry.Reason.ADJUSTMENT, "1", "Pour le goûter")
    gift = Entry.objects.latest("pk")

    assert found(staff, Entry, q="goûter") == found(staff, Entry, q=gift.key) == [gift]
    assert found(staff, Entry, q="zoe") == list(Entry.objects.filter(wallet=zoe.pk))


def test_a_long_list_is_counted_only_a_few_pages_ahead(staff, monkeypatch, zoe):
    monkeypatch.setattr(EntryAdmin, "list_per_page", 2)
    monkeypatch.setattr(admin_lists, "PAGES_AHEAD", 2)
    for number in range(7):
        ledger.post(zoe.pk, 1, Entry.Reason.ADJUSTMENT, f"{number}")

    assert "4+ " in staff.get(url(Entry, "changelist")).text
    assert "6+ " in staff.get(url(Entry, "changelist"), {"p": 2}).text
    assert found(staff, Entry, p=5) == [Entry.objects.earliest("pk")]


def test_the_quest_is_summed_again_only_after_a_closing_or_a_sanction(clock, zoe, noel, rounds):
    round_ = rounds["chevalet"]

    def names():
        return [row["player__username"] for row in rows_shown(round_.quest, zoe)]

    score(zoe, round_, 200), score(noel, round_, 100)
    assert names() == []
    clock.set("21:00")
    close_round(round_)
    assert names() == ["Zoé", "Noël"]

    noel.username = "Léon"
    noel.save()
    with CaptureQueriesContext(connection) as queries:
        assert names() == ["Zoé", "Léon"]
    assert not any("championship_standing" in query["sql"] for query in queries)

    sanctions.disqualify(round_, zoe, reason="Triche", by=noel)
    assert names() == ["Léon"]


def test_a_game_is_unfinished_for_its_players_until_it_ends_seen_or_not(zoe, noel):
    ended, running = table(zoe, noel), table(noel, zoe)
    send(zoe, ended, "resign")

    for player, awaits in ((zoe, False), (noel, True)):
        games = Game.objects.unfinished_for(player)
        assert [(game.pk, game.awaits_me) for game in games] == [(running.pk, awaits)]


# PostgreSQL rightly scans tables as small as a test's.
if connection.vendor == "sqlite":

    @pytest.mark.parametrize(
        ("games", "index"),
        [
            (lambda player: lobby.waiting_hosts(), "game_public"),
            (lambda player: lobby.running_players(), "game_public"),
            (Game.objects.unfinished_for, "seat_untold"),
        ],
    )
    def test_lists_of_games_start_from_an_index(zoe, games, index):
        plan = games(zoe).explain()

        assert index in plan
        assert " SCAN " not in plan
