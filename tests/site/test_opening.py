"""Between two people, clocks of minutes wait until both have opened the game."""

from datetime import datetime, timedelta
from functools import partial

import pytest
from django.test import Client

from games import actions, heartbeat
from games.audit import audit_games
from games.chevalet import actions as chevalet
from games.chevalet.ratings.models import RatingChange
from games.models import DAY, Game, Result, Seat
from games.referees import reloaded
from games.tasks import sweep_games
from tests.playing import joined, opened, refusal_of, send, table

from .api import Api
from .conftest import paris
from .racing import together

MINUTE = timedelta(minutes=1)
with_commits = pytest.mark.django_db(transaction=True)


def awaited(game):
    return [seat.player for seat in reloaded(game).awaited_seats]


def page_of(player, path, **headers):
    client = Client()
    client.force_login(player)
    return client.get(path, headers=headers).text


def swept_at(clock, moment, game):
    clock.set(moment)
    sweep_games()
    return reloaded(game)


def test_the_clock_starts_whole_when_the_second_player_opens_the_game(clock, zoe, noel):
    game = joined(zoe, noel, turn_time=MINUTE)
    page_of(noel, game.get_absolute_url())
    assert swept_at(clock, "12:01:59", game).move_count == 0

    page_of(zoe, game.get_absolute_url())
    clock.set("12:02:30")
    page_of(zoe, game.get_absolute_url())

    assert (awaited(game), reloaded(game).deadline) == ([], paris("12:02:59"))
    assert swept_at(clock, "12:02:59", game).moves.get().command == "timeout"


@pytest.mark.parametrize("present", [[], [0], [1]])
def test_a_game_left_unopened_is_called_off_and_counts_for_nothing(clock, zoe, noel, present):
    players = [zoe, noel]
    game = opened(joined(zoe, noel, is_rated=True), *(players[index] for index in present))

    game = swept_at(clock, "12:02:07", game)

    assert (game.status, game.ended_at, game.deadline) == ("called-off", paris("12:02"), None)
    assert [seat.is_awaited for seat in game.table] == [0 not in present, 1 not in present]
    assert [(seat.score, seat.has_seen_the_end) for seat in game.table] == [(None, False)] * 2
    assert (RatingChange.objects.count(), Result.objects.count()) == (0, 0)
    assert list(audit_games()) == []


def test_a_first_move_starts_no_clock_against_an_absent_player(clock, zoe, noel):
    game = joined(zoe, noel, turn_time=MINUTE)
    clock.set("12:00:30")

    game = send(zoe, game, "pass")

    assert (awaited(game), game.to_move, game.deadline) == ([noel], 1, paris("12:02"))
    assert swept_at(clock, "12:01:59", game).status == "playing"
    game = swept_at(clock, "12:02", game)
    assert (game.status, game.match.timeouts) == ("called-off", (0, 0))
    assert list(audit_games()) == []


def test_a_move_opens_the_game(clock, zoe, noel):
    game = opened(joined(zoe, noel), noel)
    clock.set("12:01")

    game = send(zoe, game, "pass")

    assert (awaited(game), game.deadline) == ([], paris("12:04"))


@pytest.mark.parametrize("way", ["page", "move"])
def test_it_is_too_late_after_two_minutes_even_before_the_sweep(clock, zoe, noel, way):
    game = opened(joined(zoe, noel), noel)
    clock.set("12:02")

    if way == "page":
        assert "Partie annulée" in page_of(zoe, game.get_absolute_url())
    else:
        assert refusal_of(send, zoe, game, "pass").code == "game_over"

    assert (reloaded(game).status, awaited(game)) == ("called-off", [zoe])


def test_each_is_told_who_was_missing(clock, zoe, noel, lea):
    game = opened(joined(zoe, noel), noel)
    path = game.get_absolute_url()
    assert "ouvrez-la, ou elle sera annulée" in page_of(zoe, "/freecell/")
    assert "annulée dans" in page_of(noel, path)

    swept_at(clock, "12:02", game)

    assert "vous ne l’avez pas ouverte" in page_of(zoe, "/freecell/")
    assert "<b>Zoé</b> ne l’a pas ouverte" in page_of(noel, "/freecell/")
    assert "Vous n’avez pas ouvert la partie dans les deux minutes" in page_of(zoe, path)
    for other in (noel, lea):
        assert "Zoé n’a pas ouvert la partie dans les deux minutes" in page_of(other, path)
    assert "annulée" not in page_of(zoe, "/freecell/")


def test_a_game_that_a_player_calls_off_blames_nobody(zoe, noel):
    game = send(noel, joined(zoe, noel), "call-off")

    assert (game.status, awaited(game), list(audit_games())) == ("called-off", [], [])


def test_only_the_site_plays_a_no_show(zoe, noel):
    assert refusal_of(send, zoe, joined(zoe, noel), "no-show").code == "malformed"


