"""A table of Chevalet, before its game and after."""

from datetime import timedelta

import pytest

from games.chevalet import actions as chevalet
from games.chevalet.tasks import close_expired_tables
from games.events import whole_view_of
from games.models import DAY, Status
from games.referees import reloaded
from tests.playing import opened, send, table

from .reading import client_of, press, read, text_of

QUICK = timedelta(minutes=3)


def resigned(game):
    game = reloaded(game)
    return send(game.table[0].player, game, "resign")


def test_an_old_games_rematch_follows_the_last_one_played(zoe, noel):
    first = resigned(table(zoe, noel))
    second = chevalet.ask_rematch(zoe, first)
    assert chevalet.ask_rematch(noel, first) == second
    resigned(opened(second, zoe, noel))

    third = chevalet.ask_rematch(zoe, first)

    assert (third.status, reloaded(second).rematch) == (Status.WAITING, third)
    assert chevalet.ask_rematch(zoe, first) == chevalet.ask_rematch(noel, second) == third
    assert reloaded(third).status == Status.PLAYING


def test_a_rematch_that_went_to_a_bot_is_offered_again(zoe, noel):
    first = resigned(table(zoe, noel))
    second = chevalet.ask_rematch(zoe, first)
    chevalet.seat_bot(zoe, second, level=1)

    third = chevalet.ask_rematch(zoe, first)

    assert third != second
    assert third.invitee == noel


def test_a_friend_waits_at_a_private_table_until_its_host_is_back(clock, zoe, noel):
    game = chevalet.open_table(zoe, turn_time=QUICK, is_private=True)
    clock.set("12:05")

    response = press(noel, f"/chevalet/tables/{game.code}/join/")

    assert response.request["PATH_INFO"] == game.get_absolute_url()
    assert "vous pourrez vous asseoir à son retour" in text_of(response)
    assert "S’asseoir" not in text_of(response)
    read(zoe, game.get_absolute_url())
    assert "S’asseoir" in read(noel, game.get_absolute_url())


@pytest.mark.parametrize(
    ("terms", "last_day"),
    [
        ({"turn_time": QUICK}, 11),
        ({"turn_time": QUICK, "is_private": True}, 24),
        ({"turn_time": DAY}, 24),
    ],
)
def test_a_table_that_nobody_joins_is_closed_and_its_host_told(clock, zoe, terms, last_day):
    game = chevalet.open_table(zoe, **terms)

    for time, status in (("11:59", Status.WAITING), ("12:00", Status.CALLED_OFF)):
        clock.set(f"2027-03-{last_day} {time}")
        close_expired_tables()
        assert reloaded(game).status == status

    assert "Personne n’est venu à votre table" in read(zoe, "/")


def test_blocking_an_opponent_leaves_the_player_at_the_table(zoe, noel):
    path = f"/games/{(game := table(zoe, noel)).code}/block/"

    said = client_of(zoe).post(path, headers={"HX-Request": "true"})

    assert text_of(said).startswith("Noël ne peut plus vous parler")
    assert zoe.blocked.contains(noel)
    assert client_of(zoe).post(path).url == game.get_absolute_url()


def test_only_my_own_record_names_the_tiles_that_i_exchanged(zoe, noel, lea):
    game = send(zoe, table(zoe, noel, racks=("KWAEIOU", "AEIOUST")), "exchange KW")

    mine, theirs, watched = (whole_view_of(game, seat)["moves"][0] for seat in (*game.table, None))

    assert mine == {**theirs, "tiles": "KW"}
    assert theirs == watched == {"number": 1, "seat": 0, "act": "exchange", "count": 2}
    assert "Zoé change KW" in read(zoe, game.get_absolute_url())
    for other in (noel, lea):
        assert "Zoé change 2 lettres" in read(other, game.get_absolute_url())
