import pytest

from accounts import ledger
from accounts.models import Entry
from championship.closing import close_round
from championship.models import (
    Attempt,
    ChampionshipSettings,
    Quest,
    QuestSettings,
    Round,
    SpareDraw,
)
from championship.tasks import prepare_boards, sweep_rounds
from games import heartbeat
from games.referees import reloaded
from tests.playing import balance, new_player, rig, send

from .championship import enter, open_round, results, score
from .conftest import paris


@pytest.fixture
def round_(rounds):
    return rounds["chevalet"]


def test_at_21_the_top_three_are_paid_once_and_a_new_board_opens(clock, round_):
    players = [new_player(name) for name in ("Léa", "Max", "Ève", "Tom")]
    for player, points in zip(players, (100, 400, 300, 200), strict=True):
        score(player, round_, points)
    clock.set("20:59:59")
    sweep_rounds()
    close_round(round_)
    assert open_round() == round_

    clock.set("21:00")
    sweep_rounds()
    sweep_rounds()
    close_round(round_)

    assert results(round_) == [
        ("Max", 400, 1, 300),
        ("Ève", 300, 2, 200),
        ("Tom", 200, 3, 100),
        ("Léa", 100, 4, 0),
    ]
    assert [balance(player) for player in players] == [195, 495, 395, 295]
    assert open_round().closes_at == paris("2027-03-11 21:00")
    assert open_round().seed != round_.seed
    assert Round.objects.count() == 4


def test_a_site_that_was_off_catches_up_without_the_rounds_it_missed(clock, zoe, round_):
    score(zoe, round_, 100)

    clock.outage_until("2027-03-14 09:00")
    heartbeat.record()
    sweep_rounds()

    assert balance(zoe) == 495
    closings = (
        Round.objects.filter(kind="chevalet").order_by("pk").values_list("closes_at", flat=True)
    )
    assert list(closings) == [paris("21:00"), paris("2027-03-14 21:00")]


def test_the_next_board_is_prepared_ahead(clock, round_):
    prepare_boards()
    spare = SpareDraw.objects.get(kind="freecell")

    clock.set("21:00")
    sweep_rounds()

    assert open_round("freecell").seed == spare.seed


@pytest.mark.parametrize(("moment", "tokens"), [("20:59:59.999", 495), ("21:00:00", 195)])
def test_an_attempt_must_end_before_21_and_is_never_refunded(clock, zoe, round_, moment, tokens):
    clock.set("20:58")
    game = rig(enter(zoe, round_), points=(200, 0))
    clock.set(moment)
    send(zoe, game, "resign")

    clock.set("21:00:01")
    sweep_rounds()

    assert balance(zoe) == tokens


def test_a_late_game_can_be_finished_for_fun(client, clock, zoe, round_):
    clock.set("20:59")
    game = rig(enter(zoe, round_), points=(200, 0))
    clock.set("21:01")
    sweep_rounds()

    send(zoe, game, "resign")

    assert (results(round_), Attempt.objects.get().counts) == ([], False)
    client.force_login(zoe)
    assert "il ne compte pas" in client.get(game.get_absolute_url()).text


def test_an_attempt_ends_at_the_players_last_action_however_long_the_bot_takes(clock, zoe, round_):
    clock.set("20:59:59")
    game = rig(enter(zoe, round_), racks=("A", "OU"), points=(200, 0), bag="")
    send(zoe, game, "pass")

    clock.set("21:00:30")
    sweep_rounds()

    assert reloaded(game).ended_at == paris("20:59:59")
    assert results(round_) == [("Zoé", 199, 1, 300)]


def test_a_second_timeout_just_before_21_counts_though_no_sweep_saw_it(clock, zoe, round_):
    clock.set("20:56:59")
    rig(enter(zoe, round_), racks=("A", "K"), points=(200, 0), timeouts=(1, 0))

    clock.set("21:00")
    sweep_rounds()

    assert results(round_) == [("Zoé", 199, 1, 300)]


def test_a_closing_that_fails_midway_pays_nobody_until_it_succeeds(
    monkeypatch, clock, zoe, noel, round_
):
    score(zoe, round_, 200)
    score(noel, round_, 100)
    clock.set("21:00")
    post = ledger.post

    with monkeypatch.context() as patch:
        patch.setattr(
            ledger, "post", lambda id_, *rest: post(id_, *rest) if id_ == zoe.pk else 1 / 0
        )
        sweep_rounds()
    assert (balance(zoe), balance(noel)) == (195, 195)

    sweep_rounds()
    assert (balance(zoe), balance(noel)) == (495, 395)


def test_new_terms_wait_for_the_next_round(clock, zoe, round_):
    ChampionshipSettings.objects.update(entry_fee=7, first_prize=50, turn_minutes=1)
    score(zoe, round_, 100)
    clock.set("21:00")
    sweep_rounds()
    assert balance(zoe) == 200 - 5 + 300

    assert score(zoe, open_round(), 100).turn_time.seconds == 60
    clock.set("2027-03-11 21:00")
    sweep_rounds()

    assert balance(zoe) == 495 - 7 + 50


def quest_prizes():
    entries = Entry.objects.filter(reason="quest").order_by("-amount")
    return [(str(entry.wallet), entry.amount) for entry in entries]


def play_evening(clock, until, *players):
    for place, player in enumerate(players):
        score(player, open_round(), 300 - place)
    clock.set(until)
    sweep_rounds()


def test_the_quest_pays_the_months_top_three_once(clock, zoe, noel, round_):
    lea, tom = new_player("Léa"), new_player("Tom")
    QuestSettings.objects.update(first_prize=1)
    play_evening(clock, "2027-03-30 22:00", zoe, noel, lea, tom)
    assert [standing.quest_points for standing in round_.standings.all()] == [25, 18, 15, 12]
    assert quest_prizes() == []

    play_evening(clock, "2027-03-31 21:00", tom)
    sweep_rounds()

    assert quest_prizes() == [("Tom", 1000), ("Zoé", 600), ("Noël", 300)]
    assert Quest.objects.get(closed_at=None).first_prize == 1


def test_a_tie_in_the_quest_goes_to_the_total_reached_first(clock, zoe, noel, round_):
    play_evening(clock, "21:00", noel)
    play_evening(clock, "2027-04-05 12:00", zoe)

    assert quest_prizes() == [("Noël", 1000), ("Zoé", 600)]


def test_a_tie_reached_together_goes_to_the_better_last_rank(clock, zoe, noel, round_):
    play_evening(clock, "21:00", zoe, noel)
    play_evening(clock, "2027-04-05 12:00", noel, zoe)

    assert quest_prizes() == [("Noël", 1000), ("Zoé", 600)]
