"""A third kind of game, a game that is sealed and no attempt, and a whole-game clock."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry
from accounts.shared.refusals import Refusal
from championship import boards
from championship.models import Attempt, Round
from championship.schedule import keep_schedule
from games import actions, finishing, heartbeat, referees
from games.chevalet.actions import ask_rematch, seat_players
from games.events import whole_view_of
from games.freecell.actions import start_on_board, study_game
from games.models import Game, Outcome, Source, Status
from games.referees import TIMEOUT, Referee, Ruling, reloaded
from tests.playing import balance, opened, refusal_of, send

from .championship import close, differences, enter, results
from .conftest import paris

WHOLE_GAME = timedelta(minutes=10)


class Counting(Referee):
    """Say three numbers within ten minutes in all. The score is their sum."""

    model, is_solo = Game, True

    def __init__(self):
        self.finished = []

    def games(self):
        return super().games().filter(kind="counting")

    def read(self, text):
        if not text.isdecimal():
            raise Refusal("malformed", "A number, please.")
        return text

    def first_state(self, game):
        return {"said": []}

    def judge(self, game, seat, command, now):
        said = [*game.state["said"], *([] if command == TIMEOUT else [int(command)])]
        if command != TIMEOUT and len(said) < 3:
            return Ruling({"said": said}, Status.PLAYING, 0)
        return Ruling({"said": said}, Status.FINISHED, None, results=((sum(said), Outcome.WON),))

    def sight(self, game, seat):
        return game.state

    def next_deadline(self, game, seat, now):
        return now + WHOLE_GAME - sum((move.time_used for move in game.moves.all()), timedelta())

    def on_finish(self, game):
        self.finished.append(game.code)


@transaction.atomic
def start_counting(player, **fields):
    game = Game.objects.create(kind="counting", state={"said": []}, **fields)
    game.seats.create(index=0, player=player)
    actions.begin(game, to_move=0)
    return game


class CountingBoard(boards.Board):
    least_decisions, least_seconds_a_decision = 10, 1

    def qualify(self, seed):
        return []

    def start_game(self, player, round_, *, is_practice):
        return start_counting(
            player, seed=round_.seed, source=Source.ATTEMPT, sealed_until=round_.closes_at
        )

    def layout(self, seed):
        return [seed]


@pytest.fixture
def referee(monkeypatch):
    for registry in ("_referees", "_readers"):
        monkeypatch.setattr(referees, registry, dict(getattr(referees, registry)))
    referees.register("counting", referee := Counting())
    return referee


def test_a_third_kind_is_played_and_audited_and_gets_no_round(referee, zoe, client):
    keep_schedule()
    game = start_counting(zoe)
    client.force_login(zoe)
    assert game.get_absolute_url() in client.get("/").text

    game = send(zoe, game, "1", "2", "3")

    assert (game.table[0].score, referee.finished) == (6, [game.code])
    assert zoe.results.get().kind == "counting"
    assert set(Round.objects.values_list("kind", flat=True)) == {"freecell", "chevalet"}
    assert differences() == []
    game.seats.update(score=7)
    assert differences() == [f"Game {game.code}: it is scored [7], but replays to [6]"]


def test_a_line_in_the_table_of_boards_gives_it_a_championship(referee, clock, zoe, monkeypatch):
    monkeypatch.setitem(boards.BOARDS, "counting", CountingBoard())
    keep_schedule()
    round_ = Round.objects.get(kind="counting")

    game = send(zoe, enter(zoe, round_), "10", "20", "30")
    close(clock)

    assert game.kind == "counting"
    assert (results(round_), balance(zoe)) == ([("Zoé", 60, 1, 300)], 495)
    assert differences() == []


def test_a_sealed_game_that_is_no_attempt_finishes_and_stays_secret(clock, zoe, client):
    game = start_on_board(zoe, seed="secret", until=paris("15:00"), source=Source.FREE)
    client.force_login(zoe)
    assert "Championnat" not in client.get(game.get_absolute_url()).text

    game = send(zoe, game, "1a", "quit")

    view = whole_view_of(game, game.table[0])
    assert (view["status"], view["is_attempt"], view["may_replay"]) == ("finished", False, False)
    assert refusal_of(study_game, zoe, game).code == "sealed"
    assert not Attempt.objects.exists()
    clock.set("15:00")
    assert whole_view_of(game, game.table[0])["may_replay"]
    assert differences() == []


def test_the_referee_sets_deadlines_from_time_used_and_an_outage_uses_none(referee, clock, zoe):
    game = start_counting(zoe)
    clock.set("12:04")
    assert send(zoe, game, "1").deadline == paris("12:10")

    clock.set("12:05")
    clock.outage_until("12:35")
    heartbeat.record()
    clock.set("12:37")
    assert send(zoe, game, "2").deadline == paris("12:40")
    assert [move.time_used.seconds for move in game.moves.all()] == [240, 180]

    clock.set("12:41")
    actions.apply_due_timeout(game)
    assert (reloaded(game).ended_at, reloaded(game).table[0].score) == (paris("12:40"), 3)


def test_a_finish_updates_records_then_its_source_then_outside_apps(referee, zoe, monkeypatch):
    monkeypatch.setitem(finishing.result_recorders, "free", lambda it: referee.finished.append(1))
    monkeypatch.setattr(finishing, "finish_callbacks", [lambda it: referee.finished.append(2)])

    game = send(zoe, start_counting(zoe), "1", "2", "3")

    assert referee.finished == [game.code, 1, 2]


def test_two_given_players_are_seated_and_their_clocks_wait_for_them(clock, zoe, noel):
    game = reloaded(seat_players(noel, zoe, turn_time=timedelta(minutes=3), is_rated=True))

    assert [(seat.player, seat.is_awaited) for seat in game.table] == [(noel, True), (zoe, True)]
    assert opened(game, zoe, noel).deadline == timezone.now() + timedelta(minutes=3)
    game = send(zoe, send(noel, game, "pass"), "resign")
    assert zoe.rating.lost == 1
    assert ask_rematch(zoe, game).invitee == noel
    assert differences() == []


def test_players_who_cannot_play_together_are_not_seated(zoe, noel, lea, settings):
    def refusal(first, second, **terms):
        return refusal_of(seat_players, first, second, turn_time=None, **terms).code

    lea.blocked.add(zoe)
    settings.MOST_OPEN_GAMES = {"chevalet": 1}
    seat_players(noel, lea, turn_time=None)

    assert refusal(zoe, zoe) == "yourself"
    assert refusal(zoe, lea) == "unavailable"
    assert refusal(zoe, noel, is_rated=True) == "rated_needs_clock"
    assert refusal(zoe, noel) == "too_many_games"
    assert Game.objects.count() == 1


def test_the_ledger_says_whether_it_paid(zoe):
    def pay(amount, subject):
        return ledger.post(zoe.pk, amount, Entry.Reason.ADJUSTMENT, subject)

    assert [pay(5, "a"), pay(5, "a"), pay(0, "b")] == [True, False, False]
