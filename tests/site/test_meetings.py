"""A club's meetings and its season, through the real actions and pages."""

import csv
import io
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Player
from championship.club import meetings, rounds, tables
from championship.club.audit import audit_club
from championship.club.marks import table_of
from championship.club.models import Club, Meeting, PairedRound, Season, Table
from championship.club.sight import board_of
from config import volunteers
from games.chevalet.duplicate import paper, rooms
from games.models import Game, Source, Status
from games.referees import reloaded
from tests import duplicate
from tests.playing import new_player, opened, refusal_of, send

from .api import Api
from .racing import together


@pytest.fixture
def host(clock):
    volunteers.create_group()
    host = new_player("Hôte", is_staff=True)
    host.groups.add(Group.objects.get(name=volunteers.NAME))
    return host


def meeting_of(host, *players, kind="rounds", on_paper=()):
    meeting = meetings.open_meeting(host, kind=kind)
    for player in players:
        meetings.set_presence(meeting, player, is_here=True, is_on_paper=player in on_paper)
    return meeting


def next_round(meeting):
    rounds.start_round(meeting, (round_ := rounds.propose_round(meeting)).pk)
    return list(round_.tables.all())


def win(host, table, winner):
    tables.enter_result(table, host, *((400, 350) if table.first == winner else (350, 400)))


def afternoon(host, winner, loser):
    meeting = meeting_of(host, winner, loser, on_paper=[winner])
    win(host, table := next_round(meeting)[0], winner)
    meetings.close(meeting, host)
    return table


def season_lines():
    return [
        (it.rank, str(it.player), it.total, it.attendance)
        for it in table_of(Season.objects.get()).lines
    ]


def marks(meeting):
    board = board_of(Meeting.objects.get(pk=meeting.pk))
    return {str(it.player): it.mark for it in board.standings}


def test_a_round_seats_its_players_and_takes_its_result_from_their_game(host, zoe, noel):
    meeting = meeting_of(host, zoe, noel)
    (table,) = next_round(meeting)
    game = opened(table.game, zoe, noel)
    assert (game.source, game.table[0].player) == (Source.MEETING, table.first)
    assert refusal_of(rounds.propose_round, meeting).code == "not_finished"

    send(table.first, game, "pass")
    send(table.second, game, "pass")
    send(table.first, game, "resign")

    assert marks(meeting) == {str(table.second): 100, str(table.first): 0}
    assert next_round(meeting)[0].first == table.second
    assert list(audit_club()) == []


def test_a_bye_is_a_win_by_fifty_and_a_latecomer_has_lost_what_she_missed(host, zoe, noel, lea):
    meeting = meeting_of(host, zoe, noel, on_paper=[zoe, noel])
    win(host, next_round(meeting)[0], zoe)
    meetings.set_presence(meeting, lea, is_here=True, is_on_paper=True)

    played, bye = next_round(meeting)
    win(host, played, played.first)

    lines = {it.player_id: it for it in board_of(meeting).standings}
    assert (played.game, bye.second) == (None, None)
    assert lines[lea.pk].mark == (0 if played.second == lea else 50)
    assert sum(it.wins for it in lines.values()) == 3
    assert lines[bye.first_id].difference == 50 + {zoe: 50, noel: -50, lea: 0}[bye.first]


def test_a_pairing_is_swapped_only_before_it_starts(host, zoe, noel, lea):
    meeting = meeting_of(host, zoe, noel, lea)
    round_ = rounds.propose_round(meeting)
    table, bye = round_.tables.all()

    rounds.swap(meeting, host, round_.pk, table.first_id, bye.first_id)

    assert [it.first for it in next_round(meeting)] == [bye.first, table.first]
    late = refusal_of(rounds.swap, meeting, host, round_.pk, zoe.pk, lea.pk)
    assert late.code == "already_started"


def test_someone_who_leaves_is_not_seated_by_an_older_proposal(host, zoe, noel, lea):
    meeting = meeting_of(host, zoe, noel, lea)
    proposal = rounds.propose_round(meeting)

    meetings.set_presence(meeting, lea, is_here=False)

    assert refusal_of(rounds.start_round, meeting, proposal.pk).code == "stale"
    assert [{it.first, it.second} for it in next_round(meeting)] == [{zoe, noel}]


