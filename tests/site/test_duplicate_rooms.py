"""A room, from its opening to its results."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Player
from config.runtime.clock_set_back import rewind_dates
from games import heartbeat
from games.arrivals import Arrival
from games.chevalet.duplicate import moves, rooms, sight
from games.chevalet.duplicate.audit import audit_duplicate
from games.chevalet.duplicate.draws import make_draw
from games.chevalet.duplicate.models import Answer, Draw, Participant, Room
from games.chevalet.duplicate.tasks import close_forgotten_rooms, sweep_rooms
from games.chevalet.engine.duplicate import draw_game, lay_sheet
from tests.duplicate import (
    CIEL,
    CN,
    ECRINS,
    LIN,
    MINUTE,
    PARUSSES,
    end_turn,
    fresh,
    new_room,
    seen_by,
    short_day,
    started,
    tell,
    totals,
)
from tests.playing import new_player, refusal_of

from .conftest import paris
from .racing import together


@pytest.fixture(autouse=True)
def day(clock):
    short_day()


def at(clock, moment, room):
    clock.set(moment)
    sweep_rooms()
    return fresh(room)


def test_the_worker_draws_the_game_of_the_seed_and_nobody_starts_before(zoe, french):
    room = rooms.open_room(zoe, turn_time=MINUTE, variant="joker")
    assert refusal_of(tell, zoe, room, "start").code == "not_drawn"

    make_draw(room.draw_id)

    game = draw_game(room.draw.seed, french, "joker")
    assert fresh(room).draw.game == game
    assert seen_by(zoe, tell(zoe, room, "start"))["written_rack"] == game.turns[0].rack
    assert list(audit_duplicate()) == []


def test_a_draw_whose_task_was_lost_is_sent_again_once(
    zoe, clock, django_capture_on_commit_callbacks
):
    rooms.open_room(zoe, turn_time=MINUTE)
    sweep_rooms()
    clock.set("12:00:20")

    with django_capture_on_commit_callbacks() as sent:
        sweep_rooms()
        sweep_rooms()

    assert len(sent) == 1


def test_each_scores_their_last_play_and_the_top_is_laid(zoe, noel, lea, clock):
    room = started(zoe, noel, lea)
    tell(zoe, room, CIEL, ECRINS)
    tell(noel, room, ECRINS, CIEL)
    assert seen_by(noel, room)["me"]["held"]["word"] == "CIEL"
    assert at(clock, "12:00:59", room).phase == "playing"

    room = at(clock, "12:01", room)

    view = seen_by(noel, room)
    assert (view["phase"], view["rows"][7]) == ("showing", "..ECRINS.......")
    assert (view["top"]["score"], view["top"]["found_by"]) == (22, 1)
    assert (view["me"]["last"]["points"], view["me"]["rank"]) == (12, 2)
    lines = [(it["rank"], it["name"], it["points"], it["total"]) for it in view["standings"]]
    assert lines == [(1, "Zoé", 22, 22), (2, "Noël", 12, 12), (3, "Léa", None, 0)]


def test_a_refused_play_leaves_the_one_that_is_held(zoe):
    room = tell(zoe, started(zoe), CIEL)
    commands = [CN, "lay H8=Z H9=E", "lay A1=L A2=E", "lay H8=l H9=E", "pass", "clue 1", ""]

    codes = [refusal_of(tell, zoe, room, command).code for command in commands]

    assert codes == [
        *("unknown_words", "not_on_rack", "misses_centre", "not_on_rack"),
        *("malformed", "malformed", "malformed"),
    ]
    assert seen_by(zoe, room)["me"]["held"]["command"] == CIEL


def test_a_strict_game_holds_an_unknown_word_without_a_sign_and_scores_it_0(zoe, noel):
    room = started(zoe, noel, is_strict=True)
    tell(zoe, room, CN)
    tell(noel, room, "lay H8=C H9=E")
    hers, his = (seen_by(player, room)["me"] for player in (zoe, noel))
    assert hers["held"] == {"command": CN, "word": "CN", "coordinates": "H8", "score": 8}
    assert hers | {"id": 0, "held": 0} == his | {"id": 0, "held": 0}

    assert totals(end_turn(room)) == {"Zoé": 0, "Noël": 8}


def test_a_sheets_word_counts_though_our_list_lacks_it_and_a_better_one_too(zoe, noel):
    room = started(zoe, noel, game=lay_sheet("1 SIENCRL CN H8 8", "normal"))
    tell(zoe, room, CN)
    tell(noel, room, ECRINS)

    assert totals(end_turn(room)) == {"Zoé": 8, "Noël": 22}
    assert seen_by(zoe, room)["top"]["found_by"] == 2
    assert list(audit_duplicate()) == []


def test_a_turn_ends_sooner_once_all_who_are_still_there_are_done(zoe, noel, lea, clock):
    room = started(zoe, noel, lea)
    tell(zoe, room, "done")
    tell(noel, room, "done", "not-done")
    rooms.leave(lea, room)
    assert at(clock, "12:00:10", room).phase == "playing"
    assert seen_by(zoe, room)["attendance"] | {"is_host_here": 0} == {
        "players": 3,
        "present": 2,
        "done": 1,
        "is_host_here": 0,
    }

    tell(noel, room, "done")

    assert at(clock, "12:00:10", room).phase == "showing"


def test_a_pause_holds_even_if_everyone_is_then_done(zoe, clock):
    room = tell(zoe, started(zoe), "pause", "done")
    assert at(clock, "13:00", room).is_paused

    assert at(clock, "13:00", tell(zoe, room, "resume")).phase == "showing"


def test_an_answer_counts_by_when_it_arrived_and_the_turn_waits_for_it(zoe, noel, clock):
    room = started(zoe, noel)
    clock.set("12:00:59.9")
    with Arrival() as arrival:
        assert at(clock, "12:01:05", room).phase == "playing"
        assert refusal_of(tell, zoe, room, CIEL).code == "too_late"
        assert refusal_of(tell, zoe, room, "finish").code == "stale"
        moves.submit(noel, room, number=1, command=CIEL, arrived_at=arrival.at)

    assert totals(at(clock, "12:01:05", room)) == {"Zoé": 0, "Noël": 12}


def test_an_answer_that_was_overtaken_does_not_replace_the_later_one(zoe, clock):
    room = started(zoe)
    clock.set("12:00:20")
    tell(zoe, room, ECRINS)

    moves.submit(zoe, room, number=1, command=CIEL, arrived_at=paris("12:00:10"))

    assert seen_by(zoe, room)["me"]["held"]["command"] == ECRINS


def test_no_turn_but_the_current_one_takes_a_play_or_says_anything_of_its_rack(zoe):
    room = tell(zoe, end_turn(started(zoe)), "start")

    def code(number, command):
        return refusal_of(moves.submit, zoe, room, number=number, command=command).code

    assert (code(1, CIEL), code(3, "lay G3=R"), code(3, "lay G3=Z")) == (
        *("too_late", "not_started", "not_started"),
    )


def test_the_host_pauses_adds_time_and_ends_a_turn(zoe, noel, clock):
    room = started(zoe, noel)
    clock.set("12:00:20")
    tell(zoe, room, "pause", "pause", "add-time")
    assert seen_by(noel, at(clock, "13:00", room))["remaining_ms"] == 70_000
    tell(noel, room, CIEL)

    assert tell(zoe, room, "resume", "resume").deadline == paris("13:01:10")
    tell(zoe, room, "end-turn")
    assert totals(at(clock, "13:00", room))["Noël"] == 12
    assert refusal_of(tell, zoe, room, "add-time").code == "too_late"


@pytest.mark.parametrize(
    "command", ["start", "pause", "resume", "add-time", "end-turn", "let-run", "by-hand", "finish"]
)
def test_only_the_host_runs_the_room(zoe, noel, command):
    assert refusal_of(tell, noel, started(zoe, noel), command).code == "not_the_host"


def test_a_second_tap_skips_nothing(zoe, clock):
    room = end_turn(started(zoe))
    for number, command in [(2, "start"), (2, "start"), (1, "end-turn")]:
        moves.submit(zoe, room, number=number, command=command)

    assert (at(clock, "12:00:30", room).number, fresh(room).phase) == (2, "playing")
    assert refusal_of(moves.submit, zoe, room, number=3, command="start").code == "stale"


def test_a_room_runs_by_itself_to_its_end_and_by_hand_it_waits(zoe, clock):
    room = started(zoe, runs_by_itself=True)
    steps = [at(clock, it, room) for it in ("12:01", "12:01:14", "12:01:15", "12:02:15")]
    assert [(it.number, it.phase) for it in steps] == [
        *((1, "showing"), (1, "showing"), (2, "playing"), (2, "showing")),
    ]
    assert at(clock, "13:00", tell(zoe, room, "by-hand")).phase == "showing"

    tell(zoe, room, "let-run")
    at(clock, "13:00:15", room)

    assert (at(clock, "13:01:15", room).phase, fresh(room).tops_total) == ("finished", 183)


def test_players_go_on_without_a_host_who_has_gone(zoe, noel, lea, clock):
    room = tell(zoe, started(zoe, noel), "pause")
    clock.set("12:10")
    assert not seen_by(noel, room)["attendance"]["is_host_here"]
    assert refusal_of(tell, lea, room, "let-run").code == "not_the_host"

    room = tell(noel, room, "let-run")

    assert (room.runs_by_itself, room.deadline) == (True, paris("12:11"))


def test_ending_early_drops_the_turn_under_way_unless_its_time_was_up(zoe, clock):
    early, late = (
        tell(zoe, end_turn(tell(zoe, started(zoe), CIEL)), "start", PARUSSES) for _ in range(2)
    )
    early = tell(zoe, early, "finish", "finish")
    clock.set("12:01")
    late = tell(zoe, late, "finish")

    assert (early.number, early.tops_total, totals(early)) == (1, 22, {"Zoé": 12})
    assert (late.number, late.tops_total, totals(late)) == (2, 105, {"Zoé": 95})
    assert refusal_of(tell, zoe, early, "start").code == "game_over"
    assert list(audit_duplicate()) == []


def test_a_latecomer_scores_0_for_what_they_missed_and_a_leaver_keeps_their_points(zoe, noel, lea):
    room = end_turn(tell(noel, started(zoe, noel), ECRINS))
    rooms.leave(noel, room)
    tell(zoe, room, "start")
    assert refusal_of(tell, lea, room, PARUSSES).code == "not_your_game"
    rooms.join(lea, room)
    rooms.join(lea, room)

    assert totals(end_turn(tell(lea, room, PARUSSES))) == {"Zoé": 0, "Noël": 22, "Léa": 83}
    assert refusal_of(rooms.join, new_player("Aimé"), tell(zoe, room, "finish")).code == "game_over"


def test_leaving_before_the_start_leaves_no_line(zoe, noel):
    rooms.leave(noel, room := new_room(zoe, noel))

    assert totals(room) == {"Zoé": 0}


def test_a_block_keeps_a_player_out(zoe, noel):
    block(zoe, noel)

    assert refusal_of(rooms.join, noel, new_room(zoe, is_private=False)).code == "unavailable"


def crowd(count):
    return [Player.objects.create(username=f"Joueur {count}.{it}") for it in range(count)]


@pytest.mark.parametrize(
    ("others", "second", "total"), [(14, LIN, 22), (13, LIN, 12), (14, CIEL, 12)]
)
def test_the_only_best_score_of_sixteen_players_is_a_solo(zoe, noel, others, second, total):
    room = started(zoe, noel, *crowd(others))
    tell(zoe, room, CIEL)
    tell(noel, room, second)

    assert totals(end_turn(room))["Zoé"] == total
    solo = {"name": "Zoé", "points": 12} if total == 22 else None
    assert seen_by(noel, room)["top"]["solo"] == solo
    assert list(audit_duplicate()) == []


def test_time_stands_still_in_an_outage(zoe, clock):
    room = started(zoe)
    clock.set("12:00:20")
    clock.outage_until("12:30")
    sweep_rooms()
    tell(zoe, room, CIEL)

    heartbeat.record()

    assert fresh(room).deadline == paris("12:30:40")
    assert fresh(room).version > room.version


def test_a_turn_that_an_outage_kept_from_ending_gets_time_for_its_lost_answers(zoe, clock):
    room = started(zoe)
    clock.set("12:01")
    clock.outage_until("12:30")

    heartbeat.record()

    assert fresh(room).deadline == paris("12:30:15")


def test_a_clock_set_back_brings_the_deadline_along(zoe, clock):
    room = tell(zoe, started(zoe), CIEL)
    clock.set("11:00")

    rewind_dates(timedelta(hours=1), timezone.now())

    assert fresh(room).deadline == paris("11:01")
    assert seen_by(zoe, tell(zoe, room, ECRINS))["me"]["held"]["command"] == ECRINS


def test_a_room_is_listed_while_it_runs_or_its_host_is_here_and_ends_if_forgotten(zoe, clock):
    waiting, running = new_room(zoe, is_private=False), started(zoe, is_private=False)
    new_room(zoe)
    assert list(rooms.open_rooms()) == [running, waiting]
    clock.set("12:10")
    assert list(rooms.open_rooms()) == [running]

    clock.set("2027-03-24 11:59")
    close_forgotten_rooms()
    assert not fresh(waiting).is_over
    clock.set("2027-03-24 12:00")
    close_forgotten_rooms()
    assert fresh(waiting).is_over


def test_the_limits_on_rooms_and_on_players(zoe, noel, settings, monkeypatch):
    settings.MOST_OPEN_ROOMS = 1
    monkeypatch.setattr(rooms, "MOST_PLAYERS", 1)
    room = new_room(zoe)

    assert refusal_of(new_room, zoe).code == "too_many_games"
    assert refusal_of(rooms.join, noel, room).code == "table_full"


def test_ending_a_turn_and_reading_it_take_as_many_queries_for_any_room(zoe):
    counts, sizes = [], []
    for players in (crowd(20), crowd(60)):
        room = started(zoe, *players)
        for player in players:
            moves.submit(player, room, number=1, command=CIEL)
        with CaptureQueriesContext(connection) as queries:
            _, views = sight.views_of(end_turn(room).pk, [it.pk for it in players])
        counts.append(len(queries))
        sizes.append(len(views[players[0].pk]["standings"]))

    assert counts[0] == counts[1]
    assert sizes == [10, 10]


@pytest.mark.parametrize(
    ("model", "change", "complaint"),
    [
        (Answer, {"points": 22}, "turn 1 of Zoé is not scored as it replays"),
        (Answer, {"command": ECRINS}, "turn 1 of Zoé is not scored as it replays"),
        (Answer, {"is_solo": True}, "turn 1 of Zoé is not scored as it replays"),
        (Participant, {"total": 13}, "the result of Zoé is not the sum of their turns"),
        (Room, {"tops_total": 21}, "its sum of tops"),
        (Room, {"is_ranked": True}, "it is ranked though late"),
        (Draw, {"seed": "other"}, "its sheet is not the one that its seed gives"),
        (Draw, {"sheet": "1 SIENCRL ECRINS H3 23"}, "a top does not score"),
        (Draw, {"sheet": "1 SIENCRL ECRINS A1 22"}, "its sheet cannot be laid"),
    ],
)
def test_audit_finds_what_was_changed_behind_the_sites_back(zoe, model, change, complaint):
    end_turn(tell(zoe, started(zoe), CIEL))
    assert list(audit_duplicate()) == []

    model.objects.update(**change)

    assert complaint in "\n".join(audit_duplicate())


@pytest.mark.django_db(transaction=True)
def test_two_processes_that_end_a_turn_together_score_it_once(zoe, clock):
    room = tell(zoe, started(zoe), CIEL)
    sweep_rooms()
    clock.set("12:01")

    together(sweep_rooms, sweep_rooms)

    assert (fresh(room).tops_total, totals(room)) == (22, {"Zoé": 12})


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_join_or_answer_together_make_one_row(zoe, noel):
    room = started(zoe)

    assert together(*[lambda: rooms.join(noel, room)] * 2) == [None, None]
    assert together(*[lambda: tell(noel, room, CIEL)] * 2) == [None, None]
    assert (room.participants.count(), Answer.objects.count()) == (2, 1)
