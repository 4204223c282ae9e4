"""Games alone, topping, and the game of the day."""

import hashlib
import html
import re
from datetime import timedelta

import pytest

from games import heartbeat
from games.chevalet.duplicate import days, rooms
from games.chevalet.duplicate.audit import audit_duplicate
from games.chevalet.duplicate.draws import make_draw
from games.chevalet.duplicate.models import Draw, Room
from games.chevalet.duplicate.results import results_of_day
from games.chevalet.duplicate.tasks import close_forgotten_rooms, sweep_rooms
from tests.duplicate import (
    CIEL,
    ECRINS,
    MINUTE,
    alone,
    end_turn,
    finished_day,
    fresh,
    seen_by,
    short_day,
    started,
    tell,
    totals,
)
from tests.playing import balance, refusal_of

from .racing import together
from .reading import client_of, press, read, text_of


@pytest.fixture
def day(clock):
    return short_day()


def ranking(viewer, day):
    return [(line.rank, line.name, line.total) for line in results_of_day(viewer, day).lines]


def test_an_untimed_game_waits_for_ever_and_ends_a_turn_when_its_player_is_done(zoe, clock):
    room = tell(zoe, alone(zoe), CIEL)
    clock.set("2027-06-01 12:00")
    sweep_rooms()
    close_forgotten_rooms()
    assert "Mes parties en cours En solitaire" in read(zoe, "/duplicate/")

    room = tell(zoe, room, "done")

    assert (room.phase, totals(room)) == ("showing", {"Zoé": 12})


def test_a_game_that_is_put_down_hides_its_rack_and_keeps_its_time(zoe, clock):
    room = alone(zoe, turn_time=MINUTE)
    clock.set("12:00:20")
    tell(zoe, room, CIEL, "pause")
    clock.set("2027-03-12 09:00")
    assert seen_by(zoe, room)["rack"] == seen_by(zoe, room)["written_rack"] == ""
    assert refusal_of(tell, zoe, room, ECRINS).code == "paused"

    view = seen_by(zoe, tell(zoe, room, "resume"))

    assert (view["rack"], view["remaining_ms"]) == ("SIENCRL", 40_000)
    assert view["me"]["held"]["word"] == "CIEL"


def test_a_game_alone_is_its_players_and_has_no_hosts_tools(zoe, noel):
    room = alone(zoe, turn_time=MINUTE)

    assert refusal_of(rooms.join, noel, room).code == "not_your_game"
    assert refusal_of(tell, zoe, room, "add-time").code == "rooms_only"


def test_topping_ends_a_turn_at_the_top_and_counts_time_and_clues(zoe, clock):
    room = tell(zoe, alone(zoe, is_topping=True), CIEL)
    assert (room.phase, seen_by(zoe, room)["me"]["topping"]["clues"]) == ("playing", {})
    assert refusal_of(tell, zoe, room, "done").code == "malformed"

    tell(zoe, room, "clue 1", "clue 1", "clue 2")
    assert seen_by(zoe, room)["me"]["topping"] == {
        "time_ms": 0,
        "penalty_ms": 30_000,
        "clues": {"score": 22, "length": 6},
        "next_clue_seconds": 30,
    }
    clock.set("12:00:42")
    me = seen_by(zoe, room := tell(zoe, room, ECRINS))["me"]

    assert (room.phase, me["last"]["time_ms"], me["topping"]["time_ms"]) == (
        *("showing", 72_000, 72_000),
    )
    assert seen_by(zoe, tell(zoe, room, "start"))["me"]["topping"]["clues"] == {}
    assert list(audit_duplicate()) == []


def test_toppings_time_leaves_out_pauses_and_outages_and_stops_if_its_player_has_gone(
    zoe, clock, day
):
    room = alone(zoe, is_topping=True)
    clock.set("12:01")
    clock.outage_until("13:00")
    heartbeat.record()
    clock.set("15:00")
    sweep_rooms()
    assert fresh(room).is_paused
    tell(zoe, room, "resume")
    clock.set("15:00:05")

    assert tell(zoe, room, ECRINS).participants.get().time_used == timedelta(minutes=10, seconds=5)


def test_a_rooms_game_is_replayed_alone_once_it_is_over(zoe, noel):
    room = end_turn(started(zoe))
    assert refusal_of(rooms.play_alone, noel, replays=room).code == "not_finished"
    tell(zoe, room, "finish")

    page = press(noel, f"/duplicate/{room.code}/replay/", pace="topping")

    again = page.context["room"]
    assert (again.draw, again.host, again.mode) == (room.draw, noel, "topping")


def test_the_game_of_the_day_is_played_once_free_at_two_minutes_with_no_pause(zoe, day):
    room = tell(zoe, days.play_today(zoe), "start")

    assert (room.turn_time, balance(zoe)) == (2 * MINUTE, 200)
    assert refusal_of(tell, zoe, room, "pause").code == "no_pause"
    assert days.play_today(zoe) == room == tell(zoe, room, "finish") == days.play_today(zoe)