def test_an_entered_result_ends_the_game_on_screen(host, zoe, noel):
    meeting = meeting_of(host, zoe, noel)
    (table,) = next_round(meeting)

    win(host, table, noel)

    assert reloaded(table.game).status == Status.CALLED_OFF
    assert marks(meeting) == {"Noël": 100, "Zoé": 0}


@pytest.mark.django_db(transaction=True)
def test_two_taps_pair_one_round_and_start_one_game(host, zoe, noel):
    meeting = meeting_of(host, zoe, noel)

    assert together(*[lambda: rounds.propose_round(meeting)] * 2) == [None, None]
    round_ = PairedRound.objects.get()
    assert together(*[lambda: rounds.start_round(meeting, round_.pk)] * 2) == [None, None]

    assert Game.objects.count() == 1


def test_duplicate_gives_each_the_percentage_of_the_tops(host, zoe, noel):
    meeting = meeting_of(host, zoe, noel, kind="duplicate", on_paper=[noel])
    room = meetings.start_duplicate(meeting, host, game=duplicate.GAME)
    assert meetings.start_duplicate(meeting, host) == room
    duplicate.tell(host, room, "start")
    duplicate.tell(zoe, room, duplicate.CIEL)
    duplicate.end_turn(room)
    assert refusal_of(meetings.close, meeting, host).code == "not_finished"
    room = duplicate.tell(host, room, "finish")
    meetings.close(meeting, host)
    assert season_lines() == [(1, "Zoé", 54.55, 1), (2, "Noël", 0, 1)]

    paper.enter_slip(host, room, room.participants.get(player=noel).pk, number=1, text="H3 ECRINS")

    assert season_lines() == [(1, "Noël", 100, 1), (2, "Zoé", 54.55, 1)]
    assert list(audit_club()) == []


def test_the_season_adds_the_best_marks_and_follows_a_correction(host, zoe, noel):
    afternoon(host, zoe, noel)
    afternoon(host, zoe, noel)
    last = afternoon(host, zoe, noel)
    Season.objects.update(marks_counted=2)
    assert season_lines() == [(1, "Zoé", 200, 3), (2, "Noël", 0, 3)]

    win(host, last, noel)

    assert season_lines() == [(1, "Zoé", 200, 3), (2, "Noël", 100, 3)]
    assert "au lieu de" in LogEntry.objects.latest("pk").change_message
    assert list(audit_club()) == []


def test_audit_finds_a_result_that_its_scores_do_not_give(host, zoe, noel):
    table = afternoon(host, zoe, noel)

    Table.objects.update(outcome="drawn")

    assert list(audit_club()) == [
        f"Meeting {table.round.meeting_id}: round 1, table 1 is not scored as it was played",
        f"Season {Season.objects.get()}: its table is not what its games give",
    ]


def test_the_season_opens_in_a_french_excel_and_names_stay_text(client, host, zoe, noel):
    afternoon(host, zoe, noel)
    Player.objects.filter(pk=noel.pk).update(username="-Noël")
    client.force_login(zoe)

    content = client.get(f"/club/seasons/{Season.objects.get().pk}/csv/").content

    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row[:2] for row in rows] == [["Rang", "Joueur"], ["1", "Zoé"], ["2", '="-Noël"']]


def test_an_announced_meeting_is_on_the_home_page_and_in_a_calendar(client, host, zoe):
    day = timezone.localdate() + timedelta(days=5)
    client.force_login(host)
    values = {"kind": "rounds", "day": day, "time": "14:30", "place": "Salle 2; à l’étage"}
    address = client.post("/desk/meetings/announce/", values).url
    client.force_login(zoe)

    (event,) = Calendar.from_ical(client.get(f"{address}calendar/").content).events

    assert (event.start, event["location"]) == (Meeting.objects.get().starts_at, values["place"])
    assert address in client.get("/").text


