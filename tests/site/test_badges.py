from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.collection.audit import audit_collection
from accounts.collection.awards import award_due
from accounts.collection.badges import families
from accounts.collection.models import Progress, Recount
from accounts.collection.showcase import nearest, steps_of
from accounts.collection.tasks import award_badges
from accounts.models import Entry
from championship import sanctions
from games.chevalet.actions import start_bot_game
from games.chevalet.engine.duplicate import lay_sheet
from games.freecell.actions import start_game
from games.freecell.engine import deal, solve
from games.freecell.engine.grades import Grade, grade_of
from tests import duplicate
from tests.playing import rig, send, table

from .api import Api
from .championship import close, open_round, score
from .signing import client_of

pytestmark = pytest.mark.usefixtures("clock")
SEVEN = "lay H8=T H9=E H10=N H11=D H12=R H13=E H14=Z"
past_feats = import_module("accounts.collection.migrations.0002_count_past_feats")


def earned(player):
    while award_due():
        pass
    return {step.badge.id for step in steps_of(player) if step.earned_at}


def play_evenings(clock, player, days):
    """Play on these days of March, and close every evening up to the last of them."""
    for day in range(10, max(days) + 1):
        clock.set(f"2027-03-{day} 12:00")
        if day in days:
            score(player, open_round(), 10)
        close(clock, f"2027-03-{day} 21:00")


def test_seven_tiles_earn_their_badge_for_their_player_alone(zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("TENDREZ", "AEINRST")), SEVEN)
    assert earned(zoe) == set()

    send(noel, game, "resign")

    assert earned(zoe) == {"full-racks-1", "word-score-40", "chevalet-games-1", "chevalet-wins-1"}
    assert earned(noel) == set()
    assert "4 nouveaux badges" in client_of(zoe).get("/").text
    client_of(zoe).get("/collection/badges/")
    assert "nouveaux badges" not in client_of(zoe).get("/").text


def test_a_long_word_on_tiles_already_there_is_not_seven_tiles(zoe, noel):
    game = send(zoe, table(zoe, noel, racks=("TENDREZ", "AEINRST")), SEVEN.rpartition(" ")[0])
    send(zoe, send(noel, game, "pass"), "lay H14=Z")

    send(noel, game, "resign")

    assert "full-racks-1" not in earned(zoe)


def test_training_earns_nothing_even_when_another_game_is_counted(zoe):
    game = start_bot_game(zoe, turn_time=None, is_training=True)
    game.to_move = 0
    game.save()
    send(zoe, rig(game, racks=("TENDREZ", "AEINRST"), to_move=0), SEVEN, "resign")

    send(zoe, start_bot_game(zoe, turn_time=None), "resign")

    assert earned(zoe) == set()


def test_a_hard_deal_earns_its_badge_and_an_easy_one_does_not(zoe):
    def win(grade):
        number = next(number for number in range(1, 99) if grade_of(number) == grade)
        send(zoe, start_game(zoe, number=number), *map(str, solve(deal(number)).moves))

    win(Grade.EASY)
    assert {"freecell-wins-1", "hard-deals-1"} & earned(zoe) == {"freecell-wins-1"}

    win(Grade.HARD)
    assert "hard-deals-1" in earned(zoe)


def test_a_top_found_in_a_room_earns_its_badge(zoe, noel):
    room = duplicate.started(zoe, noel, game=lay_sheet("1 AEIKNSW ANISE H4 12\n", "normal"))
    duplicate.tell(zoe, room, "lay H4=A H5=N H6=I H7=S H8=E")

    duplicate.end_turn(room)

    assert earned(zoe) == {"duplicate-games-1", "duplicate-tops-1"}
    assert earned(noel) == set()


def test_seven_evenings_running_pay_once_and_a_missed_one_starts_again(clock, zoe, rounds):
    play_evenings(clock, zoe, [10, 11, 13, 14, 15, 16, 17, 18])
    assert "evenings-running-7" not in earned(zoe)
    (next_badge, *_) = nearest(steps_of(zoe))
    assert (next_badge.badge.id, next_badge.reached) == ("evenings-running-7", 6)
    assert "6 sur 7" in client_of(zoe).get("/championship/").text

    for _ in range(2):
        score(zoe, open_round(), 10)
        assert "evenings-running-7" in earned(zoe)

    assert [it.amount for it in Entry.objects.filter(reason=Entry.Reason.BADGE)] == [100]
    assert list(audit_collection()) == []


def test_a_struck_off_attempt_takes_back_the_badges_that_only_it_earned(clock, zoe, noel, rounds):
    play_evenings(clock, zoe, [10])
    score(zoe, open_round(), 300)
    assert {"game-score-300", "evenings-1"} <= earned(zoe)

    sanctions.disqualify(open_round(), zoe, reason="Solveur", by=noel)

    assert {"game-score-300", "evenings-1"} & earned(zoe) == {"evenings-1"}
    assert list(audit_collection()) == []


def test_others_see_a_badge_only_after_the_closing(clock, zoe, noel, rounds):
    score(zoe, open_round(), 300)
    assert "game-score-300" in earned(zoe)
    assert Api(noel).list("players/Zoé/badges/", "id") == []
    assert "Belle partie" not in client_of(noel).get("/players/Zoé/").text

    close(clock)

    assert "game-score-300" in Api(noel).list("players/Zoé/badges/", "id")
    assert "Belle partie" in client_of(noel).get("/players/Zoé/").text


def test_the_upgrade_gives_players_what_their_history_has_earned(clock, zoe, rounds):
    play_evenings(clock, zoe, [10, 11, 12])
    Recount.objects.all().delete()
    assert earned(zoe) == set()

    past_feats.ask_for_recounts(apps, None)

    assert set(past_feats.FAMILIES) == set(families())
    assert earned(zoe) == {"chevalet-games-1", "evenings-1", "evenings-running-3"}


def test_the_worker_counts_nothing_around_the_closing(clock, zoe, rounds):
    score(zoe, open_round(), 10)
    for moment in ("20:58:01", "21:01:59"):
        clock.set(moment)
        award_badges()
    assert not Progress.objects.exists()

    clock.set("21:02:01")
    award_badges()

    assert not Recount.objects.exists()
    assert Progress.objects.exists()


def test_audit_finds_a_badge_that_was_not_earned_nor_paid(zoe):
    Progress.objects.create(player=zoe, badge="evenings-30", count=30, earned_at=timezone.now())

    assert list(audit_collection()) == [
        f"Entry badge:evenings-30:{zoe.pk} should give 150",
        f"Player {zoe.pk} has the badge evenings-30, which no game earned",
    ]