def test_its_ranking_shows_to_those_who_have_finished_and_to_all_once_it_closes(
    zoe, noel, lea, day, clock
):
    hers = finished_day(zoe, ECRINS)
    tell(noel, days.play_today(noel), "start", CIEL, "done")
    pages = ["days/2027-03-10/csv/", "days/2027-03-10/sheet/", "days/2027-03-10/turns/"]
    pages += [f"{hers.code}/{page}/" for page in ("results", "csv", "sheet", "turns")]

    def statuses(player):
        return {client_of(player).get(f"/duplicate/{it}", follow=True).status_code for it in pages}

    assert ranking(zoe, day) == [(1, "Zoé", 22)]
    assert (statuses(zoe), statuses(noel), statuses(lea)) == ({200}, {403}, {403})
    assert "ECRINS" not in read(lea, "/duplicate/days/2027-03-10/")
    assert refusal_of(rooms.play_alone, zoe, replays=day).code == "not_finished"
    assert refusal_of(rooms.play_alone, lea, replays=hers).code == "ranking_hidden"

    clock.set("21:00")

    assert statuses(lea) == {200}
    assert rooms.play_alone(lea, replays=day).evening is None


def test_giving_up_is_measured_against_the_whole_game(zoe, noel, day):
    tell(zoe, days.play_today(zoe), "start", ECRINS, "done", "finish")
    finished_day(noel, ECRINS)

    assert [(it.rank, it.negative, it.percentage) for it in results_of_day(zoe, day).lines] == [
        (1, -161, 12.02)
    ] * 2
    assert "Vous l’avez jouée : 12,02 % du top" in read(zoe, "/duplicate/")
    assert "2 joueurs classés · vous : 12,02 %" in read(zoe, "/duplicate/days/")
    assert list(audit_duplicate()) == []


@pytest.mark.parametrize(("moment", "ranked"), [("20:59:59.9", 1), ("21:00", 0)])
def test_a_game_must_end_before_the_closing_and_a_new_one_follows(zoe, day, clock, moment, ranked):
    clock.set("20:59")
    room = tell(zoe, days.play_today(zoe), "start", "done", "start", "done", "start")
    clock.set(moment)
    tell(zoe, room, "done")
    clock.set("21:00")

    assert len(ranking(zoe, day)) == ranked
    assert ("elle n’est pas classée" in read(zoe, room.get_absolute_url())) != ranked
    assert str(days.play_today(zoe).evening) == "2027-03-11"
    assert list(audit_duplicate()) == []


def test_tomorrows_game_is_drawn_just_ahead_and_stays_out_of_sight(zoe, day, clock):
    clock.set("20:49")
    sweep_rooms()
    assert Draw.objects.count() == 1
    clock.set("20:50")
    sweep_rooms()

    assert Draw.objects.count() == 2
    for path in ("2027-03-11/", "2027-03-11/draw/", "hier/"):
        assert client_of(zoe).get(f"/duplicate/days/{path}").status_code == 404


def test_the_draw_can_be_checked_with_the_pages_own_program(
    zoe, clock, french, tmp_path, monkeypatch, capsys
):
    make_draw((draw := days.draw_of(days.today())).pk)
    path = "/duplicate/days/2027-03-10/draw/"
    before = read(zoe, path)
    assert hashlib.sha256(draw.seed.encode()).hexdigest() in before
    assert draw.seed not in before
    clock.set("21:00")
    program = re.search(r'<pre id="method"[^>]*>(.*?)</pre>', client_of(zoe).get(path).text, re.S)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("\n".join(french))

    exec(html.unescape(program[1]))

    assert capsys.readouterr().out == f"{draw.seed_hash}\n{Draw.objects.get().sheet}\n"


def test_the_lobby_starts_each_kind_of_game_and_names_a_wrong_choice(zoe):
    press(zoe, "/duplicate/alone/", pace="30", variant="joker", is_strict="on")
    press(zoe, "/duplicate/open/", turn_time="120", variant="normal", is_private="on")
    refused = press(zoe, "/duplicate/open/", turn_time="300", variant="normal")

    terms = Room.objects.order_by("pk").values_list(
        "mode", "turn_time", "draw__variant", "is_strict", "participants__player"
    )
    assert list(terms) == [
        ("alone", MINUTE / 2, "joker", True, zoe.pk),
        ("room", 2 * MINUTE, "normal", False, None),
    ]
    assert "Choisissez l’un des temps proposés." in text_of(refused)


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_begins_one_game_of_the_day(zoe, day):
    assert together(*[lambda: days.play_today(zoe)] * 2) == [None, None]
    assert Room.objects.count() == 1