def test_saving_an_old_roll_keeps_whoever_joined_meanwhile(client, host, zoe, noel):
    meeting = meeting_of(host)
    Club.get_solo().members.add(zoe, noel)
    client.force_login(host)
    meetings.join(noel, meeting, meeting.code)

    values = {"roll": "", "here": zoe.pk, "turn_time": 180, "rounds_planned": 2}
    client.post(f"/desk/meetings/{meeting.pk}/", values)

    assert {it.player for it in meetings.present(meeting)} == {zoe, noel}


def test_joining_needs_the_halls_code_and_an_open_meeting(host, zoe):
    meeting = meeting_of(host)

    assert refusal_of(meetings.join, zoe, meeting, "guess").code == "not_invited"
    meetings.close(meeting, host)
    assert refusal_of(meetings.join, zoe, meeting, meeting.code).code == "meeting_closed"


def test_the_api_reads_a_meeting_and_its_season(host, zoe, noel):
    meeting = afternoon(host, zoe, noel).round.meeting

    read = Api(noel).get(f"club/meetings/{meeting.pk}/")
    season = Api(noel).get(f"club/seasons/{Season.objects.get().pk}/")

    assert read["standings"][0] == {
        "rank": 1,
        "player": "Zoé",
        "mark": 100,
        "wins": 1,
        "difference": 50,
    }
    assert season["table"][0] == {"rank": 1, "player": "Zoé", "total": 100, "attendance": 1}
    assert meeting.code not in str(read)


def test_another_volunteer_can_take_over_a_game_whose_host_has_gone(client, host, zoe):
    meeting = meeting_of(host, zoe, kind="duplicate")
    room = duplicate.tell(
        host, meetings.start_duplicate(meeting, host, game=duplicate.GAME), "start"
    )
    client.force_login(owner := new_player("Patronne", is_staff=True, is_superuser=True))
    assert "Prendre sa place" in client.get(f"/desk/meetings/{meeting.pk}/").text

    client.post(f"/desk/meetings/{meeting.pk}/", {"action": "take-over"})

    assert refusal_of(duplicate.tell, host, room, "finish").code == "not_the_host"
    assert duplicate.tell(owner, room, "finish").is_over


def test_a_meeting_s_tables_take_its_whole_game_clock_and_strictness(client, host, zoe, noel):
    meeting = meeting_of(host, zoe, noel)
    client.force_login(host)
    sent = {"roll": "", "turn_time": "20+5", "rounds_planned": 3, "is_strict": "on"}

    client.post(reverse("desk:meeting", args=[meeting.pk]), sent)

    meeting.refresh_from_db()
    game = next_round(meeting)[0].game
    assert (game.turn_time, game.game_clock, game.is_strict) == (None, "20+5", True)
    assert 'value="20+5" selected' in client.get(reverse("desk:meeting", args=[meeting.pk])).text


def test_the_terms_of_duplicate_are_kept_until_its_game_starts(client, host, zoe):
    meeting = meeting_of(host, zoe, kind="duplicate")
    client.force_login(host)
    page = reverse("desk:meeting", args=[meeting.pk])
    ticked = {"is_strict": "on", "runs_by_itself": "on"}

    client.post(page, {"roll": "", "turn_time": 60, "variant": "joker", **ticked})
    assert 'value="joker" selected' in client.get(page).text
    client.post(page, {"action": "duplicate"})

    [room] = meetings.running_rooms(meeting)
    assert (room.draw.variant, room.is_strict, room.runs_by_itself) == ("joker", True, True)


def test_someone_who_joins_its_game_of_duplicate_is_at_the_meeting(host, zoe, noel, lea):
    meeting = meeting_of(host, zoe, lea, kind="duplicate", on_paper=[lea])
    room = meetings.start_duplicate(meeting, host, game=duplicate.GAME)

    for player in (noel, noel, lea):
        rooms.join(player, room)

    present = {it.player: it.is_on_paper for it in meetings.present(meeting)}
    assert present == {zoe: False, noel: False, lea: True}
    assert room.participants.count() == 3