def test_a_spectator_a_list_and_a_prefetch_open_nothing(zoe, noel, lea):
    game = joined(zoe, noel)

    assert "Zoé" in page_of(lea, game.get_absolute_url())
    Api(lea).get(f"games/{game.code}/")
    assert Api(zoe).list("games/", "code") == [game.code]
    assert "Noël" in page_of(zoe, game.get_absolute_url(), Sec_Purpose="prefetch;prerender")

    assert awaited(game) == [zoe, noel]


def test_challenges_and_rematches_wait_too(zoe, noel):
    challenge = chevalet.open_table(zoe, turn_time=MINUTE, invitee=noel)
    page_of(zoe, challenge.get_absolute_url())
    chevalet.join_table(noel, challenge)
    played = send(zoe, table(zoe, noel), "resign")
    chevalet.ask_rematch(noel, played)

    rematch = opened(chevalet.ask_rematch(zoe, played), zoe)

    assert list(Game.objects.awaiting(zoe).values_list("pk", flat=True)) == [challenge.pk]
    assert {game.pk for game in Game.objects.awaiting(noel)} == {challenge.pk, rematch.pk}


def test_other_games_wait_for_nobody(clock, zoe, noel):
    games = [
        joined(zoe, noel, turn_time=DAY),
        joined(zoe, noel, turn_time=None, is_private=True),
        chevalet.start_bot_game(zoe, turn_time=5 * MINUTE),
    ]

    assert [swept_at(clock, "12:03", game).status for game in games] == ["playing"] * 3
    assert not Seat.objects.filter(is_awaited=True)


@pytest.mark.parametrize("minutes", [1, 3])
def test_an_outage_gives_back_the_time_to_open(clock, zoe, noel, minutes):
    game = joined(zoe, noel, turn_time=minutes * MINUTE)
    clock.set("12:00:20")

    clock.outage_until("15:00")
    sweep_games()
    heartbeat.record()

    assert swept_at(clock, "15:01:39", game).status == "playing"
    assert swept_at(clock, "15:01:40", game).status == "called-off"


@pytest.mark.parametrize("is_called_off", [True, False])
def test_audit_notices_a_seat_that_disagrees_with_its_moves(clock, zoe, noel, is_called_off):
    game = send(zoe, joined(zoe, noel), "pass")
    if is_called_off:
        swept_at(clock, "12:02", game)

    Seat.objects.update(is_awaited=not is_called_off)

    (difference,) = audit_games()
    assert "whether its player had opened" in difference


def test_a_program_opens_by_joining_or_reading_and_never_counts_on_more_than_a_turn(
    clock, zoe, noel
):
    hers, his = Api(zoe), Api(noel)
    code = hers.post("chevalet/tables/", turn_seconds=60)["code"]

    game = his.post(f"chevalet/tables/{code}/join/")
    assert [seat["is_awaited"] for seat in game["seats"]] == [True, False]
    assert (game["status"], game["remaining_ms"]) == ("playing", 60_000)
    assert datetime.fromisoformat(game["deadline"]) == paris("12:01")
    assert datetime.fromisoformat(game["open_by"]) == paris("12:02")

    game = hers.get(f"games/{code}/")
    assert [seat["is_awaited"] for seat in game["seats"]] == [False, False]
    assert (game["open_by"], game["remaining_ms"]) == (None, 60_000)


def test_a_program_reads_a_no_show_as_a_call_off(clock, zoe, noel):
    game = swept_at(clock, "12:02", opened(joined(zoe, noel), noel))

    game = Api(zoe).get(f"games/{game.code}/")

    assert (game["ending"], game["moves"][0]["act"]) == ("called-off", "call-off")
    assert ([seat["is_awaited"] for seat in game["seats"]], game["open_by"]) == ([1, 0], None)


@with_commits
def test_two_who_open_at_once_start_the_clock(zoe, noel):
    game = joined(zoe, noel)

    together(*(partial(actions.note_opened, game, seat) for seat in game.table))

    assert (awaited(game), reloaded(game).deadline) == ([], paris("12:03"))


@with_commits
def test_sockets_that_wait_at_a_table_open_it_as_it_starts(open_page, open_socket, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=3 * MINUTE)
    page = open_page(zoe, game)
    page.view()

    chevalet.join_table(noel, game)
    assert [seat["is_awaited"] for seat in page.view()["seats"]] == [False, True]

    assert open_socket(Api(noel), game).next("game")["open_by"] is None
    while page.view()["remaining_ms"] != 180_000:
        pass


@with_commits
def test_a_page_opens_the_game_and_sees_its_end_only_once_it_is_shown(open_page, zoe, noel, lea):
    game = opened(joined(zoe, noel), noel)
    page, spectator = (open_page(who, game, query="?says_when_shown") for who in (zoe, lea))

    page.catch_up(), spectator.tell(shown=True), spectator.catch_up()
    assert awaited(game) == [zoe]
    page.tell(shown=True), page.catch_up()
    assert (awaited(game), reloaded(game).deadline) == ([], paris("12:03"))

    send(noel, game, "resign")
    while not page.view()["is_over"]:
        pass
    page.catch_up()
    assert not reloaded(game).table[0].has_seen_the_end
    page.tell(shown=True), page.catch_up()
    assert reloaded(game).table[0].has_seen_the_end
